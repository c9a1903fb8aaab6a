// What changed between two releases of a history. `diff`, the pages, the feed and the site all show this.
import { AREAS, type Change, type ReleaseDiff } from "../../../reports/diff/change.js";
import { RULES } from "../../../reports/diff/rules.js";
import { some } from "../../../reports/diff/wording.js";
import { groups } from "../../../reports/wording.js";
import { type FactIndex, positionOf } from "../facts/fact.js";
import { type FactChange, netChanges } from "../history/net.js";
import { type Comparison, comparisonOf } from "./comparison.js";
import { findingChanges } from "./finding-changes.js";
import { recordChanges } from "./record-changes.js";
import { schemaChanges } from "./schema-changes.js";
import { screenChanges } from "./screen-changes.js";
import { nameChanges, preemptionChanges, valueChanges, verdictChanges } from "./value-changes.js";

/** Each turns the changes of its own facts into graded sentences. */
const FINDERS: ((comparison: Comparison) => Change[])[] = [
  screenChanges,
  nameChanges,
  valueChanges,
  findingChanges,
  preemptionChanges,
  recordChanges,
  schemaChanges,
  verdictChanges,
];
const NAMES_LISTED = 8;
/** Most of the survey. */
const MANY = 8;

/** The gravest first, and within a grade what is likeliest to hit a tool: what many scenarios show, then by rule, and the schema last. */
function inOrder(changes: Change[]): Change[] {
  const [rules, areas] = [Object.entries(RULES), Object.keys(AREAS)];
  const keysOf = ({ grade, rule, area, unused, scenarios }: Change) => [
    rules.findIndex(([, each]) => each.grade === grade),
    Number(area === "schema") + Number(unused === true),
    // A tool reads few of the fields that every run has.
    Number(scenarios.length < MANY || rule.startsWith("field-")),
    rules.findIndex(([id]) => id === rule),
    areas.indexOf(area),
  ];
  return changes.sort(
    (a, b) =>
      keysOf(a)
        .map((key, at) => key - (keysOf(b)[at] ?? 0))
        .find(Boolean) ?? 0,
  );
}

const remark = (lead: string, names: readonly string[]) =>
  names.length > 0 ? [`${lead}: ${some(names.toSorted(), NAMES_LISTED)}.`] : [];

/** Which runs were recorded on both ends, and which were not. */
function coverageOf(index: FactIndex, from: string, to: string, counts: (run: string) => boolean) {
  const [was = {}, now = {}] = [from, to].map((version) => index.releases[positionOf(index, version)]?.runs);
  const names = (runs: typeof was) =>
    Object.keys(runs).filter((name) => runs[name]?.fixture.endsWith(".tar.gz") && counts(name));
  const compared = names(now).filter((name) => Object.hasOwn(was, name));
  const alone = (runs: typeof was) => names(runs).filter((name) => !compared.includes(name));
  const stopped = compared.filter((name) => was[name]?.stopped || now[name]?.stopped);
  const elsewhere = alone(now).some((name) => name.endsWith("]"));
  return {
    compared: compared.sort(),
    notCompared: [
      ...remark(`Not recorded on ${to}`, alone(was)),
      ...remark(`Not recorded on ${from}`, alone(now)),
      ...(elsewhere ? ["A run is compared only with one in the same terminal and on the same platform."] : []),
      ...remark("Compared only in part, since a run stopped early", stopped),
    ],
  };
}

/** `counts` narrows it to some runs. */
export function diffOf(index: FactIndex, from: string, to: string, counts = (_run: string) => true): ReleaseDiff {
  const all = netChanges(index, from, to).flatMap((each) => {
    const runs = each.fact.area === "schema" ? each.runs : each.runs.filter(counts);
    return runs.length > 0 ? { ...each, runs } : [];
  });
  const graded = (since: string, first: string, changes: FactChange[]) => {
    const comparison = comparisonOf(index, since, first, changes);
    return FINDERS.flatMap((find) => find(comparison));
  };
  const [certain = [], uncertain = []] = [true, false].map((wanted) => all.filter((each) => each.certain === wanted));
  const possible = groups(uncertain, ({ since, first }) => `${since} ${first}`).flatMap(([{ since, first }, alike]) =>
    graded(since, first, alike),
  );
  const { agent, title } = index;
  const changes = inOrder(graded(from, to, certain));
  return { agent, title, from, to, ...coverageOf(index, from, to, counts), changes, possible: inOrder(possible) };
}

/** The graded net changes between two recorded releases, gravest first. */
export const changesBetween = (index: FactIndex, from: string, to: string): Change[] => diffOf(index, from, to).changes;
