// A range of one agent's releases, and what becomes of a fact within it.
import type { Break } from "../../../../reports/scan/scan.schema.js";
import {
  evidenceOf,
  type Fact,
  type FactIndex,
  isLost,
  periodOn,
  positionOf,
  showCommand,
  statusOn,
} from "../../facts/fact.js";
import { replacementOf } from "../../history/replacement.js";
import { recordedRange } from "../../range.js";

/** A fact that is seen somewhere in the range. */
export interface Tracked {
  fact: Fact;
  comparison: Comparison;
  /** On the last release of the range. */
  status: "seen" | "gone" | "unobserved";
  /** Positions among the releases. */
  first: number;
  last: number;
  goneIn: string | null;
  /** Where a fact that is partly gone remains. */
  still?: string | undefined;
}

export interface Comparison {
  index: FactIndex;
  from: string;
  to: string;
  facts: Tracked[];
}

/** What happened to a fact. */
export interface Change extends Pick<Break, "change" | "lastSeen" | "goneIn" | "now"> {
  tracked: Tracked;
  replacement?: Fact | undefined;
}

export function compare(index: FactIndex, range = ".."): Comparison {
  const [from, to] = recordedRange(index, range);
  const comparison: Comparison = { index, from, to, facts: [] };
  const at = (version?: string | null) => positionOf(index, version);
  // Thousands of facts share a few hundred histories.
  const fates = new Map<Fact["periods"], Omit<Tracked, "fact" | "comparison"> | null>();
  const fateOf = (fact: Fact): Omit<Tracked, "fact" | "comparison"> | null => {
    const range = fact.ranges.findLast(({ first }) => at(first) <= at(to));
    const period = periodOn(index, fact, to);
    if (!range || !period) return null;
    const [first, last] = [at(range.first), Math.min(at(to), at(range.last))];
    if (!isLost(period))
      return { status: statusOn(index, fact, to) === "seen" ? "seen" : "unobserved", first, last, goneIn: null };
    if (at(range.goneIn) > at(from)) return { status: "gone", first, last, goneIn: range.goneIn, still: period.still };
    return period.still ? { status: "seen", first, last: at(to), goneIn: null } : null;
  };
  for (const fact of index.facts) {
    if (!fates.has(fact.periods)) fates.set(fact.periods, fateOf(fact));
    const fate = fates.get(fact.periods);
    if (fate && fact.area !== "verdict") comparison.facts.push({ fact, comparison, ...fate });
  }
  return comparison;
}

/** The position of the last release that may have it. */
const endOf = ({ comparison, last, goneIn }: Tracked) => (goneIn ? positionOf(comparison.index, goneIn) - 1 : last);

/**
 * The fact that speaks for all that one literal matches. A row is often gone while its words live on in another, so that
 * is one that is still seen, or one that outlasted the rest and was never ruled out. If there is none, it is the first to
 * go after the words were last seen: another row's scenario may not be recorded again until much later.
 */
export function deciding(matches: readonly Tracked[]): Tracked | undefined {
  const seen = matches.find(({ status }) => status === "seen");
  if (seen) return seen;
  const lastSeen = Math.max(...matches.map(({ last }) => last));
  const remaining = matches.filter((each) => endOf(each) >= lastSeen);
  const gone = remaining.filter(({ status }) => status === "gone");
  const isDialog = ({ fact }: Tracked) => Number(fact.area === "dialog");
  return (gone.length > 0 ? gone : remaining).sort((a, b) => endOf(a) - endOf(b) || isDialog(b) - isDialog(a))[0];
}

const removals = new WeakMap<Tracked, Change>();

export function removalOf(tracked: Tracked): Change {
  let change = removals.get(tracked);
  if (!change) {
    const { fact, comparison, last, still } = tracked;
    const goneIn = tracked.goneIn ?? comparison.to;

    const lastSeen = comparison.index.releases[last]?.version ?? comparison.from;
    const replacement = replacementOf(comparison.index, fact, goneIn);
    const lingers = still && `still there ${still}`;
    const now = [replacement?.name, lingers].filter(Boolean).join("; ") || null;
    change = { tracked, change: "gone", lastSeen, goneIn, replacement, now };
    removals.set(tracked, change);
  }
  return change;
}

type Span = Fact["spans"][number];

/** The last release of the range on which one run shows the fact in a form that `differs` from the one before. */
export function changeOfForm(
  tracked: Tracked,
  differs: (before: Span, after: Span) => string | null,
): Change | undefined {
  const { index, from, to } = tracked.comparison;
  const at = (version: string) => positionOf(index, version);
  const spans = tracked.fact.spans.filter(({ intermittent }) => !intermittent).sort((a, b) => at(b.last) - at(a.last));
  for (const after of spans.filter(({ first }) => at(first) > at(from) && at(first) <= at(to))) {
    const runs = new Set(index.runSets[after.runs]);
    const before = spans.find(
      (span) => at(span.last) < at(after.first) && index.runSets[span.runs]?.some((run) => runs.has(run)),
    );
    const now = before && differs(before, after);
    if (now) return { tracked, change: "changed", lastSeen: before.last, goneIn: after.first, now };
  }
  return undefined;
}

export function breakOf({ tracked: { fact, comparison }, change, lastSeen, goneIn, now }: Change): Break {
  const evidence = evidenceOf(comparison.index, fact, lastSeen);
  return {
    agent: comparison.index.agent,
    area: fact.area,
    fact: fact.name,
    change,
    lastSeen,
    goneIn,
    now,
    evidence: evidence && { ...evidence, command: showCommand(evidence) },
  };
}
