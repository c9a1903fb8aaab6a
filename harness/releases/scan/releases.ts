// The releases that a scan compares.
import { AGENTS } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import type { Compared } from "../../../reports/scan/scan.schema.js";
import { type LoadOptions, loadFacts } from "../history/load.js";
import { type Comparison, compare } from "./match/comparison.js";

export const NOT_COVERED = [
  "Behaviour, timing and logic that is not a literal, which `score` tests.",
  "What no recording shows, such as logged-in screens or text that went before the oldest release.",
];

export interface Releases {
  /** Every agent that has recordings, since code for one must not be judged by the facts of another. */
  comparisons: Comparison[];
  /** The agents that the user asked about. Empty if none was named. */
  named: string[];
}

/** `ranges` is by agent, as the user typed them. */
export async function loadReleases(ranges: Record<string, string>, options: LoadOptions): Promise<Releases> {
  const comparisons: Comparison[] = [];
  for (const { id } of AGENTS) {
    const index = await loadFacts(id, options);
    if (index.releases.length > 0 || id in ranges) comparisons.push(compare(index, ranges[id]));
  }
  if (comparisons.length === 0) {
    throw new CompatError("usage", "The corpus holds no recordings.", {
      hint: "Leave out --corpus to use the bundled one.",
    });
  }
  return { comparisons, named: Object.keys(ranges) };
}

export const comparedIn = ({ index: { agent, title }, from, to }: Comparison): Compared => ({ agent, title, from, to });
