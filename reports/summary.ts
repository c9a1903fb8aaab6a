import { columns, indent, NO_PAINT, oneLine, type Paint, printable, type TextStyle } from "./printable.js";
import type { Check, Report, Result, Verdict } from "./result.schema.js";
import {
  atFault,
  counted,
  folded,
  gradeSentence,
  groupBy,
  isFailure,
  ownReason,
  positionOf,
  releaseOf,
  scenarioOf,
  seconds,
  showCommand,
  terminalOf,
  verdictSentence,
} from "./wording.js";

/** With more runs than this in several groups, those that passed are only counted. */
const LISTED_RUNS = 40;

const COLOURS: Record<Verdict, TextStyle> = {
  pass: "green",
  fail: "red",
  error: "red",
  "known-failure": "yellow",
  unsupported: "dim",
};

/** The results for a person at a terminal: each run, each failure in full, and the verdict last. */
export function renderSummary(report: Report, paint: Paint = NO_PAINT): string {
  const { results, unreadable = [] } = report;
  const groups = groupBy(results, (result) => `${releaseOf(result)} in ${terminalOf(result)} on ${result.platform}`);
  const listAll = groups.size === 1 || results.length <= LISTED_RUNS;
  const lists = [...groups].map(([title, runs]) =>
    [
      paint("bold", oneLine(title)) + (listAll ? "" : `  ${verdictSentence(runs)}`),
      ...runLines(listAll ? runs : runs.filter(isFailure), paint),
    ].join("\n"),
  );
  const held = !results.some(isFailure) && unreadable.length === 0;
  const refused = unreadable.length > 0 ? ` ${counted(unreadable.length, "fixture")} could not be read.` : "";
  const blocks = [
    lists.join(listAll ? "\n\n" : "\n"),
    ...results.filter(isFailure).map((result) => failureBlock(result, paint)),
    ...unreadable.map(
      ({ fixture, reason }) => `${paint("red", `UNREADABLE ${oneLine(fixture)}`)}\n${indent(printable(reason), "  ")}`,
    ),
    report.notCovered.length > 0 &&
      paint("dim", ["Not covered:", ...report.notCovered.map((gap) => `  - ${oneLine(gap)}`)].join("\n")),
    [paint(held ? "green" : "red", verdictSentence(results) + refused), gradeSentence(results)].join(" ").trimEnd(),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function runLines(runs: readonly Result[], paint: Paint): string[] {
  const lines = columns(
    runs.map((run) => [
      run.verdict,
      oneLine(scenarioOf(run)),
      run.evidence === "live" ? seconds(run.durationMs).padStart(6) : run.evidence,
      [run.stored, !isFailure(run) && run.reason && oneLine(run.reason, 160)].filter(Boolean).join("  "),
    ]),
  );
  return runs.map(
    (run, index) => `  ${paint(COLOURS[run.verdict], run.verdict)}${lines[index]?.slice(run.verdict.length)}`,
  );
}

function failureBlock(result: Result, paint: Paint): string {
  const failed = result.checks.filter((check) => check.verdict === "fail");
  const unreached = result.checks.filter((check) => check.verdict === "not-reached").map((check) => check.id);
  const title = `${result.verdict.toUpperCase()} ${scenarioOf(result)}: ${releaseOf(result)} in ${terminalOf(result)}`;
  const body = [
    printable(ownReason(result)),
    // Checks that fail together mostly share one screen, which is shown once.
    ...failed.map((check, index) => checkBlock(result, check, check.screen !== failed[index - 1]?.screen, paint)),
    unreached.length > 0 && field("not reached", [...new Set(unreached)].join(", ")),
    failed.length === 0 && field("look", showCommand(result)),
  ];
  return `${paint("red", oneLine(title))}\n${indent(body.filter(Boolean).join("\n"), "  ")}`;
}

function checkBlock(result: Result, check: Check, withScreen: boolean, paint: Paint): string {
  const body = [
    field("expected", check.expected),
    field("seen", check.seen),
    field("where", positionOf(check)),
    field("at fault", atFault(check)),
    withScreen && check.screen && `screen:\n${indent(printable(folded(check.screen)), "  │ ")}`,
    field("look", showCommand(result, check)),
  ];
  return `${paint("bold", oneLine(check.id))}\n${indent(body.filter(Boolean).join("\n"), "  ")}`;
}

function field(label: string, value: string | null | undefined): string | null {
  return value === null || value === undefined ? null : `${`${label}:`.padEnd(9)} ${oneLine(value, 2000)}`;
}
