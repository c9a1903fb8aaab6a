import { groupBy } from "../../reports/wording.js";
import type { Digest } from "./digest.js";
import type { MaskedScreen } from "./screens.js";

export interface Pair {
  scenario: string;
  before: Digest;
  after: Digest;
}

export interface ScreenPair {
  scenario: string;
  before: MaskedScreen;
  after: MaskedScreen;
}

/** For each value, the scenarios that give it. */
export type Seen = Map<string, Set<string>>;

const setupOf = ({ terminal, own }: Digest) => `${terminal} ${own.platform}`;

/** Runs of one scenario in the same terminal on the same platform or, where there are none, the nearest pair. */
export function pairRuns(before: readonly Digest[], after: readonly Digest[]): Pair[] {
  const earlier = groupBy(before, (run) => run.scenario);
  return [...groupBy(after, (run) => run.scenario)].flatMap(([scenario, runs]) => {
    const candidates = earlier.get(scenario) ?? [];
    const all = runs.flatMap((run) => candidates.map((candidate) => ({ scenario, before: candidate, after: run })));
    const alike = all.filter((pair) => setupOf(pair.before) === setupOf(pair.after));
    const related = all.filter((pair) => pair.before.own.terminal === pair.after.own.terminal);
    return alike.length > 0 ? alike : [...related, ...all].slice(0, 1);
  });
}

/** A run that stopped early lacks records and frames for that reason alone. */
export const ranThrough = ({ before, after }: Pair): boolean =>
  [before, after].every(({ own }) => own.verdict !== "error" && own.verdict !== "unsupported");

/** The frames of each checkpoint that both runs reached. */
export function pairScreens({ scenario, before, after }: Pair): ScreenPair[] {
  const earlier = groupBy(before.screens, (screen) => screen.checkpoint);
  return after.screens.flatMap((screen) => {
    const match = earlier.get(screen.checkpoint)?.shift();
    return match ? { scenario, before: match, after: screen } : [];
  });
}

export const scenariosOf = (places: readonly { scenario: string }[]): string[] =>
  [...new Set(places.map((place) => place.scenario))].sort();

export const scenariosWith = (seen: Seen, values: readonly string[]): string[] =>
  [...new Set(values.flatMap((value) => [...(seen.get(value) ?? [])]))].sort();

/** What the runs of each side give. */
export function gather(pairs: readonly Pair[], valuesOf: (run: Digest) => Iterable<string>): [was: Seen, now: Seen] {
  const of = (side: "before" | "after") => {
    const found: Seen = new Map();
    for (const pair of pairs) {
      for (const value of valuesOf(pair[side])) found.set(value, (found.get(value) ?? new Set()).add(pair.scenario));
    }
    return found;
  };
  return [of("before"), of("after")];
}

/** The keys of the first that the second lacks, sorted. */
export function missingFrom(has: ReadonlyMap<string, unknown>, lacks: ReadonlyMap<string, unknown>): string[] {
  return [...has.keys()].filter((key) => !lacks.has(key)).sort();
}

/** Each group of items with one key, and its first. */
export function groups<T>(items: readonly T[], keyOf: (item: T) => string): [first: T, all: T[]][] {
  return [...groupBy(items, keyOf).values()].map((all) => [all[0] as T, all]);
}
