import { expect, test } from "vitest";
import { CONTROL, failed, HOSTILE, report, result } from "./samples.testkit.js";
import { renderSummary } from "./summary.js";

test("lists each run and ends with the verdict", () => {
  const results = [
    result({ stored: "written" }),
    result({ scenario: "question-async", verdict: "unsupported", reason: "No such tool.", checkpoints: [] }),
  ];
  expect(renderSummary(report(results))).toBe(`acme 1.2.3 in tmux 3.3a on linux-x64
  pass         send             1.2 s  written
  unsupported  question-async   1.2 s  No such tool.

Not covered:
  - Logged-in behaviour.

Of 2 runs, 1 passed and 1 is unsupported. 1 checkpoint graded: 1 right.
`);
});

test("a failed check says what, where, whose fault, the screen and how to look further", () => {
  expect(renderSummary(report([failed({ fixture: "my corpus/it's.tar.gz" })]))).toContain(`
  screen.activity
    expected: working
    seen:     idle
    where:    event 41 of the timeline, step 2 of the scenario
    at fault: the profile, which misread the agent
    screen:
      │ › hello
      │ • Working
    look:     agent-compat show 'my corpus/it'\\''s.tar.gz' --at 41
  not reached: watch.ended
`);
});

test("a failure is said once, and its screen's empty rows are folded", () => {
  const checks = [{ id: "x", verdict: "fail", subject: "agent", screen: "top\n\n\n\nbottom\n" }];
  const summary = renderSummary(report([failed({ checks, reason: "x: expected 1; saw 2" })]));
  expect(summary).not.toContain("saw 2");
  expect(summary).toContain("│ top\n      │ (3 empty rows)\n      │ bottom\n    look:");
  expect(renderSummary(report([failed({ checks, reason: "The agent exited." })]))).toContain("The agent exited.");
});

test("a synthetic failure does not point at a position that its fixture lacks", () => {
  expect(renderSummary(report([failed({ evidence: "synthetic" })]))).not.toContain("--at");
});

test("a large corpus is counted by release, and its failures are still listed", () => {
  const results = [...Array.from({ length: 50 }, (_, n) => result({ version: `1.2.${n % 2}` })), failed()];
  const summary = renderSummary(report(results));
  expect(summary).toContain("acme 1.2.0 in tmux 3.3a on linux-x64  All 25 runs passed.");
  expect(summary).not.toMatch(/^ {2}pass/m);
  expect(summary).toMatch(/^ {2}fail {2}interrupt/m);
});

test("an unreadable fixture turns the verdict red", () => {
  const unreadable = [{ fixture: "a.tar.gz", reason: "It is cut short." }];
  const summary = renderSummary(report([result()], { unreadable }), (style, text) => `<${style}>${text}`);
  expect(summary).toContain("It is cut short.");
  expect(summary).toContain("<red>The one run passed. 1 fixture could not be read.");
});

test("recorded text cannot drive the terminal", () => {
  const checks = [
    { id: HOSTILE, verdict: "fail", subject: "agent", expected: HOSTILE, seen: HOSTILE, screen: HOSTILE },
  ];
  const hostile = failed({ scenario: HOSTILE, reason: HOSTILE, fixture: HOSTILE, version: HOSTILE, checks });
  const unreadable = [{ fixture: HOSTILE, reason: HOSTILE }];
  expect(renderSummary(report([hostile], { unreadable, notCovered: [HOSTILE] }))).not.toMatch(CONTROL);
});
