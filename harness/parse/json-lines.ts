import { CompatError } from "../../recorders/error.js";
import { LONGEST_LINE_BYTES } from "./limits.js";
import { type Source, utf8Chunks } from "./source.js";

const LF = 0x0a;
const LISTED_LINES = 100;

export interface Skipped {
  count: number;
  /** The numbers, from 1, of the first hundred. */
  lines: number[];
}

/**
 * Hands over each line's JSON object, holding one line in memory at a time. Blank lines and a last line that is still
 * being written are passed over; any other line that is not an object is counted as skipped.
 */
export async function readJsonLines(source: Source, onRecord: (record: object) => void): Promise<Skipped> {
  const skipped: Skipped = { count: 0, lines: [] };
  let number = 1;
  let records = 0;
  let pending: Buffer[] = [];
  let pendingBytes = 0;

  function take(line: string, ended: boolean): void {
    const record = parseObject(line);
    if (record) {
      records++;
      onRecord(record);
    } else if (line.trim() !== "" && (ended || !line.trimStart().startsWith("{"))) {
      if (skipped.count++ < LISTED_LINES) skipped.lines.push(number);
    }
    number++;
  }

  function hold(part: Buffer): void {
    pending.push(part);
    pendingBytes += part.length;
    if (pendingBytes <= LONGEST_LINE_BYTES) return;
    throw new CompatError("usage", `Line ${number} of ${source.name} is over ${LONGEST_LINE_BYTES / 2 ** 20} MB.`, {
      hint: "Check that the file has one JSON record on each line, or remove that line from a copy.",
    });
  }

  function release(): string {
    const line = Buffer.concat(pending).toString();
    pending = [];
    pendingBytes = 0;
    return line;
  }

  for await (const chunk of utf8Chunks(source)) {
    let from = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, from)) {
      if (pending.length > 0) hold(chunk.subarray(from, end));
      take(pending.length > 0 ? release() : chunk.toString("utf8", from, end), true);
      from = end + 1;
    }
    if (from < chunk.length) hold(chunk.subarray(from));
  }
  // A file whose lines end in CR alone arrives here whole.
  const rest = release().split("\r");
  for (const [index, line] of rest.entries()) take(line, index < rest.length - 1);

  if (records === 0 && skipped.count > 0) {
    throw new CompatError("usage", `Could not read ${source.name} as JSON Lines.`, {
      cause: "None of its lines is a JSON object.",
      hint: 'Give one record on each line. "jq -c" rewrites indented JSON, and "agent-compat export" unpacks a fixture.',
    });
  }
  return skipped;
}

function parseObject(line: string): object | null {
  try {
    // Files joined with `cat` keep their byte order marks.
    const value: unknown = JSON.parse(line.charCodeAt(0) === 0xfeff ? line.slice(1) : line);
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}
