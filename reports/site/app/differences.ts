// What to mark: where one run shows a fact, and where two runs differ.
import { plainText } from "../../../profiles/screen/screen.js";
import { describeEvent } from "../../event-lines.js";
import { type OpenRun, type Sighting, TITLE_ROW } from "../scripts.js";
import { counterpart, sameStep } from "./moment.js";

const byFact = new WeakMap<OpenRun, Map<string, Sighting[]>>();

/** A sighting that depends on timing counts only if the run has no other. */
export function sightingsOf(run: OpenRun, fact: string): Sighting[] {
  const known = byFact.get(run) ?? new Map<string, Sighting[]>();
  if (!byFact.has(run)) {
    for (const each of run.sightings()) known.get(each.fact)?.push(each) ?? known.set(each.fact, [each]);
    byFact.set(run, known);
  }
  const all = known.get(fact) ?? [];
  return all.some(({ steady }) => steady) ? all.filter(({ steady }) => steady) : all;
}

const formOf = ({ form }: Sighting) => JSON.stringify(form);

/** The parts of their forms in which two sightings differ, with each value as JSON. */
export function formDifferences(one: Sighting, other: Sighting): [name: string, one: string, other: string][] {
  return Object.keys({ ...one.form, ...other.form }).flatMap((name) => {
    const [was = "none", now = "none"] = [one, other].map(({ form }) =>
      // People count a dialog's options from 1.
      JSON.stringify(name === "position" ? Number(form[name]) + 1 : form[name]),
    );
    return was === now ? [] : [[name, was, now]];
  });
}

/** Of one run's sightings, the one that is nearest to where another run has `given`. */
export function nearest(
  own: Sighting[],
  run: OpenRun,
  given: Sighting | undefined,
  from: OpenRun,
): Sighting | undefined {
  if (!given) return own[0];
  const like = counterpart(from.timeline, given.at, run.timeline) ?? sameStep(from.timeline, given.at, run.timeline);
  const event = run.timeline[like];
  const at = event?.type === "truth" ? event.frame : like;
  return own.toSorted((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at))[0];
}

export interface Contrast {
  /** In the left run and in the right. Undefined for a run that lacks the fact. */
  sightings: [Sighting | undefined, Sighting | undefined];
  /** False if both runs have it in the same forms, or neither has it. */
  differs: boolean;
}

/** The two sightings of a fact that show best how the runs differ: each in a form that the other run lacks, if it can be. */
export function contrast(fact: string, left: OpenRun, right: OpenRun): Contrast {
  const [inLeft, inRight] = [sightingsOf(left, fact), sightingsOf(right, fact)];
  const onlyIn = (own: Sighting[], other: Sighting[]) => {
    const forms = new Set(other.map(formOf));
    return own.find((each) => !forms.has(formOf(each)));
  };
  const [a, b] = [onlyIn(inLeft, inRight), onlyIn(inRight, inLeft)];
  return {
    sightings: [a ?? nearest(inLeft, left, b, right), b ?? nearest(inRight, right, a, left)],
    differs: Boolean(a ?? b),
  };
}

/** The rows of one frame, and its title, that the other frame does not have anywhere. */
export function differingRows(own: OpenRun, frame: number, other: OpenRun, otherFrame: number): number[] {
  const theirs = other.maskedAt(otherFrame);
  const texts = new Set([...theirs].flatMap(([y, text]) => (y === TITLE_ROW ? [] : text)));
  const differs = ([y, text]: [number, string]) => (y === TITLE_ROW ? text !== theirs.get(y) : !texts.has(text));
  return [...own.maskedAt(frame)].filter(differs).map(([y]) => y);
}

/** The masked text of each event of a child that shows no fact, such as a line of plain text or an exit. */
function plainLines(run: OpenRun): Map<number, string> {
  const withFacts = new Set(run.sightings().map(({ at }) => at));
  return new Map(
    run.timeline.flatMap((event, at) => {
      const isAgents = event.type === "child.exit" || (event.type === "child.line" && event.pipe !== "stdin");
      return isAgents && !withFacts.has(at) ? [[at, run.mask(describeEvent(event))]] : [];
    }),
  );
}

/**
 * The lines on pipes that the other run has nothing like, by position. A record differs by its kind, its fields, their
 * types and their listed values, and comes with those that the other run lacks. Any other line differs by its text.
 */
export function differingLines(own: OpenRun, other: OpenRun): Map<number, Sighting[]> {
  if (!own.timeline.some((event) => "child" in event)) return new Map();
  const texts = new Set(plainLines(other).values());
  const lines = new Map(
    [...plainLines(own)].flatMap(([at, text]) => (texts.has(text) ? [] : [[at, [] as Sighting[]]])),
  );
  const forms = new Set(other.sightings().map((each) => each.fact + formOf(each)));
  for (const each of own.sightings()) {
    if (!each.steady || own.timeline[each.at]?.type !== "child.line" || forms.has(each.fact + formOf(each))) continue;
    lines.set(each.at, [...(lines.get(each.at) ?? []), each]);
  }
  return lines;
}

const spaced = (text: string) => text.replace(/\s+/g, " ").trim();
/** An option's label, without the pointer and the number before it. */
const labelOf = (row: string) => row.replace(/^\W*(\d+\. )?/, "");

/** The rows of its frame that draw a fact. None for a fact about the whole frame, such as its layout. */
export function rowsShowing({ timeline }: OpenRun, { area, what, value = "", example, at, row }: Sighting): number[] {
  const frame = timeline[at];
  if (frame?.type !== "frame") return [];
  if (area === "title") return [TITLE_ROW];
  if (what === "row" && row !== undefined) return [row];
  const text = spaced(example ?? value);
  const rows = plainText(frame.ansi).split("\n").map(spaced);
  const where = (test: (row: string) => boolean) => rows.flatMap((each, y) => (text && each && test(each) ? y : []));
  if (what === "paragraph") return where((each) => text.includes(each)).filter((y) => y >= (row ?? 0));
  // A short option such as "No" is also a part of other rows, and a long one is wrapped.
  const tests = [
    (each: string) => labelOf(each) === text,
    (each: string) => labelOf(each).startsWith(text),
    (each: string) => each.includes(text),
    (each: string) => labelOf(each).length > text.length / 3 && text.includes(labelOf(each)),
  ];
  return tests.map(where).find((found) => found.length > 0) ?? [];
}
