import type { Activity } from "../../reading.schema.js";
import { cellStyle, type Frame, lineAt } from "../../screen/frame.js";
import type { Spinner } from "../../screen/spinner.js";
import { findRow, type Region } from "./frame.js";

/** A spinner in the title shows a running turn, but its absence shows nothing: under tmux, 2.1.285 keeps the idle `✳` there while it works. */
const BUSY_TITLE = /^[\u2801-\u28ff◐-◓] /;
const SPINNER = /^[·✢✳✶✻✽*] (?:[^…]+…(?: \(.*)?$|.* Retrying in \d)/;
/** With reduced motion the spinner is the bullet that also opens a reply. */
const STILL_SPINNER = /^[●⏺] [^…]+…(?: \(.*)?$/;
/** Without colours, only its timer tells that spinner from a reply. */
const TIMED_SPINNER = /^[●⏺] [^…]+… \((?:\d+[hms] ?){1,3}(?:\)$| · )/;
/** A turn's summary, the row in its place while background work goes on, or a recap, which only an idle agent writes. */
const TURN_OVER = /^(?:✻ (?:\S+ for \d+[hms]|Waiting for \d+ [^…]* to finish)|※ [Rr]ecap:)/;
const BANNER_FOOT = /^(?:╰─| [▘▝]{2} )/;
const LOCAL_COMMANDS = [
  "add-dir|agents|color|config|context|copy|cost|diff|effort|export|fast|help|hooks|ide|mcp|memory|model|permissions",
  "plugin|rate-limit-options|release-notes|reload-plugins|rename|resume|sandbox|skills|stats|status|tasks|theme|usage|vim",
].join("|");
/** These commands and notices start no turn, so the entry above them decides the activity. */
const NO_TURN = new RegExp(
  `^(?:❯ /(?:${LOCAL_COMMANDS})(?: |$)|▎ |[●⏺∷] (?:Usage limit reached · |Automatic continue cancelled · ))`,
);
/** Drawn over the last row of a history whose end is out of view. */
const JUMP_TO_BOTTOM = /Jump to bottom|\d new messages?(?: \(| ↓|: )/;
const HINT_ROWS = 4;
const QUEUED_HINT = /^❯\sPress up to (?:edit|select a) queued/i;
const MODE_ROW = /^ {2}(?:[⏸⏵]|\? for shortcuts|esc to interrupt)/i;
const HELD_DIALOG =
  /^ {2}(?:Waiting for (?:permission|your)[^…]*…$|Send or clear your message|You can answer in a moment)/;

export const SPINNERS: Spinner[] = [
  { place: "row", pattern: SPINNER, glyphs: "·✢*✶✻✽" },
  { place: "title", pattern: BUSY_TITLE, glyphs: "⠂⠐" },
  { place: "title", pattern: BUSY_TITLE, glyphs: "◐◑" },
];

/** Whether a turn runs, from the composer's prompt, its footer, the title and the end of the history. */
export function composerActivity(frame: Frame, box: Region, footer: readonly string[], drafted: boolean): Activity {
  const modeRow = footer.findLast((line) => MODE_ROW.test(line)) ?? "";
  const above = activityAbove(frame, box.start - 1);
  if (above === "working" || /esc to inte/i.test(modeRow)) return "working";
  // The prompt is muted for as long as a turn runs. It is the one sign left when text streams under a draft,
  // or under a custom status line, which hides the hints. A coloured rule shows that colours are on at all.
  if (lineAt(frame, box.start).startsWith("❯") && cellStyle(frame, box.start - 1, 0).fg !== null) {
    const prompt = cellStyle(frame, box.start, 0);
    return prompt.fg !== null || prompt.dim ? "working" : "idle";
  }
  if (QUEUED_HINT.test(lineAt(frame, box.start))) return "working";
  if (modeRow.includes("? for shortcuts")) return "idle";
  // This hint is drawn after "esc to interrupt". If it shows, the other was not cut off or hidden: it is absent.
  if (!drafted && modeRow === footer[0] && modeRow.includes("← for")) return "idle";
  return TIMED_SPINNER.test(lineAt(frame, entryAbove(frame, box.start - 1))) ? "working" : above;
}

/** The activity from the title and the last history entry above row `end`, without the composer. */
export function activityAbove(frame: Frame, end: number): Activity {
  if (BUSY_TITLE.test(frame.title ?? "")) return "working";
  if (isScrolledBack(frame, end)) return "unknown";
  const y = entryAbove(frame, end);
  const line = lineAt(frame, y);
  if (BANNER_FOOT.test(line) || TURN_OVER.test(line)) return "idle";
  return SPINNER.test(line) || isStillSpinner(frame, y) ? "working" : "unknown";
}

/** The first row of the last history entry above row `end` that may belong to a turn, or -1. */
export function entryAbove(frame: Frame, end: number, skip = (_line: string) => false): number {
  return frame.lines.findLastIndex(
    (line, y) => y < end && (BANNER_FOOT.test(line) || (/^\S/.test(line) && !NO_TURN.test(line) && !skip(line))),
  );
}

export const showsOnlyBanner = (frame: Frame, end: number): boolean =>
  BANNER_FOOT.test(frame.lines.slice(0, end).findLast((line) => BANNER_FOOT.test(line) || /^\S/.test(line)) ?? "");

export function isScrolledBack(frame: Frame, end: number): boolean {
  const rows = frame.lines.slice(0, Math.max(0, end)).filter((line) => line !== "");
  return rows.slice(-HINT_ROWS).some((line) => JUMP_TO_BOTTOM.test(line));
}

/** A spinner's bullet has the colour of its text. A reply's bullet does not. */
function isStillSpinner(frame: Frame, y: number): boolean {
  const bullet = cellStyle(frame, y, 0).fg;
  return bullet !== null && bullet === cellStyle(frame, y, 2).fg && STILL_SPINNER.test(lineAt(frame, y));
}

/** The row above the composer that announces a dialog which opens once the draft is gone, or -1. */
export function heldDialogNotice(frame: Frame, box: Region): number {
  return findRow(frame, { ...box, start: box.start - 4, end: box.start }, (line) => HELD_DIALOG.test(line));
}
