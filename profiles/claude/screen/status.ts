import type { StatusReading } from "../../reading.schema.js";
import { type Frame, indentOf, type Region } from "./frame.js";

const FIELD = /^ {1,3}([A-Za-z][^:]{0,40}):(?: +|$)/;
const OWN_FIELDS = ["Version", "Session ID", "cwd", "Setting sources"];
/** A panel that scrolls draws an arrow in its last columns. */
const SCROLL_ARROW = /\s[↑↓]$/;

/** The labelled rows of the Status tab, or null if the region shows another tab. */
export function readStatus(frame: Frame, dialog: Region): StatusReading | null {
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
      fields.set(label, `${fields.get(label)}${cut ? "" : " "}${line.trimStart()}`.trimStart());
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
