import type { TurnStatus } from "../../reading.schema.js";
import { type Fields, fields, list, string } from "./fields.js";
import { isLocalWork, messageIn } from "./items.js";
import { append, type Entry, entryKey, newTurn, remember, sameEntry, type ThreadLog, type TurnLog } from "./thread.js";

const STATUSES = new Map<unknown, TurnStatus>([
  ["inProgress", "running"],
  ["completed", "completed"],
  ["interrupted", "interrupted"],
  ["failed", "failed"],
]);

export function statusOf(turn: Fields): TurnStatus {
  return STATUSES.get(turn.status) ?? "unknown";
}

/**
 * Merges turns that were read, oldest first, into what is known. A read may be stale, so it only adds and ends.
 * If it shares no turn with the log, it goes in at index `fallback`.
 */
export function mergeTurns(thread: ThreadLog, turns: readonly unknown[], fallback: number): void {
  const read = new Set<TurnLog>();
  for (const turn of turns.map(fields)) {
    const id = string(turn.id);
    if (id === null) continue;
    const log = thread.byId.get(id) ?? newTurn(id);
    thread.byId.set(id, log);
    // The thread goes idle a moment before its turn's end is stored. A read in between calls the turn interrupted,
    // however it ended, and only the missing time gives that away.
    const guessed = turn.status === "interrupted" && turn.completedAt === null;
    if (!guessed && (log.status === "running" || log.status === "unknown")) log.status = statusOf(turn);
    mergeItems(log, list(turn.items), 0);
    read.add(log);
  }
  thread.turns = interleave(thread.turns, [...read], fallback);
}

/** The same for the items of one turn. */
export function mergeItems(turn: TurnLog, items: readonly unknown[], fallback: number): void {
  const unmatched = new Map<string, Entry[]>();
  for (const entry of turn.entries.toReversed()) {
    const alike = unmatched.get(wording(entry)) ?? [];
    alike.push(entry);
    unmatched.set(wording(entry), alike);
  }
  const read = new Set<Entry>();
  for (const item of items.map(fields)) {
    turn.local ||= isLocalWork(item);
    const entry = messageIn(item);
    if (!entry) continue;
    const known = entryKey(entry) === null ? unmatched.get(wording(entry))?.pop() : sameEntry(turn, entry);
    if (!known) remember(turn, entry);
    read.add(known ?? entry);
  }
  turn.entries = interleave(turn.entries, [...read], fallback);
}

/** Adds a notification's message, unless a read of legacy history has just given it under a passing id. */
export function appendLive(turn: TurnLog, entry: Entry): void {
  if (sameEntry(turn, entry)) return;
  const candidates = turn.status === "running" ? turn.entries.slice(-1) : turn.entries;
  const twin = candidates.findLast((known) => entryKey(known) === null && wording(known) === wording(entry));
  if (twin) remember(turn, Object.assign(twin, entry));
  else append(turn, entry);
}

function wording({ role, text }: Entry): string {
  return `${role} ${text}`;
}

/** Joins two views of one sequence. What only `read` has stays next to its neighbours there. */
function interleave<T>(known: T[], read: T[], fallback: number): T[] {
  const shared = new Set(known);
  const first = read.findIndex((value) => shared.has(value));
  if (first === -1) return [...known.slice(0, fallback), ...read, ...known.slice(fallback)];
  const inRead = new Set(read);
  const followers = new Map<T | undefined, T[]>([[undefined, []]]);
  let anchor: T | undefined;
  for (const value of known) {
    if (inRead.has(value)) {
      anchor = value;
      followers.set(anchor, []);
    } else followers.get(anchor)?.push(value);
  }
  // What came before every shared value is older than the read; what came after the last is newer than all of it.
  const older = followers.get(undefined) ?? [];
  const newer = followers.get(anchor) ?? [];
  const middle = read.flatMap((value) => (value === anchor ? [value] : [value, ...(followers.get(value) ?? [])]));
  return [...older, ...middle, ...newer];
}
