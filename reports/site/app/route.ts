// All state is in the address, so that any view can be linked to.
import type { IndexData, ReleaseEntry, RunEntry } from "../data.js";

export type Query = Record<string, string | undefined>;

export interface Located {
  release: ReleaseEntry;
  run: RunEntry;
}

export function href(view: string, query: Query = {}): string {
  const pairs = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return `#/${view}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ""}`;
}

export function current(): { view: string; query: Query } {
  const [view = "", search] = location.hash.replace(/^#\/?/, "").split("?");
  return { view, query: Object.fromEntries(new URLSearchParams(search)) };
}

/** Notes a change within a view, without drawing it again or adding to the history. */
export function remember(changes: Query): void {
  const { view, query } = current();
  history.replaceState(null, "", href(view, { ...query, ...changes }));
}

export const runHref = (run: RunEntry, at?: number): string =>
  href("run", { id: run.key, case: run.synthetic ? run.scenario : undefined, at: at?.toString() });

export const releaseHref = ({ agent, version }: ReleaseEntry): string => href("release", { agent, version });

export const everyRun = ({ releases }: IndexData): Located[] =>
  releases.flatMap((release) => release.runs.map((run) => ({ release, run })));

export function locate(index: IndexData, key?: string, syntheticCase?: string): Located {
  const found = everyRun(index).find(
    ({ run }) => run.key === key && (syntheticCase ? run.scenario === syntheticCase : !run.synthetic),
  );
  if (!found) throw new Error("This report has no such run.");
  return found;
}

/** The agent's real runs of the same scenario, this one included, oldest release first. */
export function peersOf(index: IndexData, { release, run }: Located): Located[] {
  return everyRun(index).filter(
    (each) => each.release.agent === release.agent && each.run.scenario === run.scenario && !each.run.synthetic,
  );
}

export const labelOf = ({ release, run }: Located): string => `${release.version} · ${run.terminal} · ${run.platform}`;
