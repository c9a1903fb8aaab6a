import { CompatError } from "../../../recorders/error.js";
import type { Area, Change, ReleaseDiff } from "../../../reports/diff/change.js";
import type { Unreadable } from "../../corpus/read-each.js";
import { type FactIndex, partsOfRun } from "../facts/fact.js";
import { loadFacts } from "../history/load.js";
import { parseRange, recordedRange } from "../range.js";
import { diffOf } from "./compare.js";

export interface DiffRequest {
  agent: string;
  range: string;
  corpus?: string;
  /** Another corpus to take B from. With it, `B` alone means `B..B`. */
  against?: string;
  scenarios?: readonly string[];
  /** None means all. */
  areas?: readonly Area[];
}

export async function diffReleases(request: DiffRequest): Promise<{ diff: ReleaseDiff; unreadable: Unreadable[] }> {
  const { agent, range, corpus, against, scenarios, areas } = request;
  const unreadable: Unreadable[] = [];
  async function fromHistory(): Promise<ReleaseDiff> {
    const index = await loadFacts(agent, { corpus, verdicts: true, onUnreadable: (each) => unreadable.push(each) });
    const counts = await runsAmong(index, scenarios);
    try {
      return diffOf(index, ...recordedRange(index, range), counts);
    } catch (error) {
      // The release may be missing only because its fixtures are damaged.
      throw unreadable[0] ? new CompatError(unreadable[0].kind, unreadable[0].reason) : error;
    }
  }
  async function fromTwoCorpora(): Promise<ReleaseDiff> {
    const { selectFixtures } = await import("../../corpus/select.js");
    const [{ loadRelease }, { compareReleases }] = await Promise.all([
      import("../facts/release.js"),
      import("./pair.js"),
    ]);
    async function load(version: string, folder: string | undefined) {
      const selection = await selectFixtures({
        corpus: folder,
        target: { agent, version },
        scenarios,
        withBundled: true,
      });
      const release = await loadRelease({ agent, version: selection.version ?? version, files: selection.files });
      unreadable.push(...release.unreadable);
      return release;
    }
    const { from, to = "latest" } = parseRange(range, `--${agent}`);
    const after = await load(to, against);
    return compareReleases(await load(from ?? after.version, corpus), after);
  }
  const diff = await (against === undefined ? fromHistory() : fromTwoCorpora());
  const wanted = (changes: Change[]) => changes.filter(({ area }) => areas?.includes(area) ?? true);
  return { diff: { ...diff, changes: wanted(diff.changes), possible: wanted(diff.possible) }, unreadable };
}

/** Whether a run is of one of these scenarios, which are ids, globs or the names of sets. */
async function runsAmong({ releases }: FactIndex, scenarios: readonly string[] = []) {
  if (scenarios.length === 0) return undefined;
  const { idsMatching } = await import("../../corpus/select.js");
  const ids = new Set(releases.flatMap(({ runs }) => Object.keys(runs).map((run) => partsOfRun(run).scenario)));
  const wanted = new Set(scenarios.flatMap((each) => idsMatching(each, [...ids].sort(), "the corpus")));
  return (run: string) => wanted.has(partsOfRun(run).scenario);
}
