import { isAscii } from "node:buffer";
import { CompatError } from "../../recorders/error.js";
import { LIMITS, MEGABYTE } from "../../recorders/fixture/fixture.js";
import { outlineOf } from "../../recorders/fixture/json.js";
import { type Source, utf8Chunks } from "./source.js";

const [LF, CR] = [0x0a, 0x0d];
const LISTED_LINES = 100;
const BLOCK_BYTES = 2 ** 14;

export interface Skipped {
  count: number;
  /** The numbers, from 1, of the first hundred. */
  lines: number[];
}

/** The usual ways to save records other than one on each line, by how the file's first line looks. */
const LAYOUTS = [
  { start: /^\[\s*(?:\{|$)/, cause: "It is one JSON array.", rewrite: "jq -c '.[]'" },
  { start: /^\{$/, cause: "Its JSON is indented over several lines.", rewrite: "jq -c ." },
];

/**
 * Hands over each line's JSON object, holding one line in memory at a time. Blank lines and a last line that is still
 * being written are passed over; any other line that is not an object is counted as skipped.
 */
export async function readJsonLines(source: Source, onRecord: (record: object) => void): Promise<Skipped> {
  const skipped: Skipped = { count: 0, lines: [] };
  let number = 1;
  let records = 0;
  let glued = false;
  let pending: Buffer[] = [];
  let pendingBytes = 0;

  function take(line: string, ended: boolean): void {
    const record = parseObject(line);
    if (record) {
      records++;
      onRecord(record);
    } else passOver(line.trim(), ended);
    number++;
  }

  function passOver(line: string, ended: boolean): void {
    if (line === "") return;
    const opened = line.startsWith("{") ? outlineOf(Buffer.from(line)) : undefined;
    if (!ended && opened?.closed === 0) return;
    const layout = records + skipped.count === 0 && LAYOUTS.find(({ start }) => start.test(line));
    if (layout) throw notJsonLines(source, layout.cause, layout.rewrite);
    glued ||= opened !== undefined && opened.closed > 1;
    if (skipped.count++ < LISTED_LINES) skipped.lines.push(number);
  }

  const tooLarge = (how: string) =>
    new CompatError("usage", `Line ${number} of ${source.name} ${how}.`, {
      hint: "Check that the file has one JSON record on each line, or remove that line from a copy.",
    });

  function hold(part: Buffer): void {
    if (part.length === 0) return;
    pending.push(part);
    pendingBytes += part.length;
    const length = pendingBytes - (part.at(-1) === CR ? 1 : 0);
    if (length > LIMITS.eventBytes) throw tooLarge(`is over ${LIMITS.eventBytes / MEGABYTE} MB`);
  }

  function release(): string {
    const line = Buffer.concat(pending);
    pending = [];
    pendingBytes = 0;
    if (line.length > LIMITS.values && outlineOf(line).values > LIMITS.values) {
      throw tooLarge(`has over ${LIMITS.values} JSON values`);
    }
    return line.toString();
  }

  for await (const chunk of utf8Chunks(source)) {
    const [first, last] = [chunk.indexOf(LF), chunk.lastIndexOf(LF)];
    if (first !== -1) {
      hold(chunk.subarray(0, first));
      take(release(), true);
      eachLine(chunk.subarray(first + 1, last + 1), (line) => take(line, true));
    }
    hold(chunk.subarray(last + 1));
  }
  // A file whose lines end in CR alone arrives here whole.
  for (const [, line = "", ending] of release().matchAll(/([^\r]*)(\r?)/g)) take(line, ending !== "");

  if (records > 0 || skipped.count === 0) return skipped;
  if (glued) throw notJsonLines(source, "Its records follow one another with no line break between them.", "jq -c .");
  throw notJsonLines(source, "None of its lines is a JSON object.");
}

/** `bytes` ends with a line break. Several lines of ASCII are decoded for the price of one. */
function eachLine(bytes: Buffer, onLine: (line: string) => void): void {
  for (let at = 0; at < bytes.length; ) {
    const block = bytes.subarray(at, bytes.indexOf(LF, at + BLOCK_BYTES) + 1 || bytes.length);
    const ascii = isAscii(block) ? block.toString("latin1") : null;
    for (let from = 0; from < block.length; ) {
      const end = ascii ? ascii.indexOf("\n", from) : block.indexOf(LF, from);
      onLine(ascii ? ascii.slice(from, end) : block.toString("utf8", from, end));
      from = end + 1;
    }
    at += block.length;
  }
}

/** The warning for a file's skipped lines; null if it has none. */
export function describeSkipped({ name }: Source, { count, lines }: Skipped): string | null {
  if (count === 0) return null;
  if (count === 1) return `${name}: line ${lines[0]} is not a JSON object, and was skipped.`;
  const more = count > lines.length ? ` and ${count - lines.length} more` : "";
  return `${name}: lines ${lines.join(", ")}${more} are not JSON objects, and were skipped.`;
}

function notJsonLines({ name }: Source, cause: string, rewrite?: string): CompatError {
  return new CompatError("usage", `Could not read ${name} as JSON Lines.`, {
    cause,
    hint: rewrite
      ? `Give one record on each line, as "${rewrite} FILE" writes them.`
      : 'Give a file with one record on each line. "agent-compat export" unpacks those of a fixture.',
  });
}

function parseObject(line: string): object | null {
  // Files joined with `cat` keep their byte order marks.
  const text = line.charCodeAt(0) === 0xfeff ? line.slice(1) : line;
  // A throw costs microseconds, which a large file of plain text would pay for every line.
  if (text[0] !== "{" && !text.trimStart().startsWith("{")) return null;
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
