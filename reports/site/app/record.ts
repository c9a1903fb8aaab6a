// An event as indented JSON, with the lines that show a fact marked.
import { isFields, textAt } from "../../../profiles/json.js";
import { groupBy } from "../../wording.js";
import type { Sighting } from "../scripts.js";
import { type Child, h } from "./dom.js";
import type { Opened } from "./route.js";

/** More lines than this are drawn only when the reader asks. */
const LINES_AT_ONCE = 2000;

interface Line {
  text: string;
  /** The keys that lead to it, with `[]` for an item of a list. */
  keys: string[];
  value: unknown;
  /** How many lines its value takes. 0 on a closing bracket. */
  length: number;
}

function linesOf(value: unknown, keys: string[] = [], label = "", end = "", lines: Line[] = []): Line[] {
  const indent = "  ".repeat(keys.length);
  const entries = typeof value === "object" ? Object.entries(value ?? {}) : [];
  const isList = Array.isArray(value);
  const opening = entries.length === 0 ? JSON.stringify(value ?? null) + end : isList ? "[" : "{";
  const line = { text: indent + label + opening, keys, value, length: 1 };
  const start = lines.push(line);
  for (const [at, [key, inner]] of entries.entries()) {
    const comma = at < entries.length - 1 ? "," : "";
    linesOf(inner, [...keys, isList ? "[]" : key], isList ? "" : `${JSON.stringify(key)}: `, comma, lines);
  }
  if (entries.length > 0) lines.push({ text: indent + (isList ? "]" : "}") + end, keys, value, length: 0 });
  line.length += lines.length - start;
  return lines;
}

const typeOf = (value: unknown) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/** The keys that every event has, and that no agent wrote. */
const isEnvelope = ({ keys }: Line, root: unknown) => keys.length === 1 && isFields(root) && "t" in root;

/** The ways in which a line may show a fact, the surest first. */
function testsFor({ what, name, kind, path, value, form }: Sighting, root: unknown): ((line: Line) => boolean)[] {
  const hasText = (test: (text: string) => boolean) => (line: Line) =>
    typeof line.value === "string" && test(line.value);
  if (textAt(root, "type") === "observation") {
    // An observation is one fact, or a list in which each name or entry is one.
    const parts = [kind, path, value].filter((part) => part !== undefined);
    const isEntry = (values: unknown[]) =>
      parts.every((part) => values.includes(part)) &&
      values.every((each) => [...parts, what, form.value].includes(each));
    const isItem = (test: (line: Line) => boolean) => (line: Line) => line.keys.join() === "value,[]" && test(line);
    return [
      isItem((line) => isFields(line.value) && isEntry(Object.values(line.value))),
      isItem(hasText((text) => text === name || `/${text}` === name)),
      ({ keys }) => keys.join() === "value",
    ];
  }
  if (path !== undefined) {
    // A path starts at the record, which may lie anywhere inside the event.
    const steps = path.match(/\[\]|[^.[]+/g) ?? [];
    const isAtPath = (line: Line) =>
      !isEnvelope(line, root) &&
      line.keys.length >= steps.length &&
      steps.every((step, at) => step === "‹key›" || step === line.keys.at(at - steps.length));
    const fits = (line: Line) => (value === undefined ? typeOf(line.value) === form.type : line.value === value);
    return [(line) => isAtPath(line) && fits(line), isAtPath];
  }
  if (value !== undefined) {
    const isValue = hasText((text) => text === value || `/${text}` === value);
    return [isValue, hasText((text) => text.includes(value.replace(/>$/, "")))];
  }
  // A kind is named by its parts, as in `event_msg:user_message`, and some by more words after them.
  const [named = ""] = name.split(" ");
  const isLastPart = hasText((text) => text === named || [":", "/"].some((joint) => named.endsWith(joint + text)));
  return [(line) => !isEnvelope(line, root) && isLastPart(line)];
}

/** The outermost line that passes the surest test. Where none does, the record as a whole is the evidence. */
function lineShowing(lines: readonly Line[], sighting: Sighting): number {
  for (const test of testsFor(sighting, lines[0]?.value)) {
    const [found] = lines.filter((line) => line.length > 0 && test(line)).sort((a, b) => a.keys.length - b.keys.length);
    if (found) return lines.indexOf(found);
  }
  return 0;
}

/** Where another record has a fact that this one lacks. */
export interface Lacking {
  record: unknown;
  sighting: Sighting;
}

/** The line after which it would be: the nearest one before it that this record has too, and only once. */
function lineNear(lines: readonly Line[], { record, sighting }: Lacking): number {
  const placeOf = ({ keys, value, length }: Line) =>
    JSON.stringify([keys, keys.at(-1) === "[]" && value, length === 0]);
  const places = groupBy([...lines.keys()], (at) => placeOf(lines[at] as Line));
  const theirs = linesOf(record);
  const before = theirs
    .slice(0, lineShowing(theirs, sighting))
    .findLast((line) => places.get(placeOf(line))?.length === 1);
  return (before && places.get(placeOf(before))?.[0]) ?? 0;
}

export function recordJson(record: unknown, sightings: readonly Sighting[] = [], lacking?: Lacking): HTMLElement {
  const lines = linesOf(record);
  const marked = new Set(sightings.map((each) => lineShowing(lines, each)));
  const near = lacking ? lineNear(lines, lacking) : -1;
  const textOf = (from: number, length: number) =>
    lines
      .slice(from, from + length)
      .map(({ text }) => `${text}\n`)
      .join("");

  function draw(from: number, to: number): Child[] {
    const parts: Child[] = [];
    let at = from;
    while (at < Math.min(to, lines.length)) {
      const length = marked.has(at) ? (lines[at]?.length ?? 1) : 1;
      const text = textOf(at, length);
      parts.push(
        marked.has(at) ? h("mark", { class: "shows" }, text) : at === near ? h("span", { class: "near" }, text) : text,
      );
      at += length;
    }
    if (at >= lines.length) return parts;
    const more: HTMLElement = h(
      "button",
      { click: () => more.replaceWith(h("span", {}, draw(at, Infinity))) },
      `Show the other ${lines.length - at} lines`,
    );
    return [parts, more];
  }
  return h("pre", { class: "scroll", tabindex: 0 }, draw(0, Math.max(near, ...marked, 0) + LINES_AT_ONCE));
}

export const recordCard = (caption: Child, json: HTMLElement): HTMLElement =>
  h("figure", { class: "card record" }, h("figcaption", {}, caption), json);

/** An event's line, which opens to show it whole. */
export function recordFold(at: number, opened: Opened, summary: HTMLElement, draw: () => HTMLElement): HTMLElement {
  const fold = h("details", { open: opened.has(at) }, summary, opened.has(at) && draw());
  fold.addEventListener("toggle", () => {
    if (fold.open && !fold.querySelector("pre")) fold.append(draw());
    if (fold.open !== opened.has(at)) opened.set(at, fold.open);
  });
  return fold;
}
