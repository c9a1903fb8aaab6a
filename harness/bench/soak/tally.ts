import type { Result } from "../../../reports/result.schema.js";
import { counted, groupBy, isFailure, releaseOf, scenarioOf } from "../../../reports/wording.js";

/** What must come out the same each time a scenario is recorded. */
export interface Outcome {
  release: string;
  scenario: string;
  verdict: Result["verdict"];
  failed: boolean;
  /** A synthetic result is an edit of a live one: it has a verdict of its own, but is not a run. */
  live: boolean;
  behaviourHash: string | null;
}

export const outcomeOf = (result: Result): Outcome => ({
  release: releaseOf(result),
  scenario: scenarioOf(result),
  verdict: result.verdict,
  failed: isFailure(result),
  live: result.evidence === "live",
  behaviourHash: result.behaviourHash,
});

const nameOf = ({ release, scenario, live }: Outcome) => `${release} ${scenario}${live ? "" : " [synthetic]"}`;

/** How a round fails, or departs from the first time that each of its scenarios held. */
export function oddities(round: Outcome[], earlier: Outcome[]): string[] {
  return round.flatMap((outcome) => {
    const first = earlier.find((each) => !each.failed && nameOf(each) === nameOf(outcome)) ?? outcome;
    if (outcome.failed || outcome.verdict !== first.verdict) return [`${outcome.scenario}: ${outcome.verdict}`];
    return outcome.live && outcome.behaviourHash !== first.behaviourHash ? [`${outcome.scenario}: another hash`] : [];
  });
}

function spread(values: string[]): string[] {
  return [...groupBy(values, String)].map(([value, all]) => `${value} x${all.length}`);
}

/** A row for each scenario and a line of totals. `steady` says that nothing failed or differed. */
export function tally(outcomes: Outcome[]): { text: string; steady: boolean } {
  const rows = [...groupBy(outcomes, nameOf)].map(([name, all]) => ({
    name,
    live: all.every((each) => each.live),
    runs: all.length,
    verdicts: spread(all.map((each) => each.verdict)),
    hashes: spread(all.flatMap((each) => (each.live ? [each.behaviourHash ?? "none"] : []))),
  }));
  const failed = outcomes.filter((each) => each.failed).length;
  const splitVerdicts = rows.filter((row) => row.verdicts.length > 1).length;
  const splitHashes = rows.filter((row) => row.hashes.length > 1).length;
  const shown = rows.filter((row) => row.live || row.verdicts.length > 1);
  const width = Math.max(...shown.map((row) => row.name.length));
  const lines = shown.map(({ name, runs, verdicts, hashes }) => {
    const short = hashes.map((hash) => hash.replace(/^(\w{8})\w+/, "$1"));
    return [name.padEnd(width), counted(runs, "run").padStart(8), verdicts.join(", "), short.join(", ")].join("  ");
  });
  const runs = counted(outcomes.filter((each) => each.live).length, "run");
  const totals =
    `${runs} of ${counted(rows.filter((row) => row.live).length, "scenario")}: ${failed} failed. ` +
    `Scenarios with differing verdicts: ${splitVerdicts}. With more than one behaviour hash: ${splitHashes}.`;
  return { text: [...lines, "", totals].join("\n"), steady: failed + splitVerdicts + splitHashes === 0 };
}
