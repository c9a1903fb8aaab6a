import { expect, test } from "vitest";
import { renderAnnotations, renderScanMarkdown, sarifOf } from "./ci.js";

const finding = (changes = {}) => ({
  ...{ file: "src/a.py", line: 1, text: "old", agent: "acme", area: "transcript", fact: "old", change: "gone" },
  ...{ lastSeen: "1.0.0", goneIn: "1.1.0", now: null, evidence: null, confidence: "likely", doubt: null },
  ...{ summary: "is gone from transcripts", exact: true, ...changes },
});
const scan = (findings, accepted = []) => ({
  ...{
    findings,
    accepted,
    unchecked: [],
    relied: 0,
    unobserved: 0,
    files: 1,
    lines: 9,
    skipped: [],
    skippedPatterns: 0,
  },
  ...{ compared: [{ agent: "acme", title: "Acme", from: "1.0.0", to: "1.1.0" }], notCovered: ["Logins."] },
});
const sarif = (...args) => sarifOf(scan(...args), { name: "agent-compat", version: "1" }).runs[0];

test("SARIF has no accepted finding, and each rule has what code scanning requires", () => {
  const { results, tool } = sarif([finding()], [finding({ area: "cli" })]);
  expect(results).toHaveLength(1);
  const said = { text: expect.stringMatching(/\w/) };
  expect(tool.driver.rules).toMatchObject([{ id: results[0].ruleId, fullDescription: said, help: said }]);
});

test("a fingerprint outlasts a move of its line, and no two are alike", () => {
  const prints = (...findings) =>
    sarif(findings).results.map((each) => each.partialFingerprints.primaryLocationLineHash);
  const three = prints(finding(), finding({ line: 2 }), finding({ file: "b.py" }));
  expect(new Set(three).size).toBe(3);
  expect(prints(finding({ text: "other" }), finding({ line: 40 }))[1]).toBe(three[0]);
});

test("past ten annotations, each cause still has one, and the log and the summary have every finding", () => {
  const many = scan([
    ...Array.from({ length: 14 }, (_, at) => finding({ line: at + 1 })),
    finding({ line: 99, fact: "rare" }),
  ]);
  const log = renderAnnotations(many);
  expect(log.match(/^::error /gm)).toHaveLength(10);
  expect(log).toMatch(/^::error .*line=99.*^::notice::.* 5 more findings/ms);
  expect(log.match(/^likely: src\/a.py:\d+/gm)).toHaveLength(5);
  expect(renderScanMarkdown(many).match(/^\| `src\/a.py:\d+`/gm)).toHaveLength(15);
});

test("the summary links each line, and the user's text stays text", () => {
  const markdown = renderScanMarkdown(scan([finding({ file: "a (1)>.py", text: "<b>|`" })]), "https://host/blob/1");
  expect(markdown).toContain("| [`a (1)>.py:1`](<https://host/blob/1/a%20(1)%3E.py#L1>) | `` <b>\\|` `` is gone");
});
