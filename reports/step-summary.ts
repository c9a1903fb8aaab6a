import { failures } from "./markdown-sections.js";
import { blocks, bullets, code, section, table, text } from "./markdown-syntax.js";
import type { Report } from "./result.schema.js";
import { counted, groupBy, isFailure, releaseOf, verdictSentence } from "./wording.js";

/** GitHub drops a step's summary that is over 1 MiB. This leaves room for what else the step writes. */
const FAILURES_LIMIT_BYTES = 700_000;

/** The verdicts and the failures, for `$GITHUB_STEP_SUMMARY`. */
export function renderStepSummary({ results, unreadable = [], notCovered }: Report): string {
  const releases = [...groupBy(results, releaseOf)];
  const notes = [
    ...unreadable.map(({ fixture, reason }) => `${code(fixture)} could not be read: ${text(reason)}`),
    ...releases.flatMap(([release, runs]) =>
      runs.filter(isFailure).map((run) => `${text(release)}: ${failures([run])}`),
    ),
  ];
  let bytes = 0;
  const shown = notes.filter((note) => {
    bytes += Buffer.byteLength(note);
    return bytes <= FAILURES_LIMIT_BYTES;
  });
  const left = notes.length - shown.length;
  return `${blocks(
    `## ${notes.length > 0 ? "❌" : "✅"} agent-compat: ${verdictSentence(results)}`,
    table(
      ["Release", "Verdicts"],
      releases.map(([release, runs]) => [text(release), verdictSentence(runs)]),
    ),
    section(
      "### What failed",
      blocks(
        ...shown,
        left > 0 && `${counted(left, "more failure")} did not fit here. The Markdown report has them all.`,
      ),
    ),
    blocks("<details>\n<summary>Not covered</summary>", bullets(notCovered.map(text)), "</details>"),
  )}\n`;
}
