import type { Option, QuestionReading } from "../../reading.schema.js";
import { cellsOf } from "../../screen/cells.js";
import { cellStyle, type Frame, lineAt } from "../../screen/frame.js";
import { findRow, type Region } from "./frame.js";
import { type Entry, oneLine, readOption, selectedEntry } from "./options.js";
import { RIGHT_PADDING, withoutGutter } from "./reflow.js";

/** Before 2.1.339 the header is a row of boxes, `← ☒ One ☐ Two ✔ Submit →`. Later it is `Ask  One ✔  Two  Submit`. */
const BOXED_HEADER = /^(?:← {1,2}| )[☐☒] /;
const ASK_HEADER = /^ {2}Ask(?: ·| {2}|$)/;
const FREE_TEXT = /^Type something(?:\.| else)?$/;
/** Before 2.1.339 options may have previews, in a box on their right. Such a list has no built-in entry. */
const PREVIEW_TOP = / ┌─+┐$/;
const PREVIEW_ROW = /(?<! )(?: +[┌│├└]| {4,}Notes: ).*$/;
const PREVIEW_GAP = 4;
/** In plan mode, from 2.1.339. */
const PLANNING = /^ {2}Planning:(?: |$)/;
export const CHAT = "Chat about this";

interface Tab {
  column: number;
  answered: boolean;
}

export function readQuestion(frame: Frame, dialog: Region, entries: readonly Entry[]): QuestionReading | null {
  const first = entries[0];
  if (!first) return null;
  const top = dialog.start + (PLANNING.test(lineAt(frame, dialog.start)) ? planningRows(frame, dialog, first) : 0);
  const header = lineAt(frame, top);
  const headed = BOXED_HEADER.test(header) || ASK_HEADER.test(header);
  const previews = PREVIEW_TOP.test(lineAt(frame, first.start));
  const options = entries.map((entry) =>
    previews ? readBesidePreview(frame, entry, first) : readOption(frame, entry, dialog.width, true),
  );
  const review = isReview(frame, entries);
  // A dialog that is taller than the pane has lost its header.
  if (!headed && !review && !previews && !options.some(({ label }) => FREE_TEXT.test(label) || label === CHAT))
    return null;

  if (!previews) markBuiltIn(options, review);
  const tabs = headed ? readTabs(header) : [];
  const count = Math.max(1, tabs.length);
  const multiSelect = options[0]?.checked !== undefined;
  const rows = frame.lines.slice(top + (headed ? 1 : 0), first.start).map(withoutGutter);
  return {
    blocking: true,
    collapsed: false,
    text: review ? null : oneLine(rows, dialog.width - RIGHT_PADDING) || null,
    options,
    selected: selectedEntry(frame, entries),
    multiSelect,
    index: review ? count : currentTab(frame, top, tabs, options),
    count,
  };
}

/** The last page, which lists the answers. Before 2.1.339 it has no hints. */
export function isReview(frame: Frame, entries: readonly Entry[]): boolean {
  const labels = entries.map(({ start, column }) => lineAt(frame, start).slice(column));
  return labels.join() === "Submit answers,Cancel";
}

/** How many rows the plan's path takes, over the header. */
function planningRows(frame: Frame, dialog: Region, first: Entry): number {
  const header = findRow(frame, { ...dialog, end: first.start }, (line) => ASK_HEADER.test(line));
  return Math.max(0, header - dialog.start);
}

/** The list is a narrow column of labels alone. A label's text starts with the space after its number. */
function readBesidePreview(frame: Frame, entry: Entry, first: Entry): Option {
  const margin = entry.column - 1;
  const listWidth = cellsOf(lineAt(frame, first.start).replace(/┌─+┐$/, "")) - PREVIEW_GAP;
  const rows = frame.lines.slice(entry.start, entry.end).map((line) => line.replace(PREVIEW_ROW, "").slice(margin));
  return { label: oneLine(rows, listWidth - margin).trim(), description: null, key: entry.key };
}

/** The entry for free text comes last, or before the one for chat. Its label is whatever has been typed there. */
function markBuiltIn(options: Option[], review: boolean): void {
  const added = review || options.at(-1)?.label === CHAT ? 2 : 1;
  for (const option of options.slice(-added)) option.builtIn = true;
}

function readTabs(header: string): Tab[] {
  if (BOXED_HEADER.test(header)) {
    return [...header.matchAll(/[☐☒]/g)].map((box) => ({ column: box.index, answered: box[0] === "☒" }));
  }
  const names = [...header.matchAll(/\S+(?: \S+)*/g)].slice(1);
  if (names.at(-1)?.[0] === "Submit") names.pop();
  return names.map((name) => ({ column: name.index, answered: name[0].endsWith("✔") }));
}

/** The highlighted tab. Without styles, questions are taken to be answered in order; a tick answers one at once. */
function currentTab(frame: Frame, y: number, tabs: readonly Tab[], options: readonly Option[]): number {
  const highlighted = tabs.findIndex(({ column }) => {
    const style = cellStyle(frame, y, column);
    return style.inverse || style.bg !== null;
  });
  if (highlighted !== -1) return highlighted;
  const answered = tabs.filter((tab) => tab.answered).length;
  return Math.max(0, Math.min(tabs.length - 1, options.some(({ checked }) => checked) ? answered - 1 : answered));
}
