// What the rules work from: the net changes of a range, sorted by what happened.
import { type Change, type ChangedFact, change, type Phrase, type Side } from "../../../reports/diff/change.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import { type Fact, type FactIndex, idOf, parentOf, positionOf, spansOn } from "../facts/fact.js";
import type { FactChange } from "../history/net.js";
import { replacementOf } from "../history/replacement.js";

export interface Comparison {
  index: FactIndex;
  from: string;
  to: string;
  /** Gone, or partly gone. */
  lost: FactChange[];
  /** No longer seen, where no run set out to show it. */
  unseen: FactChange[];
  added: FactChange[];
  changed: FactChange[];
  /** One change about these facts, with their evidence and bounds. None if there are no facts. */
  report(rule: RuleId, facts: readonly FactChange[], summary: Phrase, rest?: Partial<Change>): Change[];
}

const markOf = ({ kind, path, value, what }: Fact) => (what === "observation" ? null : (value ?? path ?? kind ?? null));

function withEvidence(index: FactIndex, { fact, type, before, after, runs, since, first }: FactChange): ChangedFact {
  const replacement = after === null ? replacementOf(index, fact, first) : undefined;
  const runsOn = (version: string) => index.releases[positionOf(index, version)]?.runs ?? {};
  /** A span keeps the events of its first run on its first and last release. */
  const eventOf = (shown: Fact | undefined, version: string, run: string) => {
    const span = shown && spansOn(index, shown, version).find((each) => index.runSets[each.runs]?.[0] === run);
    return (span?.last === version ? span.at : span?.first === version ? span.firstAt : undefined) ?? null;
  };
  const shown = { before: before ? fact : undefined, after: after ? fact : replacement };
  const worth = (run: string) =>
    Number(Object.hasOwn(runsOn(since), run) && Object.hasOwn(runsOn(first), run)) * 4 +
    Number(eventOf(shown.before, since, run) !== null) +
    Number(eventOf(shown.after, first, run) !== null);
  const [run = ""] = runs.toSorted((a, b) => worth(b) - worth(a));
  const side = (own: Fact | undefined, version: string): Side | null => {
    const fixture = runsOn(version)[run]?.fixture;
    return fixture ? { version, fixture, at: eventOf(own, version, run), mark: own ? markOf(own) : null } : null;
  };
  const sides = { before: side(shown.before, since), after: side(shown.after, first) };
  const best = after ? sides.after : sides.before;
  const { area, what, name } = fact;
  const evidence = best && { fixture: best.fixture, at: best.at };
  return { area, what, name, id: idOf(fact), type, before, after, evidence, sides, replacement: replacement?.name };
}

export function comparisonOf(index: FactIndex, from: string, to: string, changes: readonly FactChange[]): Comparison {
  const ofType = (...types: FactChange["type"][]) => changes.filter(({ type }) => types.includes(type));
  const inOrder = (versions: string[]) => versions.sort((a, b) => positionOf(index, a) - positionOf(index, b));
  return {
    index,
    from,
    to,
    lost: ofType("gone", "partly-gone"),
    unseen: ofType("no-longer-seen"),
    added: ofType("new"),
    changed: ofType("changed"),
    report(rule, facts, summary, rest) {
      if (!facts[0]) return [];
      const about = {
        facts: facts.map((each) => withEvidence(index, each)),
        scenarios: [...new Set(facts.flatMap(({ fact, runs }) => (fact.area === "schema" ? [] : runs)))].sort(),
        since: inOrder(facts.map(({ since }) => since))[0],
        first: inOrder(facts.map(({ first }) => first)).at(-1),
      };
      return [change(rule, facts[0].fact.area, summary, { ...about, ...rest })];
    },
  };
}

/** Leaves out whatever came or went with the record or field that holds it, so that each change is said once. */
export function outermost(changes: readonly FactChange[], others: readonly FactChange[] = []): FactChange[] {
  const ids = new Set([...changes, ...others].map(({ fact }) => idOf(fact)));
  return changes.filter(({ fact }) => {
    for (let outer = parentOf(fact); outer; outer = parentOf(outer)) if (ids.has(idOf(outer))) return false;
    return true;
  });
}

export const ofSort = (changes: readonly FactChange[], ...sorts: Fact["what"][]): FactChange[] =>
  changes.filter(({ fact }) => sorts.includes(fact.what));
