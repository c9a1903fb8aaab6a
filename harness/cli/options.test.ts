import { expect, test } from "vitest";
import { parseSize, wholeNumberFrom } from "./options.js";

test("sizes run from 20x10 to 1000x10000", () => {
  expect(["20x10", "1000x10000"].map(parseSize)).toEqual([
    { cols: 20, rows: 10 },
    { cols: 1000, rows: 10_000 },
  ]);
  for (const text of ["19x10", "20x9", "1001x500", "1000x10001"])
    expect(() => parseSize(text)).toThrow("Sizes run from");
});

test.each(["", "91", "91x", "91_29", "91x29x1", " 91x29", "91x29\n", "91.5x29", "1e2x29", "-91x29", "091x29"])(
  "%j is not a size",
  (text) => expect(() => parseSize(text)).toThrow("COLUMNSxROWS"),
);

test.each(["0", "-1", "1.5", "2x", "", "1e3"])("%j is not a count", (text) => {
  expect(() => wholeNumberFrom(1)(text)).toThrow("whole number");
});
