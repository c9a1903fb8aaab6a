import type { ScreenReading, Surface } from "../../reading.schema.js";
import { blankReading } from "../../screen/reading.js";
import { activityAbove } from "./activity.js";
import { readApproval } from "./approval.js";
import { type Frame, findRow, isRule, lineAt, type Region } from "./frame.js";
import { readModels } from "./models.js";
import { findEntries } from "./options.js";
import { CHAT, readQuestion } from "./question.js";
import { readStatus } from "./status.js";

/** Dialogs that are known by their first row. */
const VIEWS: readonly [RegExp, Surface, string][] = [
  [/^Select model/, "menu", "model-picker"],
  [/^Search prompts/, "menu", "history-search"],
  [/^Resume [Ss]ession/, "menu", "resume"],
  [/^Rewind/, "menu", "rewind"],
  [/^Showing detailed transcript/, "panel", "transcript"],
  [/^(?:Settings:? +)?Status +Config/, "panel", "settings"],
  [/^(?:Accessing workspace|Trust this folder|Do you trust the files)/, "startup", "trust"],
  [/^Detected a custom API key/, "startup", "api-key"],
  [/^WARNING: Claude Code running in Bypass/, "startup", "bypass-permissions"],
  [/^(?:\d+ n|N)ew MCP servers? found/, "startup", "mcp-servers"],
  [/^Allow external CLAUDE\.md/, "startup", "external-imports"],
];
const WELCOME = /^ ?Welcome to Claude Code\b/;
const LEAVE_HINT = /\besc to (?:cancel|close|exit|go back)/i;
/** Before 2.1.339 a question's hints and its review page start at the left edge, where a shell's prompt would. */
const EDGE_ROW = /^(?:❯ +(?:\d\. |Submit|Next)|Enter to|Esc to|.*\bcancel$)/;

/** Whatever has taken the composer's place. */
export function readDialog(frame: Frame): ScreenReading {
  const dialog = findDialog(frame);
  const foot = lineAt(frame, dialog.end - 1);
  if (!foot.startsWith(" ") && !EDGE_ROW.test(foot)) return blankReading();
  const bordered = dialog.start > 0;
  const title = lineAt(
    frame,
    findRow(frame, dialog, (line) => line !== ""),
  ).trimStart();
  const known = VIEWS.find(([pattern]) => pattern.test(title));
  if (bordered && known) return readView(frame, dialog, known[1], known[2]);
  if (findRow(frame, dialog, (line) => WELCOME.test(line)) !== -1) {
    return { ...blankReading(), surface: "startup", view: "onboarding" };
  }

  const hinted = LEAVE_HINT.test(
    frame.lines
      .slice(Math.max(dialog.start, dialog.end - 3), dialog.end)
      .join(" ")
      .replace(/ +/g, " "),
  );
  const entries = findEntries(frame, dialog);
  const question = bordered || hinted ? readQuestion(frame, dialog, entries) : null;
  if (question) return { ...blankReading(), surface: "question", activity: "working", question };
  const approval = readApproval(frame, dialog, entries);
  if (
    approval &&
    (bordered || hinted || approval.kind === "plan") &&
    (approval.kind !== "other" || asksPermission(frame, dialog))
  ) {
    // A frame taken while the list is being drawn lacks the way to decline, and would read as another dialog.
    const whole = hinted || approval.options.some(({ label }) => label.length > 1 && !/^Ye(?:s|$)/.test(label));
    return { ...blankReading(), surface: "approval", activity: "working", approval: whole ? approval : null };
  }
  const status = hinted ? readStatus(frame, dialog) : null;
  if (status) return { ...blankReading(), surface: "panel", view: "status", status };
  if (!bordered || !hinted) return blankReading();
  return { ...blankReading(), surface: findRow(frame, dialog, (line) => /^ *❯ /.test(line)) === -1 ? "panel" : "menu" };
}

function asksPermission(frame: Frame, dialog: Region): boolean {
  return (
    findRow(frame, dialog, (line) => /^ {1,4}(?:Do you want to|Would you like to|Claude wants to) /.test(line)) !== -1
  );
}

function readView(frame: Frame, dialog: Region, surface: Surface, view: string): ScreenReading {
  const reading = { ...blankReading(), surface, view };
  if (surface === "startup") return reading;
  reading.activity = activityAbove(frame, dialog.start - 1);
  if (view === "model-picker") reading.models = readModels(frame, dialog, findEntries(frame, dialog));
  if (view === "settings") {
    reading.status = readStatus(frame, dialog);
    if (reading.status) reading.view = "status";
    else if (findRow(frame, dialog, (line) => /^ *(?:Total duration|Current session)/.test(line)) !== -1)
      reading.view = "usage";
  }
  return reading;
}

/** The rows under the last border, or all of them when the border has scrolled away. */
function findDialog(frame: Frame): Region {
  let end = frame.lines.length;
  // A named session keeps its rule under some dialogs.
  if (isRule(lineAt(frame, end - 1))) end--;
  while (end > 0 && lineAt(frame, end - 1) === "") end--;
  for (let y = end - 1; y >= 0; y--) {
    const line = lineAt(frame, y);
    if (isSheetEdge(line) || (isRule(line) && !dividesDialog(lineAt(frame, y + 1)))) {
      return { start: y + 1, end, width: frame.cols ?? line.length };
    }
  }
  return { start: 0, end, width: frame.cols ?? frame.lines.reduce((width, line) => Math.max(width, line.length), 0) };
}

/** Whether a rule above this row lies inside a dialog: before a question's last entry, or after a plan. */
function dividesDialog(line: string): boolean {
  return line.endsWith(CHAT) || /^ (?:Claude has written up a plan|Would you like to proceed)/.test(line);
}

/** The top of a fullscreen sheet. A notice drawn over it may leave only its last cell. */
function isSheetEdge(line: string): boolean {
  return line.endsWith("▔") && !line.startsWith("  ");
}
