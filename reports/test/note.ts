// compatibility.md: the note that a maintainer publishes with a release of their own tool.
import { blocks, bullets, code, fenced, section, table, text } from "../markdown-syntax.js";
import { counted, listed } from "../wording.js";
import { breakSentence, breaksIn, changesToShow, rowsLead, runsIn } from "./conclusion.js";
import { resultTable, WHOLE_COMMAND } from "./table.js";
import type { TestedRange, TestReport } from "./test.schema.js";

const MOST_CHANGES = 10;

const cell = (verdict: string) => (verdict === "fail" ? "**fail**" : verdict || "not reported");

/** Keeps the spaces at its ends, and escapes nothing that is special only at the start of a line. */
const withinSentence = (part: string) => text(`x${part}x`).slice(1, -1);

/** A change's summary marks recorded text with backticks. */
const sentence = (summary: string) =>
  summary
    .split(/`([^`]+)`/)
    .map((part, at) => (at % 2 === 1 ? code(part) : withinSentence(part)))
    .join("");

function rangeSection(report: TestReport, range: TestedRange): string | null {
  if (runsIn(report, range).length === 0) return null;
  const { columns, coverage, rows } = resultTable(report, range);
  const results = table(
    ["", ...columns],
    [
      ["Releases run", ...coverage],
      ...rows.map(({ name, cells }) => [name === WHOLE_COMMAND ? name : code(name), ...cells.map(cell)]),
    ],
  );
  const breaks = breaksIn(report, range).map((boundary) => {
    const { lastGood, firstBad, difference } = boundary;
    const { lead, shown, left, command } = changesToShow(boundary, MOST_CHANGES);
    const { differing, moving } = rowsLead(boundary);
    return blocks(
      `### From ${lastGood} to ${firstBad}`,
      `${text(breakSentence(range.title, boundary))} Each side gave the same result when it was run again.`,
      differing,
      difference?.rows.length ? fenced(difference.rows.join("\n"), "diff") : null,
      moving && blocks(moving, fenced(difference?.startsMoving.join("\n") ?? "")),
      lead,
      bullets(
        shown.map(
          ({ grade, summary, inRows }) => `${sentence(summary)} (${grade}${inRows ? ", and in the rows above" : ""})`,
        ),
      ),
      left > 0 && `${code(command)} lists all ${counted(boundary.changes.length, "change")}.`,
    );
  });
  const deprecated = range.deprecated.length > 0 && `The vendor has deprecated ${listed(range.deprecated)}.`;
  return blocks(`## ${range.title}`, results, deprecated, ...breaks);
}

function method({ subject, ranges, runs }: TestReport): string {
  const { command, under, platform, agentCompat, treeHash, modelScriptHash } = subject;
  const start =
    under === "up" ? "The agent was started in a terminal before each run." : "The command started the agent itself.";
  const rows = runs.map(({ agent, version, verdict, times, sha256 }) => [
    `${ranges.find((range) => range.agent === agent)?.title} ${version}`,
    cell(verdict),
    String(times),
    sha256 ? code(sha256) : "",
  ]);
  return blocks(
    `agent-compat ${text(agentCompat)} ran this command on ${text(platform)}, with each release's real binary and a scripted model. ${start}`,
    fenced(command, "sh"),
    bullets([
      `The tool's files have the hash ${code(treeHash)}.`,
      ...(modelScriptHash ? [`The model's script has the SHA-256 ${code(modelScriptHash)}.`] : []),
    ]),
    rows.length > 0 && table(["Release", "Result", "Runs", "SHA-256 of the binary"], rows),
  );
}

export function renderNote(report: TestReport): string {
  const { subject, ranges, conclusion, notCovered } = report;
  const agents = listed(ranges.map(({ title }) => title));
  return `${blocks(
    `# Compatibility${subject.name ? ` of ${text(subject.name)}` : ""}${agents && ` with ${agents}`}`,
    ...conclusion.map(text),
    ...ranges.map((range) => rangeSection(report, range)),
    section("## Not covered", bullets(notCovered.map(text))),
    section("## How it was tested", method(report)),
  )}\n`;
}
