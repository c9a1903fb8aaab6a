import type { Documents } from "./formats.js";
import { blocks, bullets, code, section, table, text } from "./markdown-syntax.js";
import type { Result } from "./result.schema.js";
import { groupBy, isFailure, releaseOf, scenarioOf, terminalOf, verdictSentence } from "./wording.js";

const VERDICTS: Result["verdict"][] = ["pass", "unsupported", "known-failure", "fail", "error"];

/**
 * The parts of a matrix that a second recording reproduces: verdicts and behaviour hashes, and no id, time or content
 * hash. So it is the same, byte for byte, however the work was split or resumed.
 */
export function matrixDocuments(
  results: readonly Result[],
  notCovered: readonly string[],
  deprecated: readonly { agent: string; title: string; version: string; message: string }[],
): Documents {
  const rows = results.map(({ agent, version, platform, terminal, terminalVersion, size, ...result }) => {
    const { scenario, variant, verdict, behaviourHash } = result;
    return { agent, version, platform, terminal, terminalVersion, size, scenario, variant, verdict, behaviourHash };
  });
  const groups = [...groupBy(results, (result) => `${releaseOf(result)} in ${terminalOf(result)}`)];
  const counts = groups.map(([name, group]) => [
    text(name),
    ...VERDICTS.map((verdict) => String(group.filter((result) => result.verdict === verdict).length)),
    group
      .filter(isFailure)
      .map((result) => code(scenarioOf(result)))
      .join(", "),
  ]);
  return {
    "matrix.json": `${JSON.stringify({ results: rows, notCovered, deprecated }, null, 2)}\n`,
    "matrix.md": blocks(
      "# Compatibility matrix",
      text(verdictSentence(results)),
      table(["Release and terminal", ...VERDICTS, "Did not hold"], counts),
      section(
        "## Deprecated on npm",
        bullets(deprecated.map(({ title, version, message }) => `${text(`${title} ${version}`)}: ${code(message)}`)),
      ),
      "## Not covered",
      bullets(notCovered.map(text)),
    ),
  };
}
