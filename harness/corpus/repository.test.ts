import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../recorders/fixture/fixture.testkit.js";
import { pathInRepository } from "./repository.js";

test.each([
  ["tool/src", "a.py", "src/a.py"],
  ["tool/src", "../b.py", "b.py"],
  [".", "tool/src/a.py", "src/a.py"],
  ["tool", "vendored/c.py", "vendored/c.py"],
])("from %s, %s is %s", (from, file, expected) => {
  const root = scratchFolder();
  // The empty one at the top is what Codex's sandbox leaves, and no repository.
  for (const folder of [".git", "tool/.git", "tool/vendored/.git"]) mkdirSync(join(root, folder), { recursive: true });
  for (const folder of ["tool", "tool/vendored"]) writeFileSync(join(root, folder, ".git/HEAD"), "");
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(join(root, from));
  onTestFinished(() => cwd.mockRestore());
  expect(pathInRepository(join(root, from, file))).toBe(expected);
});
