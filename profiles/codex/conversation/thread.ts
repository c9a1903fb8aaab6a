import type { Question, Receipt, TurnStatus } from "../../reading.schema.js";

/** One message, from either source. */
export interface Entry {
  id: string | null;
  role: "user" | "assistant";
  text: string;
  clientId: string | null;
  /** Sent in passing, as an async question is. Codex marks it `final_answer`, but it is not the turn's result. */
  async: boolean;
  questions: Question[];
}

/** A `request_user_input` call. */
export interface BlockingCall {
  id: string;
  questions: Question[];
  /** How many of the turn's messages came before it. */
  after: number;
  receipts: Receipt[];
  /** `closed`: the request is gone, which an answer and an interrupt both bring about. */
  progress: "waiting" | "closed" | "answered";
  requestId: string | number | null;
  /** A reply to the request went over this connection. */
  replied?: true;
}

export interface TurnLog {
  id: string;
  status: TurnStatus;
  entries: Entry[];
  /** The entries that have a lasting id, by `entryKey`. Made when it is first needed. */
  keyed: Map<string, Entry> | null;
  /** Null for the many turns that have none. */
  calls: Map<string, BlockingCall> | null;
  /** It ran a shell command or a compaction. If it has no message as well, it is not a turn of the conversation. */
  local: boolean;
  /** Its `turn/completed` has come, which outranks a read. */
  announced?: true;
}

/** What the records have said so far about one thread. */
export interface ThreadLog {
  id: string | null;
  turns: TurnLog[];
  byId: Map<string, TurnLog>;
}

export function newThread(id: string | null): ThreadLog {
  return { id, turns: [], byId: new Map() };
}

export function newTurn(id: string): TurnLog {
  return { id, status: "running", entries: [], keyed: null, calls: null, local: false };
}

/** The turn with this id. One not seen before becomes the latest. */
export function turnIn(thread: ThreadLog, id: string): TurnLog {
  let turn = thread.byId.get(id);
  if (!turn) {
    turn = newTurn(id);
    thread.byId.set(id, turn);
    thread.turns.push(turn);
  }
  return turn;
}

/** Null for a legacy history's ids, which are counted afresh in every reply and match no notification's. */
export function entryKey({ id, role }: Entry): string | null {
  return id === null || /^item-\d+$/.test(id) ? null : `${role} ${id}`;
}

function keyedIn(turn: TurnLog): Map<string, Entry> {
  if (turn.keyed) return turn.keyed;
  turn.keyed = new Map();
  for (const entry of turn.entries) remember(turn, entry);
  return turn.keyed;
}

/** Gives up the room that a turn keeps for more entries, which in a long rollout is half of all memory. */
export function shelve(turn: TurnLog): void {
  turn.keyed = null;
  turn.entries = turn.entries.slice();
}

/** The entry that is this very message. An assistant message's id is the provider's, and some providers reuse one. */
export function sameEntry(turn: TurnLog, entry: Entry): Entry | undefined {
  const known = keyedIn(turn).get(entryKey(entry) ?? "");
  return known?.text === entry.text ? known : undefined;
}

export function remember(turn: TurnLog, entry: Entry): void {
  const key = entryKey(entry);
  if (key !== null) keyedIn(turn).set(key, entry);
}

export function append(turn: TurnLog, entry: Entry): void {
  if (sameEntry(turn, entry)) return;
  remember(turn, entry);
  turn.entries.push(entry);
}

/** The call with this id, added to the turn if it is new. */
export function callIn(turn: TurnLog, id: string, questions: Question[]): BlockingCall {
  const after = turn.entries.length;
  turn.calls ??= new Map();
  const call = turn.calls.get(id) ?? { id, questions, after, receipts: [], progress: "waiting", requestId: null };
  turn.calls.set(id, call);
  return call;
}

export function count(kinds: Map<string, number>, kind: string): void {
  kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
}
