import { expect, test } from "vitest";
import { result } from "../../reports/samples.testkit.js";
import { exitCodeFor } from "./exit-code.js";

test.each([
  [["pass", "known-failure", "unsupported"], [], 0],
  [["pass", "fail"], [], 1],
  [["pass", "error"], [], 1],
  [["pass"], ["usage"], 2],
  [["pass"], ["usage", "check"], 1],
  [["fail"], ["usage"], 1],
])("verdicts %j with unreadable fixtures %j exit %i", (verdicts, kinds, code) => {
  const unreadable = kinds.map((kind) => ({ fixture: "a.tar.gz", reason: "", kind }));
  expect(
    exitCodeFor(
      verdicts.map((verdict) => result({ verdict })),
      unreadable,
    ),
  ).toBe(code);
});
