// A regression is a case that a tool reads rightly on one release, and not on the next release that has that case.
import compare from "semver/functions/compare.js";
import { type Area, type Change, type ChangedFact, type ChangeGrade, plain } from "../../../reports/diff/change.js";
import type { Regression } from "../../../reports/score/score.schema.js";
import { groupBy } from "../../../reports/wording.js";
import { acrossReleases, isPlaced, isReadRightly, type MarkedCase, type PlacedCase, worstOf } from "./case.js";

export type ChangesBetween = (agent: string, from: string, to: string) => Promise<Change[]>;

/** A case that is right on one release, and the same case on the next. */
interface Pair {
  before: PlacedCase;
  after: PlacedCase;
  /** The first release from `after` on where it is right. */
  rightIn: string | undefined;
}

const CHANGES_KEPT = 5;
const ROWS_KEPT = 2;
const NAMES_KEPT = 8;
const AREAS_READ: Record<string, Area[]> = {
  screen: ["dialog", "screen", "title"],
  transcript: ["transcript"],
  stream: ["stream"],
  rpc: ["rpc"],
};
/** Added to a change's rank, which otherwise runs from -1 to 1. */
const WEIGHTS: Record<ChangeGrade, number> = { breaking: 0.5, notable: 0.25, cosmetic: 0 };

/** `history` is one case on every release that has it. */
function pairsIn(history: PlacedCase[]): Pair[] {
  const releases = [...groupBy(history, ({ place }) => place.version)].sort(([a], [b]) => compare(a, b));
  return releases.flatMap(([, cases], index) => {
    const earlier = releases[index - 1]?.[1] ?? [];
    const [before] = earlier;
    if (!before || !earlier.every(isReadRightly)) return [];
    const rightIn = releases.slice(index).find(([, later]) => later.every(isReadRightly))?.[0];
    return cases.map((after) => ({ before, after, rightIn }));
  });
}

const withoutSpace = (text: string) => text.replace(/\s+/g, "");

/** Whether a fact's text is in either frame of a pair. A masked part, such as ‹time›, stands for anything. */
function isShownIn({ area, name }: ChangedFact): (pair: Pair) => boolean {
  const parts = withoutSpace(area === "dialog" ? name.replace(/^.*?: /, "") : name).split(/‹.*?›/);
  return ({ before, after }) => [before, after].some(({ shown }) => parts.every((part) => shown?.includes(part)));
}

/**
 * The changes that the broken cases meet: in their scenario and, for a screen, in their own frames. They are ranked by
 * how much more often the broken cases meet them than the cases that stayed right.
 */
function likelyCauses(changes: Change[], broken: Pair[], intact: Pair[]): Regression["changes"] {
  const isScreen = broken[0]?.after.method === "screen";
  function ranked<T>(items: T[], test: (item: T) => (pair: Pair) => boolean, weight: (item: T) => number): T[] {
    const ranks = items.flatMap((item) => {
      const meets = test(item);
      const share = (pairs: Pair[]) => pairs.filter(meets).length / Math.max(1, pairs.length);
      return share(broken) > 0 ? { item, rank: share(broken) - share(intact) + weight(item) } : [];
    });
    return ranks.sort((a, b) => b.rank - a.rank).map(({ item }) => item);
  }
  function isMetIn({ scenarios, facts }: Change): (pair: Pair) => boolean {
    const ids = new Set(scenarios.map((name) => name.split(" ")[0]));
    const tests = facts.map(isShownIn);
    return (pair) => ids.has(pair.after.scenario) && (!isScreen || tests.some((test) => test(pair)));
  }
  const rowsOf = (facts: ChangedFact[]) =>
    ranked(
      facts.filter(({ what }) => what === "row"),
      isShownIn,
      () => 0,
    )
      .slice(0, ROWS_KEPT)
      .map(({ name }) => name);
  const namesOf = (facts: ChangedFact[]) => facts.slice(0, NAMES_KEPT).map(({ name }) => name);

  return ranked(changes, isMetIn, ({ grade }) => WEIGHTS[grade])
    .slice(0, CHANGES_KEPT)
    .map(({ area, grade, summary, facts }) => ({
      area,
      grade,
      summary: plain(summary),
      gone: (isScreen ? rowsOf : namesOf)(facts.filter(({ after }) => after === null)),
      added: isScreen ? rowsOf(facts.filter(({ before }) => before === null)) : [],
    }));
}

const evidenceOf = ({ fixture, at }: MarkedCase) => ({ fixture, at });
const causeOf = ({ after }: Pair) => after.cause ?? after.grade;

const stepOf = ({ before, after }: Pair) => [before.release, after.release, after.method].join();

/**
 * Groups broken pairs by step and cause. A case that is recorded on few releases takes a long step, and joins those
 * that break in the same way in a shorter step within it. The pairs of the shortest step come first.
 */
function byNarrowestStep(broken: Pair[]): Pair[][] {
  const order = (a: Pair, b: Pair) =>
    compare(a.after.place.version, b.after.place.version) || compare(b.before.place.version, a.before.place.version);
  const kinds = groupBy(broken, (pair) => [pair.after.place.agent, pair.after.method, causeOf(pair)].join());
  return [...kinds.values()].flatMap((alike) => {
    const groups: [Pair, ...Pair[]][] = [];
    for (const pair of alike.toSorted(order)) {
      const within = groups.find(([{ before }]) => compare(before.place.version, pair.before.place.version) >= 0);
      if (within) within.push(pair);
      else groups.push([pair]);
    }
    return groups;
  });
}

function regressionOf(broken: Pair[], changes: Regression["changes"]): Regression {
  const [first] = broken as [Pair];
  const { before, after } = first;
  const cases = broken.map((each) => each.after);
  const mended = broken.flatMap((each) => each.rightIn ?? []).sort(compare);
  return {
    agent: after.place.agent,
    from: before.place.version,
    to: after.place.version,
    rightAgainIn: mended.length === broken.length ? (mended.at(-1) ?? null) : null,
    method: after.method,
    cause: causeOf(first),
    grade: worstOf(after, ...cases).grade,
    accepted: cases.every((each) => each.accepted ?? each.beyondBaseline),
    cases: cases.map(({ id }) => id),
    scenarios: [...new Set(cases.map(({ scenario }) => scenario))],
    before: evidenceOf(before),
    after: evidenceOf(after),
    changes,
  };
}

/**
 * Groups regressions by release and cause. `reference` holds cases of earlier releases that were read only for this
 * comparison. What the baseline accepts comes last, what is right again before that, and otherwise the largest is first.
 */
export async function findRegressions(
  cases: readonly MarkedCase[],
  reference: readonly MarkedCase[] = [],
  changesBetween?: ChangesBetween,
): Promise<Regression[]> {
  const scored = new Set(cases);
  const pairs = acrossReleases([...reference, ...cases].filter(isPlaced))
    .flatMap(pairsIn)
    .filter(({ after }) => scored.has(after));

  const steps = groupBy(pairs, stepOf);
  const regressions: Regression[] = [];
  for (const broken of byNarrowestStep(pairs.filter(({ after }) => !isReadRightly(after)))) {
    const [first] = broken as [Pair];
    const { before, after } = first;
    const all = (await changesBetween?.(after.place.agent, before.place.version, after.place.version)) ?? [];
    const changes = all.filter(({ area }) => AREAS_READ[after.method]?.includes(area));
    const intact = steps.get(stepOf(first))?.filter((pair) => isReadRightly(pair.after)) ?? [];
    regressions.push(regressionOf(broken, likelyCauses(changes, broken, intact)));
  }
  const rank = ({ accepted, rightAgainIn }: Regression) => (accepted ? 2 : 0) + (rightAgainIn ? 1 : 0);
  return regressions.sort((a, b) => rank(a) - rank(b) || b.cases.length - a.cases.length);
}
