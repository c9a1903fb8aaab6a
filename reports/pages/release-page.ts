import { changeNotes } from "../diff/markdown.js";
import { BRIEF, tally } from "../diff/wording.js";
import { checkpoints, failures, identity, observations } from "../markdown-sections.js";
import { blocks, bullets, code, section, table, text } from "../markdown-syntax.js";
import { terminals } from "../markdown-terminals.js";
import type { Result } from "../result.schema.js";
import { counted, groupBy, isFailure, listed, scenarioOf, terminalOf, verdictSentence } from "../wording.js";
import type { ReleaseNote } from "./note.js";
import { byName, gravest } from "./verdicts.js";

const TURNS_NAMED = 1;

export function releasePage(note: ReleaseNote): string {
  const { agent, title, version, results, diff } = note;
  const fixtures = Object.keys(note.evidence).length;
  const observed = observations(results);
  return blocks(
    `# ${text(`${title} ${version}`)}`,
    `**${verdictSentence(results)}** ${since(note)}`,
    "Each verdict was worked out offline, from a recording of the real binary against a scripted model. The [index](../README.md) lists every release and says what each scenario checks.",
    section("## What failed", failures(results)),
    diff &&
      section(
        `## What changed since ${text(diff.from)}`,
        blocks(
          changeNotes(diff, "###", BRIEF),
          diff.changes.length > 0 &&
            `For every item and screen, run ${code(`agent-compat diff --${agent} ${diff.from}..${version} --all`)}.`,
        ),
      ),
    section("## What was run", identity(results, identityRows(note))),
    section("## Scenarios", scenarios(note)),
    section("## Terminals", terminals(results, note.terminals)),
    section("## Reading the screen", checkpoints(results)),
    section(
      "## Observations",
      observed && blocks("<details>\n<summary>Show the observations</summary>", observed, "</details>"),
    ),
    section("## Not covered", bullets(note.notCovered.map(text))),
    section(
      "## Fixtures",
      `This page comes from the ${counted(fixtures, "fixture")} under ${code(`${agent}/${version}/`)} in the corpus. Their content hash is ${code(note.fixturesHash)}.`,
    ),
  );
}

function since({ diff }: ReleaseNote): string {
  if (!diff) return "This is the earliest recorded release.";
  const previous = `[${text(diff.from)}](${encodeURIComponent(diff.from)}.md)`;
  if (diff.changes.length > 0) return `Changes since ${previous}: ${tally(diff.changes)}.`;
  return diff.compared.length > 0 ? `No change was seen since ${previous}.` : `It shares no scenario with ${previous}.`;
}

/** In place of the profile's row, which would go stale with the code. */
function identityRows({ packageName, version, upstreamTag, results }: ReleaseNote): string[][] {
  const backends = [...new Set(results.flatMap((run) => run.backendVersion ?? []))];
  const pairs = backends.map((backend) => text(`${version} on ${backend}`));
  return [
    ["Package", code(`${packageName}@${version}`)],
    ["Upstream tag", code(upstreamTag)],
    ...(pairs.length > 0 ? [["Front end on backend", pairs.join("; ")]] : []),
  ];
}

function scenarios({ results, evidence }: ReleaseNote): string {
  const evidenceOf = (run: Result) => {
    if (run.evidence === "synthetic") return "synthetic: a real timeline, edited";
    const { marker, turnIds = [] } = evidence[run.fixture ?? ""] ?? {};
    const more = turnIds.length > TURNS_NAMED ? ` and ${turnIds.length - TURNS_NAMED} more` : "";
    const turns =
      turnIds.length > 0 ? `turn ${turnIds.slice(0, TURNS_NAMED).map((id) => code(id))}${more}` : "no turn on record";
    return marker && turnIds.length > 0 ? `${turns}; marker ${code(marker)}` : turns;
  };
  const rows = [...groupBy(results, scenarioOf)].sort(byName).flatMap(([scenario, runs]) => {
    const shown = runs.find((run) => run.verdict === gravest(runs));
    if (!shown) return [];
    const verdict = isFailure(shown) ? `**${shown.verdict}**` : shown.verdict;
    const alike = runs.filter((run) => run.verdict === shown.verdict).length;
    const share = runs.length === 1 ? "" : ` in ${alike === runs.length ? "" : `${alike} of `}${runs.length} runs`;
    const passed = shown.checks.filter((check) => check.verdict === "pass").length;
    const where = runs.length > 1 ? ` (${text(terminalOf(shown))})` : "";
    return [[code(scenario), verdict + share, `${passed} of ${shown.checks.length}`, evidenceOf(shown) + where]];
  });
  const excused = groupBy(
    results.filter((run) => run.reason && !isFailure(run)),
    (run) => `${run.verdict}: ${run.reason}`,
  );
  return blocks(
    table(["Scenario", "Verdict", "Checks passed", "Evidence"], rows),
    bullets(
      [...excused].map(
        ([reason, runs]) => `${listed([...new Set(runs.map((run) => code(scenarioOf(run))))])}, ${text(reason)}`,
      ),
    ),
  );
}
