import { eastAsianWidth } from "get-east-asian-width";
import type { Layout, Rule } from "./rules.js";

const SGR = /(\x1b\[[\d;:]*m)/;
/** Stands for the line break after a full row while the rules search, since only there can a token go on. */
const WRAP = "\r";
const BREAK = /( *[│┃]? *[\n\r] *[│┃]? *)/;

/** A terminal wraps a name at the last column; an agent wraps it inside its own margins and borders. */
export const FRAME_LAYOUT: Layout = { gap: "(?: *[│┃]?[\\n\\r](?: *[│┃])? *)?", tokenGap: `${WRAP}?` };

/** Redacts the text of a frame. Every cell keeps its column and its style. */
export function redactFrame(ansi: string, cols: number, rules: readonly Rule[]): string {
  // Text is at the even positions and SGR sequences at the odd ones.
  const parts = ansi.split(SGR);
  const plain = parts
    .filter((_, index) => index % 2 === 0)
    .join("")
    .replace(/([^\n]*)(\n|$)/g, (whole, row: string, end) => (end && row.length >= cols ? row + WRAP : whole));
  let searched = plain;
  /** What takes the place of a code unit, by its position in `plain`. */
  const edits = new Map<number, string>();
  for (const { pattern, standIn } of rules) {
    searched = searched.replace(pattern, (found: string, start: number) => overlay(found, start, standIn, edits));
  }
  if (edits.size === 0) return ansi;
  let position = 0;
  const edited = (text: string) => text.replace(/./gs, (unit) => edits.get(position++) ?? unit);
  return parts.map((part, index) => (index % 2 === 0 ? edited(part) : part)).join("");
}

/** Lays the stand-in, cut or padded, over the cells of `found`. Returns as many code units, for later rules to search. */
function overlay(found: string, start: number, standIn: string, edits: Map<number, string>): string {
  let result = "";
  let column = 0;
  found.split(BREAK).forEach((piece, index) => {
    if (index % 2 === 1) result += piece;
    else {
      for (const character of piece) {
        const width = /\p{M}/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
        const cells = standIn.slice(column, column + width).padEnd(width, "_");
        edits.set(start + result.length, cells);
        if (character.length > 1) edits.set(start + result.length + 1, "");
        result += cells.padEnd(character.length, "_").slice(0, character.length);
        column += width;
      }
    }
  });
  return result;
}
