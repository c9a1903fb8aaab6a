import { type Capture, parseScreen, type Screen, styleAt } from "../../screen/screen.js";
import { PLAIN, type Style } from "../../screen/style.js";

/** A screen with its rows trimmed on the right, and without the blank rows at its foot. */
export interface Frame extends Screen {
  readonly lines: readonly string[];
}

/** The rows from `start` to just before `end`, in a pane that is `width` columns wide. */
export interface Region {
  readonly start: number;
  readonly end: number;
  readonly width: number;
}

export function toFrame(capture: Capture): Frame {
  const { rows, styled, title, cursor, cols } = parseScreen(capture);
  const lines = rows.map((row) => row.text.trimEnd());
  while (lines.at(-1) === "") lines.pop();
  return { rows, styled, title, cursor, cols, lines };
}

export function lineAt(frame: Frame, y: number): string {
  return frame.lines[y] ?? "";
}

export function cellStyle(frame: Frame, y: number, x: number): Style {
  const row = frame.rows[y];
  return row ? styleAt(row, x) : PLAIN;
}

/** The column of a row's first character, or -1 for a blank row. */
export function indentOf(line: string): number {
  return line.search(/\S/);
}

/**
 * A rule from the left edge, which may carry a session's name or a scroll count. Claude Code indents all
 * that the model or a tool prints, so only its own chrome can put one there.
 */
export function isRule(line: string): boolean {
  return line.startsWith("───") && line.endsWith("─");
}

/** The first row in the region that passes the test, or -1. */
export function findRow(frame: Frame, region: Region, test: (line: string) => boolean): number {
  for (let y = region.start; y < region.end; y++) if (test(lineAt(frame, y))) return y;
  return -1;
}
