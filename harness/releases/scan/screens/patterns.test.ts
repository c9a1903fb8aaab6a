import { expect, test } from "vitest";
import { alternativesIn, compile, patternsIn } from "./patterns.js";

const raw = String.raw;
const matches = (pattern, text) => alternativesIn(pattern).some(({ source }) => compile(source)(text));

test.each([
  [raw`Allow (?:once|always)\?|Deny`, [["Allow once?"], ["Allow always?"], ["Deny"]]],
  [raw`^\s*(❯|›)\s+(?P<n>\d+)\. Yes,?\s+go`, [[" ", ". Yes", " go"]]],
  [raw`first row\n\s*second`, [["first row", "second"]]],
  ["(?x) to \\s go  # a comment (\n  \\ on", [["to go on"]]],
])("the plain text of each alternative of %s", (pattern, runs) => {
  expect(alternativesIn(pattern).map((alternative) => alternative.runs)).toEqual(runs);
});

test.each([
  [raw`(?<=a)\u203a\s\x41\Z`, "›\u00a0A", "›-A"],
  [raw`[\u2500-\u257f]{2,}+ (?<name>[[:alpha:]]+)`, "── ab", "─ ab"],
  [raw`(?i)\x{276f} \p{L}{,2}$`, "❯ AB", "❯ ABC"],
  [raw`(["'])go\1`, "'go'", "go"],
  [raw`\<Go\h\Q(now)\E`, "Go (now)", "AGo (now)"],
])("%s matches %s and not %s", (pattern, yes, no) => {
  expect([matches(pattern, yes), matches(pattern, no)]).toEqual([true, false]);
});

test.each([
  [{ syntax: "basic" }, raw`a\|b (c)`, [raw`a|b \(c\)`]],
  [{ syntax: "awk" }, '/a b/ {n=1} $0 ~ "c d" {print n/2}', ["a b", "c d"]],
  [{ syntax: "sed" }, raw`/a b/p; s/\(c\) d/e/`, ["a b", "(c) d"]],
  [{ syntax: "sed", flags: "E" }, "s|(c) d|e|", ["(c) d"]],
])("the patterns of %j in %s", (usage, text, patterns) => {
  expect(patternsIn(text, usage)).toEqual(patterns);
});

test("a pattern that would backtrack for years, or multiply its alternatives, is harmless", () => {
  expect(matches("(a+)+b", "a".repeat(5000))).toBe(false);
  expect(alternativesIn("(one|two|six)".repeat(200)).length).toBeLessThanOrEqual(128);
  expect(compile(alternativesIn("((a{999}){999}){999}")[0].source)).toBeNull();
  for (const pattern of ["(".repeat(3000), "a)", "(a", "a".repeat(4001)]) expect(alternativesIn(pattern)).toBeNull();
});
