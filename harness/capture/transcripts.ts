import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { CompatError } from "../../recorders/error.js";
import { tailLines } from "../../recorders/taps/tail.js";
import { readJsonLines } from "../parse/json-lines.js";
import { openSource } from "../parse/source.js";

const LARGEST_TRANSCRIPT_BYTES = 64 * 2 ** 20;

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

async function recordsIn(path: string): Promise<object[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LARGEST_TRANSCRIPT_BYTES) {
    const size = `It is over ${LARGEST_TRANSCRIPT_BYTES / 2 ** 20} MB.`;
    throw new CompatError("usage", `Cannot capture the transcript ${path}.`, {
      cause: stats?.isFile() ? size : "There is no such file.",
      hint: "Name the session's .jsonl file, or a copy of its last lines.",
    });
  }
  const records: object[] = [];
  await readJsonLines(openSource(path), (record) => records.push(record));
  return records;
}

/**
 * Gives the records that the files hold now, however they were saved, and then those that the agent appends. A file
 * goes by its own name alone, since its folders are named after the user's projects.
 */
export async function followTranscripts(given: string[], onRecord: (name: string, record: object) => void) {
  const paths = [...new Set(given.map((path) => resolve(path)))];
  const nameOf = (path: string) => `${paths.length > 1 ? `${paths.indexOf(path) + 1}/` : ""}${basename(path)}`;
  /** How often each record of the first reading has yet to come round again, as the tail starts from the top. */
  const early = new Map<string, number>();
  const keyOf = (path: string, record: object) => `${path}\0${JSON.stringify(record)}`;
  for (const path of paths) {
    for (const record of await recordsIn(path)) {
      const key = keyOf(path, record);
      early.set(key, (early.get(key) ?? 0) + 1);
      onRecord(nameOf(path), record);
    }
  }
  return tailLines(
    () => paths,
    (path, line) => {
      const record = parsed(line);
      if (typeof record !== "object" || record === null || Array.isArray(record)) return;
      const key = keyOf(path, record);
      const left = early.get(key) ?? 0;
      if (left > 0) early.set(key, left - 1);
      else onRecord(nameOf(path), record);
    },
  );
}

/** A sentence on the lines that a capture of this file leaves out, if there are any. */
export async function corruptLines(path: string): Promise<string | null> {
  const { count, lines } = await readJsonLines(openSource(path), () => {});
  return count === 0 ? null : `${path} has lines that are no JSON records, and are left out: ${lines.join(", ")}.`;
}
