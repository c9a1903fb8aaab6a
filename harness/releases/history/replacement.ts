// What stands in the place of a fact that is gone.
import { groupBy } from "../../../reports/wording.js";
import { type Fact, type FactIndex, factOf, perIndex, positionOf, spansOn } from "../facts/fact.js";

/** `userMessage`, `user_message` and "User message" have the same words. */
function wordsOf(text: string): Set<string> {
  const spaced = text.replace(/‹\w+›/g, " ").replace(/([a-z])([A-Z])/g, "$1 $2");
  return new Set(spaced.toLowerCase().match(/\p{L}{2,}/gu));
}

function overlap<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

const lastPart = (name = "") => name.split(/[.:/]/).at(-1) ?? "";

/** Such as `event_msg:user_message` and `event_msg:item_completed:UserMessage`. */
export const haveLikeNames = (kind: string, other: string): boolean =>
  overlap(wordsOf(lastPart(kind)), wordsOf(lastPart(other))) >= 0.5;

/** The facts that each release brought, by the release, the area and the sort. */
const arrivals = perIndex(({ facts }) =>
  groupBy(
    facts.flatMap((fact) => fact.ranges.map(({ first }) => ({ fact, first }))),
    ({ fact, first }) => `${first} ${fact.area} ${fact.what}`,
  ),
);
const headings = perIndex(({ facts }) => facts.filter(({ what }) => what === "heading"));

/** The part of a fact's name that would be alike in its replacement. */
const ownName = ({ what, kind, path, value }: Fact) => value ?? lastPart(what === "field" ? path : kind);

/** The fact that came when this one went and is most like it, by its words and its place. Undefined if none is. */
export function replacementOf(index: FactIndex, fact: Fact, goneIn: string): Fact | undefined {
  const lastSeen = fact.periods.find(({ first, status }) => first === goneIn && status !== "seen")?.after;
  const candidates = arrivals(index).get(`${goneIn} ${fact.area} ${fact.what}`);
  if (!lastSeen || !candidates) return undefined;
  const placeOf = (each: Fact, version: string) => {
    const spans = spansOn(index, each, version).filter(({ intermittent }) => !intermittent);
    return { spans, runs: new Set(spans.flatMap(({ runs }) => index.runSets[runs] ?? [])) };
  };
  const was = placeOf(fact, lastSeen);
  const words = wordsOf(ownName(fact));
  const few = Object.keys(index.releases[positionOf(index, goneIn)]?.runs ?? {}).length / 4;
  // What a kind held may have moved to the kind that took its place.
  const holder = factOf(index, { area: fact.area, what: "kind", kind: fact.kind });
  const holders = [fact.kind, holder && holder !== fact ? replacementOf(index, holder, goneIn)?.kind : fact.kind];
  // The row of a dialog's heading is replaced by the row of its new heading.
  const heading = headings(index).find((each) => fact.what !== "heading" && fact.value?.includes(each.value ?? ""));
  const newHeading = heading && replacementOf(index, heading, goneIn)?.value;

  /** Zero for a fact that cannot be the replacement. */
  function likeness(other: Fact): number {
    const now = placeOf(other, goneIn);
    const [runs, alike] = [overlap(was.runs, now.runs), overlap(words, wordsOf(ownName(other)))];
    const samePlace = was.spans.some((a) => now.spans.some((b) => a.zone === b.zone && a.position === b.position));
    switch (fact.what) {
      case "heading":
      case "option":
        return other.kind === fact.kind && (samePlace || alike >= 0.5) ? 1 + alike : 0;
      case "row":
      case "paragraph":
      case "title": {
        if (newHeading && other.value?.includes(newHeading)) return 10;
        const sameRow = other.checkpoint === fact.checkpoint && other.row === fact.row;
        const fits = runs > 0 && (alike >= 0.5 || (samePlace && runs >= 0.9 && alike >= 0.15));
        return fits ? 2 * alike + runs / 2 + (sameRow ? 0.2 : 0) : 0;
      }
      case "kind":
        // A name that is nothing like the old one may still be written in exactly the same few runs.
        return alike >= 0.5 || (runs === 1 && fact.area !== "schema" && was.runs.size < few) ? alike + runs : 0;
      case "value":
        return other.kind === fact.kind && other.path === fact.path && runs > 0 ? alike + runs : 0;
      default: {
        const paths = overlap(wordsOf(fact.path ?? ""), wordsOf(other.path ?? ""));
        return alike > 0.5 && holders.includes(other.kind) ? alike + paths : 0;
      }
    }
  }

  const [best] = candidates
    .map(({ fact: other }) => ({ other, score: likeness(other) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score > 0 ? best.other : undefined;
}
