import { closeSync, openSync, writeSync } from "node:fs";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** A run's first transcript. A later one may repeat its rows, ids and all, as a fork does. */
function linesOf(timeline: readonly TimelineEvent[]): string[] {
  const rows = timeline.filter((event) => event.type === "transcript");
  return rows.filter(({ file }) => file === rows[0]?.file).map(({ record }) => `${JSON.stringify(record)}\n`);
}

/**
 * Writes the recorded transcripts, one after another and over again, until the file has at least this size. Each copy
 * has ids of its own, so its turns are new ones. Gives the size.
 */
export function growTranscript(path: string, timelines: readonly TimelineEvent[][], leastBytes: number): number {
  const rows = Buffer.from(timelines.flatMap(linesOf).join(""));
  const ids = Array.from(rows.toString("latin1").matchAll(UUID), ({ index }) => index);
  const copies = Math.ceil(leastBytes / rows.length);
  const file = openSync(path, "w");
  try {
    for (let copy = 0; copy < copies; copy++) {
      const stamp = copy.toString(16).padStart(8, "0");
      for (const at of ids) rows.write(stamp, at, "latin1");
      for (let written = 0; written < rows.length; ) written += writeSync(file, rows, written);
    }
  } finally {
    closeSync(file);
  }
  return copies * rows.length;
}
