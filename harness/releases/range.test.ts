import { expect, test } from "vitest";
import { parseRange, recordedRange } from "./range.js";

const index = {
  agent: "codex",
  title: "Codex CLI",
  releases: ["1.0.0", "1.2.0", "1.3.0"].map((version) => ({ version })),
};

test.each([
  ["1.0.0..1.2.0", "1.0.0 1.2.0"],
  [" v1.2.0 .. latest ", "1.2.0 1.3.0"],
  ["1.2.0..", "1.2.0 1.3.0"],
  ["..1.2.0", "1.0.0 1.2.0"],
  ["..", "1.0.0 1.3.0"],
  ["latest", "1.2.0 1.3.0"],
  ["1.2.5..", "1.2.0 1.3.0"],
  ["0.1.0..1.2.0", "1.0.0 1.2.0"],
])("%j compares %s", (text, ends) => {
  expect(recordedRange(index, text).join(" ")).toBe(ends);
});

test.each([
  ["", "is not a range"],
  ["1.0.0...1.2.0", "is not a range"],
  ["1.0..1.2", "is not a range"],
  ["v1..v2", "is not a range"],
  ["stable", "is not a range"],
  ["1.3.0..1.0.0", "runs backwards"],
  ["2.0.0..", "runs backwards"],
  ["1.0.0..2.0.0", "is not recorded"],
  ["1.0.0", "no earlier release"],
])("%j is refused", (text, message) => {
  expect(() => recordedRange(index, text)).toThrow(message);
});

test("a tag is left for the caller to resolve", () => {
  expect(parseRange("stable..next")).toEqual({ from: "stable", to: "next", single: false });
});
