import { fieldsOf } from "./json.js";

/** The agent writes its rows in batches, 100 ms after the first of each; its session file changes at once. */
const BATCH_WRITTEN_MS = 250;

export interface Backlog {
  sawStatus(status: unknown): void;
  sawRow(row: unknown): void;
  /** The agent has stopped working, and the rows that say how may not be in the file yet. */
  pending(): boolean;
}

/** Keeps a checkpoint, or the end of a run, from falling between a turn's end and its last rows. */
export function trackBacklog(now: () => number = () => performance.now()): Backlog {
  let status: unknown;
  let dueAt = 0;
  let closed = false;
  return {
    sawStatus(next) {
      const stopped = status !== undefined && next !== undefined && next !== status && next !== "busy";
      if (stopped && !closed) dueAt = now() + BATCH_WRITTEN_MS;
      if (next !== status) closed = false;
      if (next === "busy") dueAt = 0;
      status = next;
    },
    sawRow(row) {
      const { type, subtype } = fieldsOf(row);
      if (type === "user") closed = false;
      if (subtype !== "turn_duration") return;
      closed = status === "busy";
      dueAt = 0;
    },
    pending: () => now() < dueAt,
  };
}
