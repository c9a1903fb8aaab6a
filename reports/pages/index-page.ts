import { CHANGE_GRADES, totalsOf } from "../diff/change.js";
import { blocks, code, table, text } from "../markdown-syntax.js";
import { counted, groupBy, scenarioOf, verdictSentence } from "../wording.js";
import type { ReleaseNote } from "./note.js";
import { byName, gravest, MARKS } from "./verdicts.js";

const link = ({ agent, version }: ReleaseNote) => `[${text(version)}](${agent}/${encodeURIComponent(version)}.md)`;

export function indexPage(notes: readonly ReleaseNote[]): string {
  const results = notes.flatMap((note) => note.results);
  const legend = Object.entries(MARKS)
    .map(([verdict, mark]) => `${mark} ${verdict}`)
    .reverse();
  const agents = [...groupBy(notes, (note) => note.title)].map(
    ([title, releases]) => [text(title), releases.toReversed()] as const,
  );
  const abouts = new Map(
    results.map((run) => [run.evidence === "synthetic" ? scenarioOf(run) : run.scenario, run.about]),
  );
  return blocks(
    "# Compatibility",
    `**${counted(notes.length, "release")} recorded. ${verdictSentence(results)}**`,
    "Each release's real binary ran in a real terminal against a scripted model. Its page says what changed since the release before it, and what was not covered. A change is **breaking** if something that a tool could rely on is gone or works another way, **notable** if a tool will meet something new, and **cosmetic** if it only restyles or adds a field.",
    ...agents.map(([title, releases]) => blocks(`## ${title}`, releaseTable(releases))),
    "## Verdicts by scenario",
    `${legend.join(", ")}. An empty cell was not recorded. Where a scenario ran in several terminals, the gravest verdict is shown.`,
    ...agents.map(([title, releases]) => blocks(`### ${title} by scenario`, matrix(releases))),
    "## What each scenario checks",
    table(
      ["Scenario", "What must hold"],
      [...abouts].sort(byName).map(([scenario, about]) => [code(scenario), text(about)]),
    ),
  );
}

function releaseTable(releases: readonly ReleaseNote[]): string {
  const rows = releases.map((note) => {
    const counts = CHANGE_GRADES.map((grade) => String(totalsOf(note.diff)?.[grade] ?? ""));
    return [link(note), verdictSentence(note.results), text(note.diff?.from ?? ""), ...counts];
  });
  return table(["Release", "Verdicts", "Compared with", "Breaking", "Notable", "Cosmetic"], rows);
}

function matrix(releases: readonly ReleaseNote[]): string {
  const rows = [
    ...groupBy(
      releases.flatMap((note) => note.results),
      scenarioOf,
    ),
  ]
    .sort(byName)
    .map(([scenario, runs]) => [
      code(scenario),
      ...releases.map(({ version }) => {
        const verdict = gravest(runs.filter((run) => run.version === version));
        return verdict ? MARKS[verdict] : "";
      }),
    ]);
  return table(["Scenario", ...releases.map(link)], rows);
}
