import { expect, test } from "vitest";
import { file } from "./witnessed.js";

test("only a path with nothing at it is recorded as absent", async () => {
  const events = [];
  const run = { supervisor: { paths: { workspace: import.meta.dirname } }, emit: (event) => events.push(event) };
  await file.perform(run, { file: "absent" });
  await expect(file.perform(run, { file: "." })).rejects.toThrow("Cannot read . in the workspace (EISDIR).");
  expect(events).toEqual([{ type: "file", path: "absent", sha256: null, bytes: null }]);
});
