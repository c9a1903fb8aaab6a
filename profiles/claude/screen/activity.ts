import type { Activity } from "../../reading.schema.js";
import { cellStyle, type Frame, findRow, lineAt, type Region } from "./frame.js";

/** Only a spinner in the title means anything: under tmux, 2.1.285 keeps the idle `✳` there while it works. */
const BUSY_TITLE = /^[\u2801-\u28ff◐-◓] /;
const SPINNER = /^[·✢✳✶✻✽*] (?:[^…]+…(?: \(.*)?$|.* Retrying in \d)/;
/** With reduced motion the spinner is the bullet that also opens a reply. */
const STILL_SPINNER = /^[●⏺] [^…]+…(?: \(.*)?$/;
const TURN_SUMMARY = /^✻ \S+ for \d+[hms]/;
const BANNER_FOOT = /^(?:╰─| [▘▝]{2} )/;
/** These start no turn, so the entry before their echo still speaks. */
const PANEL_COMMAND = /^❯ \/(?:status|model|usage|resume|config|help)$/;
const MODE_ROW = /^ {2}(?:[⏸⏵]|\? for shortcuts|esc to interrupt)/i;
const HELD_DIALOG =
  /^ {2}(?:Waiting for (?:permission|your)[^…]*…$|Send or clear your message|You can answer in a moment)/;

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
  if (modeRow.includes("? for shortcuts")) return "idle";
  // This hint follows the place of "esc to interrupt", so that one was neither cut off nor hidden.
  if (!drafted && modeRow === footer[0] && modeRow.includes("← for")) return "idle";
  return above;
}

/** What the title and the last entry of the history, which ends above row `end`, say by themselves. */
export function activityAbove(frame: Frame, end: number): Activity {
  if (BUSY_TITLE.test(frame.title ?? "")) return "working";
  for (let y = end - 1; y >= 0; y--) {
    const line = lineAt(frame, y);
    if (BANNER_FOOT.test(line)) return "idle";
    if (line === "" || line.startsWith(" ") || PANEL_COMMAND.test(line)) continue;
    if (TURN_SUMMARY.test(line)) return "idle";
    return SPINNER.test(line) || isStillSpinner(frame, y) ? "working" : "unknown";
  }
  return "unknown";
}

/** A reply's bullet has a colour that its text has not. */
function isStillSpinner(frame: Frame, y: number): boolean {
  const bullet = cellStyle(frame, y, 0).fg;
  return bullet !== null && bullet === cellStyle(frame, y, 2).fg && STILL_SPINNER.test(lineAt(frame, y));
}

/** The row above the composer that announces a dialog which opens once the draft is gone, or -1. */
export function heldDialogNotice(frame: Frame, box: Region): number {
  return findRow(frame, { ...box, start: box.start - 4, end: box.start }, (line) => HELD_DIALOG.test(line));
}
