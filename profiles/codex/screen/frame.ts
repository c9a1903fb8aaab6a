import { type Capture, parseScreen, type Screen, styleAt } from "../../screen/screen.js";
import { PLAIN, type Style } from "../../screen/style.js";

/** A screen with what every reader needs of it. */
export interface Frame extends Screen {
  /** Each row's text, trimmed on the right, down to the last row that has any. */
  readonly lines: readonly string[];
  /** The first row of the viewport, which scrollback may precede. */
  readonly top: number;
}

/** Rows that stand where a blank one would: a list's scroll arrow, and the rules around a field in a dialog. */
const ORNAMENT = /^(?:[↑↓]| {2}─{8,})$/;
const SPARKLES = /[⠁⠂⠄⠈⠐⠠⡀⢀]/g;
const SPARKLE_ROW = /^[ ⠁⠂⠄⠈⠐⠠⡀⢀]+$/;
const SPARKLE_REACH = 6;

/** In true colour, single Braille dots drift over the blank cells of a fresh composer. */
function clearSparkles(lines: string[]): void {
  const bottom = lines.slice(-SPARKLE_REACH);
  if (!bottom.some((line) => SPARKLE_ROW.test(line) || /^›[^ ]/.test(line))) return;
  lines.splice(-bottom.length, bottom.length, ...bottom.map((line) => line.replace(SPARKLES, " ").trimEnd()));
}

export function frameOf(capture: Capture): Frame {
  const { rows, styled, title, cursor, cols } = parseScreen(capture);
  const lines = rows.map((row) => row.text.trimEnd()).map((line) => (ORNAMENT.test(line) ? "" : line));
  while (lines.at(-1) === "") lines.pop();
  clearSparkles(lines);
  return { rows, styled, title, cursor, cols, lines, top: Math.max(0, rows.length - (capture.rows ?? rows.length)) };
}

export function lineAt(frame: Frame, y: number): string {
  return frame.lines[y] ?? "";
}

export function styleIn(frame: Frame, y: number, x: number): Style {
  const row = frame.rows[y];
  return row ? styleAt(row, x) : PLAIN;
}

/** Whether a cell has an attribute, or may have: a plain capture rules nothing out. */
export function mayBe(frame: Frame, attribute: "dim" | "bold", y: number, x: number): boolean {
  return !frame.styled || styleIn(frame, y, x)[attribute];
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Codex indents all of a cell or dialog but its marker, so nothing that the model writes can start a row. */
export function atMargin(line: string): boolean {
  return line !== "" && !line.startsWith(" ");
}

export function isRule(line: string): boolean {
  return line.startsWith("─") && line.endsWith("───");
}

/** The nearest row above `y` with any text, or -1. */
export function filledAbove(frame: Frame, y: number): number {
  let at = y - 1;
  while (at >= 0 && lineAt(frame, at) === "") at--;
  return at;
}

/** The first row of the run of text that `y` is in. A blank row or a rule ends a run. */
export function paragraphStart(frame: Frame, y: number): number {
  let at = y;
  while (lineAt(frame, at - 1) !== "" && !isRule(lineAt(frame, at - 1))) at--;
  return at;
}

/** The last row strictly between two others that matches, or -1. */
export function rowBetween(frame: Frame, above: number, below: number, pattern: RegExp): number {
  for (let y = below - 1; y > above; y--) if (pattern.test(lineAt(frame, y))) return y;
  return -1;
}

/** The nearest row above `y` that starts at the margin, or -1. */
export function marginAbove(frame: Frame, y: number): number {
  let at = y - 1;
  while (at >= 0 && !atMargin(lineAt(frame, at))) at--;
  return at;
}
