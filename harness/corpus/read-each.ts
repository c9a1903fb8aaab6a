import { setImmediate } from "node:timers/promises";
import { CompatError, type ErrorKind, messageOf } from "../../recorders/error.js";

export interface Unreadable {
  fixture: string;
  reason: string;
  kind: ErrorKind;
}

/** Reads the fixtures one at a time. One that cannot be read is noted, and the rest go on. */
export async function readEach<T>(
  files: readonly string[],
  read: (file: string) => Promise<T>,
): Promise<{ values: T[]; unreadable: Unreadable[] }> {
  const values: T[] = [];
  const unreadable: Unreadable[] = [];
  for (const fixture of files) {
    try {
      values.push(await read(fixture));
    } catch (error) {
      if (!(error instanceof CompatError)) throw error;
      const reason = [error.message, error.cause === undefined ? "" : messageOf(error.cause), error.hint];
      unreadable.push({ fixture, reason: reason.filter(Boolean).join(" "), kind: error.kind });
    }
    // Reading is synchronous, and a signal's handler runs only between turns of the event loop.
    await setImmediate();
  }
  return { values, unreadable };
}
