// A screen that has been through an editor, a log or a Markdown file may be indented, or have tabs for its spaces.
// The readers go by columns, so they are given the layout back.
import type { ScreenReading } from "../reading.schema.js";
import { cellsOf } from "./cells.js";
import { blankReading } from "./reading.js";
import { type Capture, plainText } from "./screen.js";

type Read = (capture: Capture) => ScreenReading;

const SGR = /\x1b\[[0-;]*m/.source;
/** Both agents indent most rows by two spaces. If none is left, a tab stands for two. */
const TWO_SPACES = new RegExp(`^\\t*(?:${SGR})* {2}`, "m");
/** A dialog that fills the screen indents all its rows, by up to this much. */
const DIALOG_INDENT = 3;
/** Both agents start their rules and prompts in the first column. */
const AT_MARGIN = /^(?:───|▔▔▔|› )/m;
const UNINDENTED_ROW = new RegExp(`^(?:${SGR})*[^\\s\\x1b]`, "m");

/** Ten on each row of the tallest pane. Each is widened to many cells, so more could take gigabytes. */
const MOST_TABS = 100_000;

/** Reads a capture as it was drawn. Nothing says how wide a tab is, so the usual widths must not disagree. */
export function readAsDrawn(capture: Capture, read: Read): ScreenReading {
  if (!capture.ansi.includes("\t")) return readUnindented(capture, read);
  const { ansi } = capture;
  if (ansi.split("\t", MOST_TABS + 2).length > MOST_TABS + 1) return blankReading();
  const expanded = TWO_SPACES.test(ansi) ? [expandTabs(ansi, 8), expandTabs(ansi, 4)] : [ansi.replaceAll("\t", "  ")];
  const known = expanded
    .map((each) => readUnindented({ ...capture, ansi: each }, read))
    .filter(({ surface }) => surface !== "unknown");
  // A composer is what remains when the wrong width has hidden a popup.
  const [best, other = best] = known.some(isDialog) ? known.filter(isDialog) : known;
  if (!best || best.surface !== other?.surface) return blankReading();
  return best.activity === other.activity ? best : { ...best, activity: "unknown" };
}

const isDialog = ({ surface }: ScreenReading) => surface !== "composer";

function expandTabs(ansi: string, width: number): string {
  let column = 0;
  return ansi.replace(/([^\t\n]*)([\t\n]|$)/g, (whole, text: string, end: string) => {
    const at = column + cellsOf(plainText(text));
    column = end === "\t" ? at + width - (at % width) : 0;
    return end === "\t" ? text + " ".repeat(column - at) : whole;
  });
}

function readUnindented(capture: Capture, read: Read): ScreenReading {
  if (UNINDENTED_ROW.test(capture.ansi)) return read(capture);
  const indents = plainText(capture.ansi).match(/^ *(?=\S)/gm) ?? [];
  const common = indents.reduce((least, { length }) => Math.min(least, length), indents[0]?.length ?? 0);
  if (common === 0) return read(capture);
  const whole = unindent(capture, common);
  const partial = Array.from({ length: DIALOG_INDENT }, (_, less) => common - 1 - less).filter((indent) => indent > 0);
  const candidates = [
    ...(AT_MARGIN.test(plainText(whole.ansi)) ? [whole, capture] : [capture, whole]),
    ...partial.map((indent) => unindent(capture, indent)),
  ];
  return candidates.map(read).find(({ surface }) => surface !== "unknown") ?? blankReading();
}

function unindent(capture: Capture, indent: number): Capture {
  const lead = new RegExp(`^(?:(?:${SGR})* ){1,${indent}}`, "gm");
  return { ...capture, ansi: capture.ansi.replace(lead, (found) => found.replaceAll(" ", "")) };
}
