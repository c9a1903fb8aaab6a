import { parseScreen } from "../profiles/screen/screen.js";
import { type Colour, PLAIN, type Style } from "../profiles/screen/style.js";
import { printable } from "./printable.js";

const ATTRIBUTES = { bold: 1, dim: 2, italic: 3, underline: 4, inverse: 7, strike: 9 } as const;

/**
 * A recorded frame's rows, safe to print. The styles are written anew from what was parsed, so no sequence of the
 * recording's own reaches the terminal, and each row ends unstyled.
 */
export function frameRows(ansi: string, styled: boolean): string[] {
  return parseScreen({ ansi }).rows.map(({ text, spans }) => {
    if (!styled) return printable(text.trimEnd());
    const runs = spans.map(({ start, style }, index) => {
      const run = printable(text.slice(start, spans[index + 1]?.start));
      return run === "" ? "" : sgr(style) + run;
    });
    return runs.join("") + sgr(PLAIN);
  });
}

function sgr(style: Style): string {
  const attributes = Object.entries(ATTRIBUTES).flatMap(([name, code]) => (style[name as keyof Style] ? code : []));
  return `\x1b[${[0, ...attributes, ...colour(style.fg, 38), ...colour(style.bg, 48)].join(";")}m`;
}

function colour(value: Colour, code: number): number[] {
  if (value === null) return [];
  if (typeof value === "number") return [code, 5, value];
  return [code, 2, ...[1, 3, 5].map((at) => Number.parseInt(value.slice(at, at + 2), 16))];
}
