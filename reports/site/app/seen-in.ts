// For a change: the pairs of runs that show it, one on either side.
import type { Change } from "../../diff/change.js";
import type { IndexData, RunEntry } from "../data.js";
import { compareHref } from "./route.js";
import { releasesOf, runOfFixture } from "./runs.js";

export interface Place {
  /** The scenario, with any conditions. */
  name: string;
  /** Undefined if the site lacks either run. */
  address?: string;
}

/** The last run of this name up to `since`, and the first from `first` on. */
export function pairAcross(index: IndexData, agent: string, name: string, since: string, first: string) {
  const versions = index.agents.find((each) => each.agent === agent)?.versions ?? [];
  const runs = releasesOf(index, agent).flatMap(({ version, runs }) =>
    runs.flatMap((run) => (run.name === name && !run.synthetic ? { run, at: versions.indexOf(version) } : [])),
  );
  const before = runs.findLast(({ at }) => at <= versions.indexOf(since));
  const after = runs.find(({ at }) => at >= versions.indexOf(first));
  return before && after && ([before.run, after.run] as [RunEntry, RunEntry]);
}

/** The runs that the history names for the change's facts come first, and then its other scenarios. */
export function placesOf(index: IndexData, agent: string, change: Change): Place[] {
  const { facts, scenarios, since, first } = change;
  const places = new Map<string, string | undefined>();
  for (const { id, sides } of facts) {
    const [before, after] = [sides.before, sides.after].map((side) => runOfFixture(index, agent, side?.fixture));
    const name = (before ?? after)?.name;
    if (name === undefined || places.has(name)) continue;
    const pair = before && after ? ([before, after] as const) : pairAcross(index, agent, name, since, first);
    if (pair) places.set(name, compareHref(...pair, { fact: id }));
  }
  for (const name of scenarios.filter((each) => !places.has(each))) {
    const pair = pairAcross(index, agent, name, since, first);
    places.set(name, pair && compareHref(...pair, { fact: facts[0]?.id }));
  }
  const all = [...places].map(([name, address]) => ({ name, address }));
  return [...all.filter(({ address }) => address), ...all.filter(({ address }) => !address)];
}
