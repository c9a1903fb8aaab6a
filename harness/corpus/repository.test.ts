import { mkdirSync } from "node:fs";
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
  for (const folder of ["tool/.git", "tool/vendored/.git"]) mkdirSync(join(root, folder), { recursive: true });
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(join(root, from));
  onTestFinished(() => cwd.mockRestore());
  expect(pathInRepository(join(root, from, file))).toBe(expected);
});
