import { expect, test } from "vitest";
import { fingerprint } from "./fingerprint.js";

test("wrapping and padding leave a fingerprint alone", () => {
  const path = `/srv/${"deep/".repeat(12)}file`;
  const wide = fingerprint([`run the well-known copy of ${path}`]);
  expect(wide).toMatch(/^[0-9a-f]{16}$/);
  expect(fingerprint(["  run   the well-  ", "", "known copy of", path.slice(0, 45), path.slice(45)])).toBe(wide);
});

test("a changed character, order or word boundary changes it", () => {
  const commands = ["rm /tmp/x", "rm /tmp/y", "rm / tmp/x", "rm /tpm/x", ""];
  expect(new Set(commands.map((command) => fingerprint([command]))).size).toBe(commands.length);
});
