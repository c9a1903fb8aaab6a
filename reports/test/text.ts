// A test's report in a terminal.
import { shellWord } from "../../recorders/fixture/strings.js";
import { columns, indent, NO_PAINT, oneLine, type Paint } from "../printable.js";
import { counted } from "../wording.js";
import { breaksIn, changesToShow, rowsLead, runsIn, someOf } from "./conclusion.js";
import { resultTable } from "./table.js";
import type { ReleaseRun, TestedRange, TestReport } from "./test.schema.js";

const MOST_TESTS = 12;
const MOST_CHANGES = 6;
const LONGEST_NAME = 60;
const LONGEST_LINE = 200;

type OneRun = Pick<ReleaseRun, "version" | "verdict" | "seconds" | "reason" | "tests">;

export function progressLine(title: string, { version, verdict, seconds, reason, tests }: OneRun, isRepeat: boolean) {
  const failed = tests.flatMap((test) => (test.verdict === "fail" ? test.name : []));
  const detail = failed.length > 0 ? `Failed: ${someOf(failed)}.` : reason;
  const time = verdict === "skipped" ? "" : ` in ${seconds.toFixed(1)} s`;
  return oneLine(
    `${title} ${version}${isRepeat ? " again" : ""}: ${verdict}${time}.${detail ? ` ${detail}` : ""}`,
    LONGEST_LINE,
  );
}

function tableOf(report: TestReport, range: TestedRange): string {
  const table = resultTable(report, range);
  const shown = table.rows.slice(0, MOST_TESTS + 1);
  const left = table.rows.length - shown.length;
  const lines = columns([
    [range.title, ...table.columns],
    ["Releases run", ...table.coverage],
    ...shown.map(({ name, cells }) => [oneLine(name, LONGEST_NAME), ...cells.map((cell) => cell || "-")]),
  ]);
  return [...lines, ...(left > 0 ? [`The note has ${counted(left, "more test")}.`] : [])].join("\n");
}

/** Reads the last lines of a file of output. */
export type OutputTail = (file: string) => string[];

function evidenceOf(report: TestReport, range: TestedRange, tail: OutputTail, paint: Paint): string[] {
  const runs = runsIn(report, range);
  const runOn = (version: string | undefined) => runs.find((run) => run.version === version);
  const show = (run: ReleaseRun | undefined, at?: number) =>
    run?.recording ? [`agent-compat show ${shellWord(run.recording)}${at === undefined ? "" : ` --at ${at}`}`] : [];
  const under = (heading: string, lines: string[]) =>
    lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];

  function failureOn(run: ReleaseRun | undefined, tests: string[]): string[] {
    const messages = (run?.tests ?? []).filter(
      ({ name, message }) => message && (tests.length === 0 || tests.includes(name)),
    );
    const named = messages.slice(0, 3).map(({ name, message }) => `${name}: ${message}`);
    const lines = named.length > 0 || !run?.output ? named : tail(run.output);
    const heading = named.length > 0 ? "The failure:" : `${run?.reason ?? ""} Its last output:`.trim();
    return under(
      oneLine(heading),
      lines.map((line) => oneLine(line, LONGEST_LINE)),
    );
  }

  const breaks = breaksIn(report, range).map((boundary) => {
    const { lastGood, firstBad, difference, tests } = boundary;
    const [good, bad] = [runOn(lastGood), runOn(firstBad)];
    const { lead, shown, left, command } = changesToShow(boundary, MOST_CHANGES);
    const { differing, moving } = rowsLead(boundary);
    const colour = (row: string) => (/^[-+]/.test(row) ? paint(row.startsWith("+") ? "green" : "red", row) : row);
    const lines = [
      ...failureOn(bad, tests),
      ...(differing ? [differing] : []),
      ...(difference?.rows ?? []).map((row) => `  ${colour(oneLine(row, LONGEST_LINE))}`),
      ...under(moving ?? "", difference?.startsMoving.map((row) => oneLine(row, LONGEST_LINE)) ?? []),
      lead,
      ...shown.map(
        ({ grade, summary, inRows }) =>
          `  ${grade}${inRows ? ", in these rows" : ""}: ${oneLine(summary, LONGEST_LINE)}`,
      ),
      ...under("See more:", [
        ...show(good, difference?.lastGoodAt),
        ...show(bad, difference?.firstBadAt),
        ...(left > 0 ? [command] : []),
      ]),
    ];
    return `${paint("bold", `${range.title} ${lastGood} to ${firstBad}`)}\n${indent(lines.join("\n"), "  ")}`;
  });
  const newest = runs.findLast(({ verdict }) => verdict !== "skipped");
  if (breaks.length > 0 || !newest || newest.verdict === "pass") return breaks;
  const lines = [...failureOn(newest, []), ...under("See more:", show(newest))];
  return lines.length > 0
    ? [`${paint("bold", `${range.title} ${newest.version}`)}\n${indent(lines.join("\n"), "  ")}`]
    : [];
}

export function renderTest(report: TestReport, tail: OutputTail, paint: Paint = NO_PAINT): string {
  const tried = report.ranges.filter((range) => runsIn(report, range).length > 0);
  return [
    report.conclusion.map((sentence) => paint("bold", oneLine(sentence))).join("\n"),
    ...tried.map((range) => tableOf(report, range)),
    ...tried.flatMap((range) => evidenceOf(report, range, tail, paint)),
  ].join("\n\n");
}
