import { expect, test } from "vitest";
import { joinOnOverlap } from "./overlap.js";

test.each([
  ["abc", "cde", { rows: [..."abcde"] }],
  ["ab c", "b cd", { rows: [..."ab cd"] }],
  ["ab", "cd", { fault: "none" }],
  ["ab ", " cd", { fault: "none" }],
  ["", "a", { fault: "none" }],
  ["xabab", "ababy", { fault: "ambiguous" }],
  ["cabc", "cde", { fault: "ambiguous" }],
  ["abc", "cdc", { fault: "ambiguous" }],
])("the rows %j over %j give %j", (upper, lower, joined) => {
  expect(joinOnOverlap([...upper], [...lower], (row) => row === " ")).toEqual(joined);
});
