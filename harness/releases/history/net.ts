// The net difference between two releases, fact by fact. It only reads what the history holds.
import { groups } from "../../../reports/wording.js";
import { type Fact, type FactIndex, isLost, perIndex, periodOn, positionOf, remains } from "../facts/fact.js";
import type { Form, Period, Span } from "../facts/facts.schema.js";

const ASPECTS = ["type", "required", "key", "position", "selected", "value", "indent", "style", "zone"] as const;

export interface FactChange extends Pick<Period, "where" | "still"> {
  fact: Fact;
  type: "gone" | "partly-gone" | "no-longer-seen" | "new" | "changed";
  /** The part of its form that changed. */
  aspect?: (typeof ASPECTS)[number];
  /** Its form on each side that has it. */
  before: Form | null;
  after: Form | null;
  /** The runs that show the change. */
  runs: string[];
  /** It happened after `since`, and by `first`. */
  since: string;
  first: string;
  /** False if those bounds reach outside the range, so that the change only may lie in it. */
  certain: boolean;
  /** For a loss: it was already partly gone when the range began. */
  further?: boolean;
}
type Shared = Omit<FactChange, "fact">;

const formOf = ({ first, last, runs, at, firstAt, ...form }: Span): Form => form;

/** The positions of the releases that each run was recorded on. */
const recordings = perIndex(({ releases }) => {
  const all = releases.flatMap(({ runs }, position) => Object.keys(runs).map((run) => ({ run, position })));
  return new Map(groups(all, ({ run }) => run).map(([{ run }, own]) => [run, own.map(({ position }) => position)]));
});

/** A fact's form in one run, as last recorded up to this release. Undefined if that recording lacks it. */
export function formIn(index: FactIndex, { spans }: Fact, run: string, version: string): Form | undefined {
  const at = (each: string) => positionOf(index, each);
  const position =
    recordings(index)
      .get(run)
      ?.findLast((each) => each <= at(version)) ?? -1;
  const span = spans.find(
    ({ first, last, runs }) => at(first) <= position && position <= at(last) && index.runSets[runs]?.includes(run),
  );
  return span && formOf(span);
}

function changeOfStatus(index: FactIndex, fact: Fact, from: string, to: string): Omit<Shared, "certain"> | undefined {
  const { periods } = fact;
  const [was, now] = [periodOn(index, fact, from), periodOn(index, fact, to)];
  if (!now || was === now) return undefined;
  const between = periods.slice(was ? periods.indexOf(was) + 1 : 0, periods.indexOf(now) + 1);
  const runsOf = (some: Period[]) => [...new Set(some.flatMap(({ runs }) => index.runSets[runs] ?? []))];
  const form = (runs: string[], version: string) =>
    runs.map((run) => formIn(index, fact, run, version)).find(Boolean) ?? {};
  const coming = between.findLast(({ status }) => status === "seen");
  const isNew = isLost(was) ? !isLost(now) && remains(now) : !remains(was) && remains(now);
  if (isNew) {
    const runs = runsOf(coming ? [coming] : []);
    if (!coming?.after) return undefined;
    return {
      type: "new",
      before: null,
      after: form(runs, coming.first),
      runs,
      since: coming.after,
      first: coming.first,
    };
  }
  // A fact that both ends lack, or that both have in the same way, has not changed.
  if (now.status === "seen" || !remains(was) || (coming && was?.status === now.status)) return undefined;
  const streak = between.slice(coming ? between.indexOf(coming) + 1 : 0);
  const losses = isLost(now) ? streak.filter(isLost) : streak;
  const [start = now] = losses;
  const [runs, since] = [runsOf(losses), start.after ?? from];
  const where = now.status === "gone" && isLost(was) ? was?.still : now.status === "gone" ? now.where : start.where;
  const sides = { before: form(runs, since), after: null };
  return { type: now.status, ...sides, runs, since, first: start.first, where, still: now.still, further: isLost(was) };
}

/** Two recordings of one run, one after the other, in which an aspect of a fact differs. */
interface Step {
  run: string;
  aspect: FactChange["aspect"] & string;
  before: Span;
  after: Span;
}

const stepsByHistory = new WeakMap<Span[], Step[]>();
const keyOf = (span: Span | undefined, aspect: Step["aspect"]) => JSON.stringify(span?.[aspect]);

/** A run that is seldom recorded leaves a change to one that dates it more closely. */
function stepsOf(index: FactIndex, { spans }: Fact): Step[] {
  const known = stepsByHistory.get(spans);
  if (known) return known;
  const at = (version: string) => positionOf(index, version);
  const steady = spans.filter(({ intermittent }) => !intermittent);
  const steps = ASPECTS.flatMap((aspect) => {
    // A row's indent and style are not taken between checkpoints, nor a redacted field's type.
    const own = ["indent", "style", "type"].includes(aspect)
      ? steady.filter((span) => span[aspect] !== undefined)
      : steady;
    if (new Set(own.map((span) => keyOf(span, aspect))).size < 2) return [];
    const byRun = groups(
      own.flatMap((span) => (index.runSets[span.runs] ?? []).map((run) => ({ run, span }))),
      ({ run }) => run,
    );
    const all = byRun.flatMap(([{ run }, each]) =>
      each.flatMap(({ span: after }, place) => {
        const before = each[place - 1]?.span;
        if (!before || keyOf(before, aspect) === keyOf(after, aspect)) return [];
        // Which colours the agent picks depends on the terminal's version.
        const [was, now] = [before.last, after.first].map(
          (version) => index.releases[at(version)]?.runs[run]?.terminal,
        );
        return aspect !== "style" || was === now ? { run, aspect, before, after } : [];
      }),
    );
    return all.filter(({ before, after }) => {
      const [since, first] = [at(before.last), at(after.first)];
      const isCloser = (other: Step) =>
        at(other.before.last) >= since &&
        at(other.after.first) <= first &&
        at(other.after.first) - at(other.before.last) < first - since;
      const closer = all.filter(isCloser);
      return !closer.some(
        (start) =>
          keyOf(start.before, aspect) === keyOf(before, aspect) &&
          closer.some((end) => end.run === start.run && keyOf(end.after, aspect) === keyOf(after, aspect)),
      );
    });
  });
  stepsByHistory.set(spans, steps);
  return steps;
}

/** A record's field has changed its type only if it has one that no run gave it until then. One that was only null had none. */
function isNewType(index: FactIndex, fact: Fact, { before, after }: Step): boolean {
  const at = (version: string) => positionOf(index, version);
  const isCurrent = ({ last, runs }: Span) =>
    at(last) >= at(before.last) ||
    index.runSets[runs]?.some(
      (run) =>
        !recordings(index)
          .get(run)
          ?.some((each) => each > at(last) && each <= at(before.last)),
    );
  const earlier = fact.spans.filter((span) => at(span.first) < at(after.first) && isCurrent(span));
  const known = new Set(earlier.flatMap(({ type }) => type?.split("|") ?? []));
  return [...known].some((type) => type !== "null") && (after.type ?? "").split("|").some((type) => !known.has(type));
}

function changesOfForm(index: FactIndex, fact: Fact, from: number, to: number): Shared[] {
  const at = (version: string) => positionOf(index, version);
  const overlapping = stepsOf(index, fact).filter(
    ({ before, after }) => at(after.first) > from && at(before.last) < to,
  );
  const isInside = ({ before, after }: Step) => at(before.last) >= from && at(after.first) <= to;
  const net = groups(overlapping, (step) => `${step.run} ${step.aspect} ${isInside(step)}`).flatMap(([first, all]) => {
    const step = { ...first, after: (all.at(-1) as Step).after };
    const counts = step.aspect !== "type" || fact.area === "schema" || isNewType(index, fact, step);
    return counts && keyOf(step.before, step.aspect) !== keyOf(step.after, step.aspect) ? step : [];
  });
  const nameOf = ({ aspect, before, after }: Step) => `${aspect} ${keyOf(before, aspect)} ${keyOf(after, aspect)}`;
  return groups(net, nameOf).map(([, alike]) => {
    const step = alike.find(isInside) ?? (alike[0] as Step);
    const { aspect, before, after } = step;
    const runs = alike.flatMap((each) => (isInside(each) === isInside(step) ? each.run : []));
    const bounds = { since: before.last, first: after.first, certain: isInside(step) };
    return { type: "changed", aspect, before: formOf(before), after: formOf(after), runs, ...bounds };
  });
}

/** Both releases must be recorded, and `from` must be the older. */
export function netChanges(index: FactIndex, from: string, to: string): FactChange[] {
  const at = (version: string | null) => positionOf(index, version);
  const [start, end] = [at(from), at(to)];

  function changesOf(fact: Fact): Shared[] {
    // A change whose bounds hold the end of the range may lie inside it.
    const next = fact.periods.find(({ first, after }) => after !== null && at(after) < end && at(first) > end);
    // What was first looked for inside the range may have been there at its start.
    const [earliest] = fact.periods;
    const unknown = earliest?.after === null && at(earliest.first) > start && at(earliest.first) < end;
    const known = changeOfStatus(index, fact, unknown ? earliest.first : from, to);
    const status = known ?? (next && changeOfStatus(index, fact, from, next.first));
    const certain = known !== undefined && !unknown && at(known.since) >= start;
    // A fact that one end lacks has no two forms to compare.
    const isKept =
      [from, to].every((version) => periodOn(index, fact, version)?.status !== "gone") && known?.type !== "new";
    return [...(status ? [{ ...status, certain }] : []), ...(isKept ? changesOfForm(index, fact, start, end) : [])];
  }

  const known = new Map<Period[], Shared[]>();
  return (start < end ? index.facts : []).flatMap((fact) => {
    if (!known.has(fact.periods)) known.set(fact.periods, changesOf(fact));
    return (known.get(fact.periods) ?? []).map((change) => ({ fact, ...change }));
  });
}
