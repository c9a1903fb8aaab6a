import { expect, test } from "vitest";
import { keyPaths } from "./shapes.js";

test("names each leaf once, whatever its place in an array", () => {
  const value = { z: null, rows: [{ a: 1 }, { a: 2, b: [] }], empty: {} };
  expect(keyPaths(value)).toEqual(["empty", "rows[].a", "rows[].b[]", "z"]);
});
