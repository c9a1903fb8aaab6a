// A shape is `<source> <kind>`, then a key path or a remark such as `after an error`, if it has one.
import { type Area, type Change, type ChangeGrade, change, type Phrase, phrase } from "../../reports/diff/change.js";
import { howMany } from "../../reports/diff/wording.js";
import { gather, groups, missingFrom, type Pair, type Seen, scenariosWith } from "./pairs.js";

/** Whether such a hook ran before the recording ended is luck, so only its fields count. */
const RACING = "racing-hook";
const SOURCES: Record<string, Area> = { rpc: "messages", reply: "messages", hook: "hooks", [RACING]: "hooks" };
const NOUNS: Partial<Record<Area, string>> = { messages: "message", hooks: "payload" };
const KINDS_NAMED = 4;

function shapeOf(id: string) {
  const [source = "", name = "", ...words] = id.split(" ");
  const form = words.length === 0 ? "kind" : words.length === 1 ? "field" : "remark";
  const kind = source === "reply" ? `${name} reply` : name;
  return {
    id,
    source,
    form,
    area: SOURCES[source] ?? "transcript",
    head: `${source} ${name}`,
    kind,
    path: words.join(" "),
  };
}
type Shape = ReturnType<typeof shapeOf>;

/** The shapes that this one implies, outermost first: its kind, and each field on the way to its own. */
function ancestors(id: string): string[] {
  const { head, path } = shapeOf(id);
  if (path === "") return [];
  return [head, ...[...path.matchAll(/\.|\[\]/g)].map(({ index }) => `${head} ${path.slice(0, index)}`)];
}

/** Adds what the shapes imply, and gives those that have something inside them. */
function complete(seen: Seen): Set<string> {
  const parents = new Set<string>();
  for (const [id, scenarios] of [...seen]) {
    for (const ancestor of ancestors(id)) {
      const known = seen.get(ancestor) ?? new Set();
      for (const scenario of scenarios) known.add(scenario);
      seen.set(ancestor, known);
      parents.add(ancestor);
    }
  }
  return parents;
}

/** Each field once, with the kinds that have it; fields that the same kinds have share a line. */
function byKinds(shapes: readonly Shape[]): Phrase[] {
  const fields = groups(shapes, (shape) => shape.path).map(([{ path }, all]) => ({
    path,
    kinds: all.map(({ kind }) => kind),
  }));
  return groups(fields, ({ kinds }) => kinds.join()).map(([{ kinds }, alike]) => {
    const named = kinds.length > KINDS_NAMED + 1 ? kinds.slice(0, KINDS_NAMED) : kinds;
    const more = named === kinds ? [] : [` and ${kinds.length - named.length} more`];
    return [...phrase`${alike.map(({ path }) => path)} in ${named}`, ...more];
  });
}

/**
 * What one side has and the other lacks, less whatever lies inside something that it lacks or leaves empty: a field that
 * is null there shows none of its own fields, which is no change of shape.
 */
function onlyIn(has: Seen, lacks: Seen, filled: Set<string>): Shape[] {
  return missingFrom(has, lacks)
    .filter((id) => ancestors(id).every((ancestor) => filled.has(ancestor)))
    .map(shapeOf)
    .filter(({ source, form }) => source !== RACING || form === "field");
}

function report(grade: ChangeGrade, state: string, shapes: readonly Shape[], seen: Seen): Change[] {
  return groups(shapes, ({ area, form }) => area + form).map(([{ area, form }, all]) => {
    const scenarios = scenariosWith(
      seen,
      all.map(({ id }) => id),
    );
    if (form === "field") {
      const count = new Set(all.map(({ path }) => path)).size;
      return change(grade, area, [howMany(count, "field", state)], { items: byKinds(all), scenarios });
    }
    const summary = howMany(all.length, `${NOUNS[area] ?? "record"} kind`, state);
    const names = all.map(({ kind, path }) => `${kind} ${path}`.trim());
    return change(grade, area, [summary], { items: [phrase`${names}`], scenarios });
  });
}

export function shapeChanges(pairs: readonly Pair[]): Change[] {
  // What a third release writes as the backend is no change between these two.
  const alike = pairs.filter(({ before, after }) => before.borrowed === after.borrowed);
  const [was, now] = gather(alike, (run) => run.shapes);
  const [filledWas, filledNow] = [complete(was), complete(now)];
  const [lost, gained] = [onlyIn(was, now, filledNow), onlyIn(now, was, filledWas)];
  // A kind whose fields are not tracked is bookkeeping, which few tools read.
  const isBookkeeping = ({ form, id }: Shape) => form === "kind" && !filledWas.has(id);
  const remarks = lost.filter(({ form }) => form === "remark");
  const kept = [...filledWas]
    .filter((id) => now.has(id))
    .sort()
    .map(shapeOf);
  return [
    ...kept.flatMap((shape) => displaced(shape, remarks, was, now)),
    ...report(
      "breaking",
      "gone",
      lost.filter((shape) => shape.form !== "remark" && !isBookkeeping(shape)),
      was,
    ),
    ...report("notable", "gone", lost.filter(isBookkeeping), was),
    ...report(
      "notable",
      "new",
      gained.filter(({ form }) => form !== "field"),
      now,
    ),
    ...report(
      "cosmetic",
      "new",
      gained.filter(({ form }) => form === "field"),
      now,
    ),
  ];
}

/** A kind that both sides write, but no longer in all the same places. */
function displaced(
  { id, source, form, area, kind }: Shape,
  lostRemarks: readonly Shape[],
  was: Seen,
  now: Seen,
): Change[] {
  if (form !== "kind" || source === RACING) return [];
  const remarks = lostRemarks.filter((remark) => remark.head === id);
  const left = scenariosWith(was, [id]).filter((scenario) => !now.get(id)?.has(scenario));
  const scenarios = [
    ...new Set([
      ...left,
      ...scenariosWith(
        was,
        remarks.map((remark) => remark.id),
      ),
    ]),
  ].sort();
  if (scenarios.length === 0) return [];
  const items = remarks.map((remark) => phrase`${remark.path}`);
  return [change("breaking", area, phrase`${kind} is missing where it used to be written.`, { items, scenarios })];
}
