import type { ModelsReading, Option } from "../../reading.schema.js";
import type { Frame, Region } from "./frame.js";
import { type Entry, selectedEntry } from "./options.js";

const MORE = /^ *(?:… \+|[↑↓] )(\d+) (?:model|more)/;
const EFFORT = /^ *\S (\S+(?: \S+)?) effort\b/;

/** The model picker: two columns, name and description, each of which wraps by itself. */
export function readModels(frame: Frame, dialog: Region, entries: readonly Entry[]): ModelsReading {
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
