// GitHub-flavoured Markdown in which recorded text stays text.
import { oneLine, printable } from "./printable.js";

/** Prose on one line, with everything that Markdown or HTML would act on escaped. */
export function text(prose: string): string {
  return oneLine(prose.replace(/(?<!\s)\s*\n\s*/g, " ").trim())
    .replace(/[\\`*_[\]~$#]/g, "\\$&")
    .replace(/^(\d*)([-+=.)])(?=[-= ]|$)/, "$1\\$2")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

export function code(value: string, limit?: number): string {
  const line = oneLine(value, limit);
  if (line === "") return "(empty)";
  const ticks = ticksAround(line, 1);
  return line.includes("`") ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

export function fenced(content: string, language = "text"): string {
  const ticks = ticksAround(content, 3);
  return `${ticks}${language}\n${printable(content).trimEnd()}\n${ticks}`;
}

/** The cells are Markdown already. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** Joins blocks with blank lines, leaving out those that are absent. */
export function blocks(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function section(heading: string, body: string | null): string | null {
  return body ? blocks(heading, body) : null;
}

function ticksAround(content: string, least: number): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}
