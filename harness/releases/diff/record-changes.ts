// Changes to the records that the agent writes or sends: their kinds, fields and enumerated values.
import { type Change, type Phrase, phrase } from "../../../reports/diff/change.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import { naming, overflow } from "../../../reports/diff/wording.js";
import { groups } from "../../../reports/wording.js";
import { type Area, type Fact, factOf, isLost, periodOn, spansOn } from "../facts/fact.js";
import type { FactChange } from "../history/net.js";
import { type Comparison, ofSort, outermost } from "./comparison.js";

/** What each area calls a kind. */
const NOUNS: Partial<Record<Area, string>> = {
  transcript: "record",
  rpc: "message",
  stream: "line",
  hook: "hook",
  session: "record",
  request: "request",
};
const KINDS_NAMED = 4;

/** `KIND after …` says where a kind is written, and is no name of the agent's. */
const PLACE = / after .*/;

/** A name within its kind. */
const shortName = ({ kind = "", path, value }: Fact) =>
  path === undefined ? (value ?? kind) : value === undefined ? path : `${path} = ${value}`;

/** What a kind's records are about: `item.started:command` and `item.completed:command` both hold a `command`. */
const sortOfKind = (kind = "") => kind.split(":").at(-1);

const inWords = (types: string[]) => types.sort().join(" or ") || "redacted";

/** Each name once, with the kinds that have it. Names that the same kinds have share a line. */
function byKinds(changes: readonly FactChange[], remark: (change: FactChange) => string): Phrase[] {
  const names = groups(changes, (each) => shortName(each.fact) + remark(each)).map(([first, all]) => ({
    words: [...phrase`${shortName(first.fact)}`, remark(first)],
    kinds: [...new Set(all.map(({ fact }) => fact.kind ?? ""))],
  }));
  return groups(names, ({ kinds }) => kinds.join()).map(([{ kinds }, alike]) => {
    const named = kinds.length > KINDS_NAMED + 1 ? kinds.slice(0, KINDS_NAMED) : kinds;
    const more = named === kinds ? [] : [` and ${kinds.length - named.length} more`];
    return [...alike.flatMap(({ words }, at) => (at > 0 ? [", ", ...words] : words)), ...phrase` in ${named}`, ...more];
  });
}

/** The end of a sentence about a loss, such as "gone in tmux, but still there in pty". */
export function lossInWords({ type, where, still, further }: FactChange, state = "gone"): string {
  if (type === "no-longer-seen") return `no longer seen ${where}`;
  const lost = [state, where, further && "either"].filter(Boolean).join(" ");
  return still ? `${lost}, but still there ${still}` : lost;
}

/** The runs use the agent's default settings, and another setting often brings a record or a field back. */
const notWritten = (change: FactChange) =>
  lossInWords(change, `no longer ${change.fact.area === "rpc" ? "sent" : "written"} by default`);

export function recordChanges(comparison: Comparison): Change[] {
  const { index, to, report } = comparison;
  const ofRecords = (changes: FactChange[]) =>
    changes.filter(({ fact }) => Object.hasOwn(NOUNS, fact.area) && !PLACE.test(fact.kind ?? ""));
  const [lost = [], unseen = []] = [comparison.lost, comparison.unseen].map((changes) =>
    ofRecords(outermost(changes, [...comparison.lost, ...comparison.unseen])).filter(({ fact, first }) => {
      // A field that only a seldom recorded run had is not lost again after its record.
      const kind = factOf(index, { area: fact.area, what: "kind", kind: fact.kind });
      return kind === fact || !kind || !isLost(periodOn(index, kind, first));
    }),
  );
  const added = ofRecords(outermost(comparison.added));

  /** Where a kind is no longer written, by the kinds that say what it comes after. */
  const placesOf = ({ fact }: FactChange) => {
    const places = [...comparison.lost, ...comparison.unseen].flatMap(({ fact: { area, what, kind }, still }) =>
      area === fact.area && what === "kind" && !still && kind?.startsWith(`${fact.kind} after `)
        ? (PLACE.exec(kind)?.[0] ?? [])
        : [],
    );
    return places.length > 0 ? `no longer written${places.join(" or")}` : undefined;
  };

  /** One change for each area and each thing to say, which names first what most runs show. `state` and `remark` hold only words of ours. */
  const each = (
    rule: RuleId,
    changes: FactChange[],
    state: (change: FactChange) => string,
    remark = (_: FactChange) => "",
  ) =>
    groups(
      changes.toSorted((a, b) => b.runs.length - a.runs.length),
      (change) => change.fact.area + state(change),
    ).flatMap(([first, all]) => {
      const { area, what, kind = "" } = first.fact;
      const names = all.map(({ fact }) => shortName(fact));
      const noun = what === "kind" ? (NOUNS[area] ?? "") : what === "field" ? "field" : "value";
      const isOfOneKind = what !== "kind" && all.every(({ fact }) => fact.kind === kind);
      const summary = naming(noun, names, state(first), isOfOneKind ? phrase` of ${kind}` : []);
      const isSaid = isOfOneKind && overflow(names).length === 0 && all.every((change) => remark(change) === "");
      return report(rule, all, summary, {
        items: what === "kind" ? overflow(names) : isSaid ? [] : byKinds(all, remark),
      });
    });

  const typesOf = ({ fact, first }: FactChange, version = first) => [
    ...new Set(spansOn(index, fact, version).flatMap(({ type }) => type?.split("|") ?? [])),
  ];
  const newTypes = (change: FactChange) => [...new Set([...typesOf(change), ...typesOf(change, to)])];
  const typed = (change: FactChange) => ` (${inWords(newTypes(change))})`;
  const nullable = ofSort(ofRecords(comparison.added), "field").filter(
    (change) => newTypes(change).length > 1 && newTypes(change).includes("null"),
  );
  const wrappers = ofSort(added, "tag").filter(({ fact }) => fact.spans.some(({ value }) => value === "opening"));
  // The last runs to keep a kind may have had it only now and then, as a subagent does.
  const isRemnant = ({ further, before }: FactChange) => further && before?.intermittent;
  const kinds = ofSort(lost, "kind").filter((change) => !isRemnant(change));
  const retyped = ofRecords(comparison.changed).filter(({ aspect }) => aspect === "type");
  /** Whether it only gained null, which the same field had in another kind. The agent could then give it here too. */
  const wasNullable = (change: FactChange) => {
    const { fact, since } = change;
    const gained = typesOf(change).filter((type) => !typesOf(change, since).includes(type));
    const isLike = ({ area, what, kind, path }: Fact) =>
      area === fact.area && what === "field" && path === fact.path && sortOfKind(kind) === sortOfKind(fact.kind);
    return (
      gained.join() === "null" &&
      typesOf(change).length > 1 &&
      index.facts.some((other) => isLike(other) && typesOf({ ...change, fact: other }, since).includes("null"))
    );
  };
  const nowNull = retyped.filter(wasNullable);
  const isNew = () => "new";
  return [
    ...each(
      "kind-gone",
      kinds.filter(({ type }) => type === "gone"),
      notWritten,
    ),
    ...each(
      "kind-missing",
      kinds.filter(({ type }) => type !== "gone"),
      (change) => placesOf(change) ?? notWritten(change),
    ),
    ...each("field-gone", ofSort(lost, "field"), notWritten),
    ...each(
      "field-type",
      retyped.filter((change) => !nowNull.includes(change)),
      (change) => `now of the type ${inWords(typesOf(change))}, where it was ${inWords(typesOf(change, change.since))}`,
    ),
    ...wrappers.flatMap((tag) =>
      report("wrapper-new", [tag], phrase`A user's message may now open with the tag ${tag.fact.value ?? ""}.`),
    ),
    ...each("no-longer-seen", ofSort([...unseen, ...lost.filter(isRemnant)], "kind"), notWritten),
    ...each("no-longer-seen", ofSort(unseen, "field"), notWritten),
    ...each("kind-new", ofSort(added, "kind"), isNew),
    ...each("field-nullable", nullable, () => "new, and sometimes null", typed),
    ...each("field-nullable", nowNull, () => "now seen to be null at times, as in other records of that sort"),
    ...each("value-gone", ofSort([...lost, ...unseen], "value", "tag"), () => "no longer seen"),
    ...each(
      "value-new",
      ofSort(added, "value", "tag").filter((change) => !wrappers.includes(change)),
      isNew,
    ),
    ...each(
      "field-new",
      ofSort(added, "field").filter((change) => !nullable.includes(change)),
      isNew,
      typed,
    ),
  ];
}
