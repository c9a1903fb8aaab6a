import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { counted, seconds, verdictSentence } from "../../../reports/wording.js";
import { print } from "../../cli/output.js";
import type { Target } from "../../corpus/select.js";
import { prepareFolder } from "../../report/write.js";
import { withBusyLoops } from "./busy-loops.js";
import { recordRound } from "./round.js";
import { type Outcome, oddities, outcomeOf, tally } from "./tally.js";

export interface Soak {
  targets: Target[];
  times: number;
  busy: number;
  /** Further arguments for `record`. */
  passedOn: string[];
  /** The rounds go in a new folder under this one. */
  out: string;
}

/** Records the same scenarios again and again, with no retry. Says whether every round held and agreed. */
export async function soak({ targets, times, busy, passedOn, out }: Soak, signal: AbortSignal): Promise<boolean> {
  const root = mkdtempSync(join(prepareFolder(out), "soak-"));
  const outcomes: Outcome[] = [];
  let [odd, unfinished] = [0, 0];

  async function round(number: number, { agent, version }: Target): Promise<void> {
    const folder = join(root, `${agent}-${version}-round-${number}`);
    const started = performance.now();
    const results = await recordRound([`--${agent}`, version, ...passedOn], folder, signal);
    const title = `[${number}/${times}] ${agent} ${version} (${seconds(performance.now() - started)})`;
    const finished = typeof results !== "string";
    const these = finished ? results.map(outcomeOf) : [];
    const found = finished ? oddities(these, outcomes) : [results];
    // A later round that differs is compared with the first in which the scenario held.
    const isReference = these.some(
      ({ release, scenario }) =>
        !outcomes.some((each) => each.release === release && each.scenario === scenario && !each.failed),
    );
    outcomes.push(...these);
    if (!finished) unfinished++;
    if (found.length > 0) odd++;
    else if (!isReference) rmSync(folder, { recursive: true });
    const verdicts = verdictSentence(these.filter((each) => each.live));
    print(`${title}: ${verdicts}${found.length > 0 ? ` ${found.join("; ")}. Kept in ${folder}` : ""}`);
  }

  try {
    await withBusyLoops(busy, async () => {
      for (let number = 1; number <= times; number++) for (const target of targets) await round(number, target);
    });
    return tally(outcomes).steady && unfinished === 0;
  } finally {
    if (outcomes.length > 0) print(`\n${tally(outcomes).text}`);
    if (unfinished > 0) print(`${counted(unfinished, "round")} gave no report.`);
    if (odd > 0) print(`Rounds that failed or differed, and the first to compare them with: ${root}`);
    else rmSync(root, { recursive: true, force: true });
  }
}
