import type { ModelsReading, Option, ScreenReading, StatusReading, Surface } from "../../reading.schema.js";
import { type Frame, indentOf, lineAt } from "../../screen/frame.js";
import { blankReading } from "../../screen/reading.js";
import { activityAbove, showsOnlyBanner } from "./activity.js";
import { readApproval } from "./approval.js";
import { findRow, isRule, type Region } from "./frame.js";
import { limitAbove } from "./limit.js";
import { type Entry, findEntries, selectedEntry } from "./options.js";
import { CHAT, isReview, readQuestion } from "./question.js";
import { readStartup } from "./startup.js";

const FIELD = /^ {1,3}([A-Za-z][^:]{0,40}):(?: +|$)/;
const OWN_FIELDS = ["Version", "Session ID", "cwd", "Setting sources"];
/** A panel that scrolls draws an arrow in its last columns. */
const SCROLL_ARROW = /\s[↑↓]$/;

/** The labelled rows of the Status tab, or null if the region shows another tab. */
function readStatus(frame: Frame, dialog: Region): StatusReading | null {
  const fields = new Map<string, string>();
  let label: string | null = null;
  let column = 0;
  let previous = "";
  for (const raw of frame.lines.slice(dialog.start, dialog.end)) {
    const line = SCROLL_ARROW.test(raw.slice(-2)) ? raw.slice(0, -1).trimEnd() : raw;
    if (line.trimStart().startsWith("System diagnostics")) break;
    const match = FIELD.exec(line);
    if (match) {
      label = match[1] ?? "";
      column = match[0].length;
      fields.set(label, line.slice(column));
    } else if (label !== null && indentOf(line) > 3) {
      // A path or an id has no space to wrap at, so it is cut where the row ends.
      const cut = previous.length >= dialog.width - 3 && !previous.includes(" ", column);
      const start = fields.get(label) ?? "";
      fields.set(label, `${start}${cut || start === "" ? "" : " "}${line.trimStart()}`);
    } else label = null;
    previous = line;
  }
  if (!OWN_FIELDS.some((name) => fields.has(name))) return null;
  return {
    version: fields.get("Version")?.split(" ")[0] ?? null,
    sessionId: fields.get("Session ID")?.replaceAll(" ", "") ?? null,
    model: fields.get("Model") ?? null,
    directory: fields.get("cwd") ?? null,
    fields: Object.fromEntries(fields),
    clipped: !fields.has("Version"),
  };
}

const MORE = /^ *(?:… \+|[↑↓] )(\d+) (?:model|more)/;
const EFFORT = /^ *\S (\S+(?: \S+)?) effort\b/;

/** The model picker: two columns, name and description, each of which wraps by itself. */
function readModels(frame: Frame, dialog: Region, entries: readonly Entry[]): ModelsReading {
  const split = Math.max(...entries.map((entry) => descriptionColumn(frame.lines[entry.start] ?? "", entry)));
  let current: string | null = null;
  const options = entries.map((entry): Option => {
    const rows = frame.lines.slice(entry.start, entry.end).filter((line) => !MORE.test(line));
    const name = words(rows.map((row) => row.slice(entry.column, split > 0 ? split : undefined)));
    const label = words([name.replace("✔", "")]);
    if (label !== name) current = label;
    return {
      label,
      description: split > 0 ? words(rows.map((row) => row.slice(split))) || null : null,
      key: entry.key,
    };
  });
  const lines = frame.lines.slice(dialog.start, dialog.end);
  const below = frame.lines.slice(entries.at(-1)?.end ?? dialog.start, dialog.end);
  return {
    options,
    selected: selectedEntry(frame, entries),
    page: "model",
    current,
    effort: below.map((line) => EFFORT.exec(line)?.[1]?.toLowerCase()).find(Boolean) ?? null,
    hidden: lines.reduce((sum, line) => sum + Number(MORE.exec(line)?.[1] ?? 0), 0),
  };
}

function descriptionColumn(line: string, entry: Entry): number {
  const gap = / {2}[^ ✔]/.exec(line.slice(entry.column));
  return gap ? entry.column + gap.index + 2 : 0;
}

function words(parts: readonly string[]): string {
  return parts.join(" ").split(" ").filter(Boolean).join(" ");
}

/** Dialogs that are known by their first row. */
const VIEWS: readonly [RegExp, Surface, string][] = [
  [/^Select model/, "menu", "model-picker"],
  [/^Search prompts/, "menu", "history-search"],
  [/^Resume [Ss]ession/, "menu", "resume"],
  [/^Switch model\?/, "menu", "switch-model"],
  [/^Change effort level\?/, "menu", "switch-effort"],
  [/^Rewind/, "menu", "rewind"],
  [/^Showing detailed transcript/, "panel", "transcript"],
  [/^(?:Settings:? +)?Status +Config/, "panel", "settings"],
  [/^(?:Accessing workspace|Trust this folder|Do you trust the files)/, "startup", "trust"],
  [/^Detected a custom API key/, "startup", "api-key"],
  [/^WARNING: Claude Code running in Bypass/, "startup", "bypass-permissions"],
  [/^(?:\d+ n|N)ew MCP servers? found/, "startup", "mcp-servers"],
  [/^Make auto mode your default/, "startup", "auto-mode-offer"],
  [/^Allow external CLAUDE\.md/, "startup", "external-imports"],
];
const STOP_AND_WAIT = /^[ ❯]+\d\. Stop and wait for limit/;
const WELCOME = /^ ?Welcome to Claude Code\b/;
const LEAVE_HINT = /\besc to (?:cancel|close|exit|go back)/i;
const POINTED = /^ *❯ /;
const PERMISSION_QUESTION = /^ {1,4}(?:Do you want to|Would you like to|Claude wants to) /;
const AMEND_HINT = /^ {1,4}(?:Esc to cancel · Tab to amend|tab to amend · )/;
/** Its bullet blinks while it waits. */
const TOOL_CALL = /^[●⏺ ] [A-Z]\w+\(/;
/** Before 2.1.339 a question's hints and its review page start at the left edge, where a shell's prompt would. */
const EDGE_ROW = /^(?:❯ +(?:\d\. |Submit|Next)|Enter to|Esc to|.*\bcancel$)/;

/** Reads the dialog, menu or panel that is drawn in place of the composer. */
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
  const stop = findRow(frame, dialog, (line) => STOP_AND_WAIT.test(line));
  if (title === "What do you want to do?" && stop !== -1) {
    const limit = limitAbove(frame, dialog.start - 1) ?? { state: "reached", text: "Stop and wait for limit to reset" };
    return { ...readView(frame, dialog, "menu", "usage-limit"), limit };
  }
  const welcome = findRow(frame, dialog, (line) => WELCOME.test(line));
  if (welcome !== -1) return readView(frame, { ...dialog, start: welcome + 1 }, "startup", "onboarding");

  const hinted = LEAVE_HINT.test(
    frame.lines
      .slice(Math.max(dialog.start, dialog.end - 3), dialog.end)
      .join(" ")
      .replace(/ +/g, " "),
  );
  const entries = findEntries(frame, dialog);
  const question = bordered || hinted || isReview(frame, entries) ? readQuestion(frame, dialog, entries) : null;
  if (question) return { ...blankReading(), surface: "question", activity: "working", question };
  const approval = readApproval(frame, dialog, entries);
  if (
    approval &&
    (bordered || hinted || approval.kind === "plan") &&
    (approval.kind !== "other" || asksPermission(frame, dialog))
  ) {
    // A frame taken while the list is being drawn lacks the way to decline, and would read as another dialog.
    const whole = hinted || approval.options.some(({ label }) => label.length > 1 && !/^Ye(?:s|$)/.test(label));
    return {
      ...blankReading(),
      surface: "approval",
      activity: "working",
      approval: whole && !isLoading(frame, dialog) ? approval : null,
    };
  }
  const status = hinted ? readStatus(frame, dialog) : null;
  if (status) return { ...blankReading(), surface: "panel", view: "status", status };
  const pointed = findRow(frame, dialog, (line) => POINTED.test(line)) !== -1;
  if (bordered && hinted) return { ...blankReading(), surface: pointed ? "menu" : "panel" };
  if (!bordered || !endsInChoices(frame, dialog)) return blankReading();
  // A dialog with no hints. Before anything else has been drawn, nobody can have asked for it.
  const isFirst = isRule(lineAt(frame, dialog.start - 1)) && showsOnlyBanner(frame, dialog.start - 1);
  return isFirst
    ? { ...blankReading(), surface: "startup", startup: readStartup(frame, dialog) }
    : { ...blankReading(), surface: "menu" };
}

/** An edit's dialog is first drawn with `…` where its diff will be. */
function isLoading(frame: Frame, dialog: Region): boolean {
  const rows = frame.lines.slice(dialog.start, dialog.end);
  return rows.some((line, y) => line === "…" && rows[y - 1]?.startsWith("╌╌╌") && rows[y + 1]?.startsWith("╌╌╌"));
}

/** Whether the dialog's last paragraph is a list with a pointer and at least one other entry. */
function endsInChoices(frame: Frame, dialog: Region): boolean {
  const rows = frame.lines.slice(dialog.start, dialog.end);
  const last = rows.slice(rows.lastIndexOf("") + 1);
  return last.length > 1 && last.length < rows.length && last.some((line) => /^ +❯ \S/.test(line));
}

/** Each tool words its own dialog. What they share is the offer to amend the call, or that call right above them. */
function asksPermission(frame: Frame, dialog: Region): boolean {
  if (findRow(frame, dialog, (line) => PERMISSION_QUESTION.test(line) || AMEND_HINT.test(line)) !== -1) return true;
  const above = frame.lines.findLastIndex((line, y) => y < dialog.start - 1 && /^ {0,2}\S/.test(line));
  return TOOL_CALL.test(lineAt(frame, above)) && indentOf(lineAt(frame, dialog.start)) === 1;
}

function readView(frame: Frame, dialog: Region, surface: Surface, view: string): ScreenReading {
  const reading = { ...blankReading(), surface, view };
  if (surface === "startup") return { ...reading, startup: readStartup(frame, dialog) };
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
