// Finds the frames and titles on which a pattern fires. Only the rows that hold its plain text are tried.
import { groupBy } from "../../../../reports/wording.js";
import type { FramesFile } from "../../facts/frames.js";
import { type Alternative, compile } from "./patterns.js";

export interface Firing {
  /** The rows and titles that match. For a pattern across rows, one row of each match. */
  rows: Set<number>;
  frames: Set<number>;
}

/** Null if the pattern is too vague to be about a screen, or RE2 refuses it. */
export type Search = (alternative: Alternative, evenIfVague: boolean) => Firing | null;

/** How many rows a pattern across rows may reach beyond those with its plain text. */
const MARGIN = 3;
/** A numbered option, such as `\d+\.\s`, is the one thing without words or glyphs that is typical of these screens. */
const NUMBERED = /(\\d|\[[01]-9\])[)+]*\\\./;

const squashed = (text: string) => text.toLowerCase().replace(/[^\S\n]+/g, "");

export function searchIn({ rows, frames }: FramesFile): Search {
  const all = `${squashed(rows.join("\n"))}\n`;
  const plain = all.split("\n");
  const rowAt = new Uint32Array(all.length);
  for (let row = 0, at = 0; at < all.length; row++) {
    const end = all.indexOf("\n", at) + 1;
    rowAt.fill(row, at, end);
    at = end;
  }
  const ids = [...rows.keys()];
  const framesByRow: number[][] = rows.map(() => []);
  frames.forEach((own, frame) => {
    for (const row of own) framesByRow[row]?.push(frame);
  });
  const glyphs = [...new Set(all.match(/[^\0-\x7f]/gu))];
  const numbered = ids.filter((row) => /^\W*\d\./.test(plain[row] as string));
  const known = new Map<string, number[]>();
  const rowsWith = (text: string) => {
    const found = known.get(text) ?? [];
    // One search of all rows together is many times quicker than one of each.
    for (let at = known.has(text) ? -1 : all.indexOf(text); at >= 0; at = all.indexOf(text, all.indexOf("\n", at)))
      found.push(rowAt[at] as number);
    known.set(text, found);
    return found;
  };
  const framesWith = (some: Iterable<number>) => {
    const found = new Set<number>();
    for (const row of some) for (const frame of framesByRow[row] ?? []) found.add(frame);
    return found;
  };

  /** For each thing that a match must contain, the rows that have it. */
  function candidatesOf(alternative: Alternative, evenIfVague: boolean): number[][] | null {
    const runs = alternative.runs.map(squashed).filter((run) => /\p{L}{3}/u.test(run));
    // A text with no spaces is looked for with a space allowed after each letter.
    const letters = squashed(alternative.runs.join(""));
    if (alternative.runs.length > 10 && alternative.runs.every(({ length }) => length === 1)) runs.push(letters);
    const needed = runs.sort((a, b) => b.length - a.length).slice(0, alternative.spansRows ? 3 : 1);
    const isEveryday = /^[^\p{L}]*[a-z]{0,11}[^\p{L}]*$/u.test(alternative.runs.join(" ")) && !alternative.glyphs;
    if (needed.length > 0 && isEveryday && !evenIfVague) return null;
    if (needed.length > 0) return needed.map(rowsWith);
    const isGlyph = alternative.glyphs && compile(alternative.glyphs);
    const wanted = isGlyph && glyphs.filter(isGlyph);
    if (wanted) return [[...new Set(wanted.flatMap(rowsWith))]];
    if (NUMBERED.test(alternative.source)) return [numbered];
    return evenIfVague && !alternative.spansRows ? [ids] : null;
  }

  function search(alternative: Alternative, evenIfVague: boolean): Firing | null {
    const candidates = candidatesOf(alternative, evenIfVague);
    if (candidates?.some(({ length }) => length === 0)) return { rows: new Set(), frames: new Set() };
    const test = candidates && compile(alternative.source);
    if (!test) return null;
    const [first = [], ...others] = candidates;
    if (!alternative.spansRows) {
      // Tools trim their rows, or keep the spaces that the stored rows have lost.
      const hasEdge = /[$^]|( |\]|\]\)\+)$/.test(alternative.source);
      const fires = (row = "") => test(row) || (hasEdge && (test(row.trim()) || test(`${row} `)));
      const found = first.filter((row) => fires(rows[row]));
      return { rows: new Set(found), frames: framesWith(found) };
    }
    const [anchors, required] = [new Set(candidates.flat()), others.map(framesWith)];
    const partOf = (frame: number) => {
      const own = frames[frame] ?? [];
      const [top, bottom] = [own.findIndex((row) => anchors.has(row)), own.findLastIndex((row) => anchors.has(row))];
      return own.slice(Math.max(0, top - MARGIN), bottom + MARGIN + 1);
    };
    const possible = [...framesWith(first)].filter((frame) => required.every((some) => some.has(frame)));
    const found = [...groupBy(possible, (frame) => partOf(frame).join()).values()].filter(([frame = 0]) =>
      test(
        `${partOf(frame)
          .map((row) => rows[row])
          .join("\n")}\n`,
      ),
    );
    const shown = new Set(found.flatMap(([frame = 0]) => partOf(frame)));
    return { rows: new Set(first.filter((row) => shown.has(row))), frames: new Set(found.flat()) };
  }

  return search;
}
