// Turns what each release showed into ranges of releases that claim no more than that.
import type { Stretch } from "../../../reports/pages/guide.js";
import { type Fact, type FactIndex, isLost, periodOn, statusOn } from "../facts/fact.js";

export const versionsOf = ({ releases }: FactIndex): string[] => releases.map(({ version }) => version);

/** `holds` is undefined for a release that was not checked. */
export function stretchesOf(versions: readonly string[], holds: (version: string) => boolean | undefined): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [position, version] of versions.entries()) {
    const answer = holds(version);
    const open = stretches.findLast(({ notIn }) => notIn === null);
    if (answer === false && open) open.notIn = version;
    if (!answer) continue;
    if (!open) stretches.push({ first: version, last: version, checked: 1, recorded: 1, notIn: null });
    else {
      const recorded = position - versions.indexOf(open.first) + 1;
      Object.assign(open, { last: version, checked: open.checked + 1, recorded });
    }
  }
  return stretches;
}

/** Each distinct thing that a release showed, with its stretches. `shown` is undefined where it was not checked. */
export function histories<T>(
  versions: readonly string[],
  shown: (version: string) => readonly T[] | undefined,
): { value: T; stretches: Stretch[] }[] {
  const keyed = new Map(
    versions.map((version) => {
      const values = shown(version);
      return [version, values && new Map(values.map((value) => [JSON.stringify(value), value]))];
    }),
  );
  const distinct = new Map([...keyed.values()].flatMap((values) => [...(values ?? [])]));
  return [...distinct].map(([key, value]) => ({
    value,
    stretches: stretchesOf(versions, (version) => keyed.get(version)?.has(key)),
  }));
}

/** True if all are seen, false if one is gone, and otherwise undefined. */
export function allSeen(index: FactIndex, facts: readonly Fact[], version: string): boolean | undefined {
  const statuses = facts.map((fact) => statusOn(index, fact, version));
  // What interactive sessions have lost does not hold. Whether a narrower loss counts depends on the note's own scenario.
  const isGone = (fact: Fact) =>
    fact.ranges.some(({ where }) => where === "in interactive sessions") && isLost(periodOn(index, fact, version));
  return statuses.includes("gone") || facts.some(isGone) ? false : statuses.includes("unobserved") ? undefined : true;
}
