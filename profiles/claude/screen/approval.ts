import type { ApprovalReading } from "../../reading.schema.js";
import { fingerprint } from "../../screen/fingerprint.js";
import { cellStyle, type Frame, indentOf, lineAt } from "../../screen/frame.js";
import { findRow, type Region } from "./frame.js";
import { type Entry, oneLine, readOption, selectedEntry } from "./options.js";
import { reflow, withoutGutter } from "./reflow.js";

const KINDS: readonly [RegExp, ApprovalReading["kind"]][] = [
  [/^(?:Bash|PowerShell|Shell) command/, "command"],
  [/^(?:Edit|Create|Overwrite|Write) (?:file|notebook)/, "edit"],
  [/^(?:Ready to code|Exit plan mode|Enter plan mode)\?/, "plan"],
];
/** It names the file without its folder. */
const EDIT_QUESTION =
  /^Do you want to (?:create|overwrite|make this edit to|insert this cell into|delete this cell from) (.+)\?$/;
/** What only a command's choices or hints say. */
const COMMAND_CHOICES = /Yes, and (?:don.t ask again for:|always allow access to) |ctrl\+e to explain/;
const DIVIDER = /^ {0,3}(?:───|╌╌╌)/;

export function readApproval(frame: Frame, dialog: Region, entries: readonly Entry[]): ApprovalReading | null {
  const first = entries[0];
  const last = entries.at(-1);
  if (!first || !last || !lineAt(frame, first.start).startsWith("Yes", first.column)) return null;
  const titleRow = findRow(frame, dialog, (line) => line !== "" && !DIVIDER.test(line));
  const title = lineAt(frame, titleRow).trimStart();
  const options = entries.map((entry) => readOption(frame, entry, dialog.width, false));
  const titled = KINDS.find(([pattern]) => pattern.test(title))?.[1];
  const edited = EDIT_QUESTION.exec(questionAbove(frame, dialog, first))?.[1] ?? null;
  const kind = titled ?? (edited ? "edit" : kindByChoices(frame, dialog, first));
  const body = { start: titleRow + 1, end: first.start, width: dialog.width };
  const own = frame.lines.slice(titleRow, last.end).filter((line) => !DIVIDER.test(line));
  const listed = own.length - (last.end - first.start);
  return {
    kind,
    command: titled === "command" ? readCommand(frame, body) : null,
    file: titled === "edit" ? readFile(frame, body) : kind === "edit" ? edited : null,
    options,
    selected: selectedEntry(frame, entries),
    fingerprint: fingerprint(own.map((line, index) => (index < listed ? withoutGutter(line) : line.replace("❯", "")))),
  };
}

/** A long plan or command pushes its title out of view. What is left of a command is not given as the command. */
function kindByChoices(frame: Frame, dialog: Region, first: Entry): ApprovalReading["kind"] {
  const choices = frame.lines.slice(first.start, dialog.end).join(" ").replace(/ +/g, " ");
  if (choices.includes("Yes, manually approve edits")) return "plan";
  return dialog.start === 0 && COMMAND_CHOICES.test(choices) ? "command" : "other";
}

/** The rows over the choices, back to a blank row or a divider, as one line. */
function questionAbove(frame: Frame, dialog: Region, first: Entry): string {
  let start = first.start;
  while (start > dialog.start && lineAt(frame, start - 1) !== "" && !DIVIDER.test(lineAt(frame, start - 1))) start--;
  const rows = frame.lines.slice(start, first.start).map((line) => line.slice(1));
  return oneLine(rows, dialog.width - 2);
}

const isDashed = (line: string) => line.startsWith("╌╌╌");

function readFile(frame: Frame, body: Region): string | null {
  const end = findRow(frame, body, (line) => line === "" || isDashed(line));
  return (
    frame.lines
      .slice(body.start, end === -1 ? body.start + 1 : end)
      .map(withoutGutter)
      .join("") || null
  );
}

/** From 2.1.358 the command sits between dashed rules. Before, it is an indented block that ends in its description. */
function readCommand(frame: Frame, body: Region): string | null {
  const dashed = findRow(frame, body, isDashed);
  const start = dashed === -1 ? findRow(frame, body, (line) => indentOf(line) >= 3) : dashed + 1;
  if (start === -1) return null;
  const margin = dashed === -1 ? 3 : 1;
  const after = findRow(frame, { ...body, start }, (line) => line !== "" && indentOf(line) < margin);
  let end = after === -1 ? body.end : after;
  while (end > start && lineAt(frame, end - 1) === "") end--;
  const rows = frame.lines.slice(start, end).map((line) => line.slice(margin));
  if (rows[0]?.startsWith("│")) {
    const barred = rows.filter((row) => row.startsWith("│")).map((row) => row.slice(2));
    return reflow(barred, body.width - 2 * margin - 2);
  }
  if (dashed === -1) rows.length -= descriptionRows(frame, start, end, margin);
  return reflow(rows, body.width - 2 * margin).trimEnd() || null;
}

/** The description is muted. Without colours it is taken to be one row: the agent supplies one if the model does not. */
function descriptionRows(frame: Frame, start: number, end: number, column: number): number {
  let rows = 0;
  while (end - rows - 1 > start && cellStyle(frame, end - rows - 1, column).fg !== null) rows++;
  const coloured = frame.rows.some((row) => row.spans.some((span) => span.style.fg !== null));
  return coloured ? rows : Math.min(1, end - start - 1);
}
