import type { Turn } from "../../reading.schema.js";
import type { Traits } from "../versions.js";
import type { Meaning } from "./rows.js";
import { advance, newTurn, type TurnState, toTurn } from "./turn.js";
import { lookUp, newUuidMap, store, type UuidMap } from "./uuid-map.js";

export interface Link {
  uuid: string;
  parent: string | null;
  meaning: Meaning;
}

/**
 * Rows joined into turns by `parentUuid`. File order is not causal order: up to 2.1.302 a reply, and even
 * `turn_duration`, can be written before its prompt. So a row waits until its parent has a turn.
 */
export interface Chain {
  readonly traits: Traits;
  /** In the order of their first rows. */
  readonly turns: TurnState[];
  readonly turnIds: Set<string>;
  /** Each row's turn, or null while the row waits. */
  readonly turnOf: UuidMap<TurnState | null>;
  /** The row that was placed last. It is most often the next one's parent, which then needs no look-up. */
  latest: { uuid: string; turn: TurnState } | null;
  /** By the parent that they wait for. */
  readonly waitingRows: Map<string, Link[]>;
  readonly waitingTurns: Map<string, TurnState[]>;
  /** Ids that were repeated while their first row waited. */
  readonly repeated: Set<string>;
  /** The latest prompt to follow each turn, or to open the file. */
  readonly successor: Map<TurnState | null, TurnState>;
}

export function newChain(traits: Traits): Chain {
  return {
    traits,
    turns: [],
    turnIds: new Set(),
    turnOf: newUuidMap(),
    latest: null,
    waitingRows: new Map(),
    waitingTurns: new Map(),
    repeated: new Set(),
    successor: new Map(),
  };
}

export function addLink(chain: Chain, link: Link): void {
  const known = lookUp(chain.turnOf, link.uuid);
  if (known) known.corrupt = true;
  else if (known === null) chain.repeated.add(link.uuid);
  else if (link.parent === null || link.meaning.kind === "prompt" || turnOfRow(chain, link.parent)) place(chain, link);
  else {
    store(chain.turnOf, link.uuid, null);
    enqueue(chain.waitingRows, link.parent, link);
  }
}

function turnOfRow({ latest, turnOf }: Chain, uuid: string): TurnState | null {
  return latest?.uuid === uuid ? latest.turn : (lookUp(turnOf, uuid) ?? null);
}

function enqueue<T>(queues: Map<string, T[]>, key: string, item: T): void {
  const queue = queues.get(key);
  if (queue) queue.push(item);
  else queues.set(key, [item]);
}

function dequeue<T>(queues: Map<string, T[]>, key: string): readonly T[] {
  const queue = queues.size > 0 ? queues.get(key) : undefined;
  if (queue) queues.delete(key);
  return queue ?? [];
}

/** Places a row and all that waited for it, without recursion: a whole file may have been waiting. */
function place(chain: Chain, first: Link): void {
  const ready = [first];
  for (const link of ready) {
    const turn = turnFor(chain, link);
    store(chain.turnOf, link.uuid, turn);
    chain.latest = { uuid: link.uuid, turn };
    if (chain.repeated.size > 0 && chain.repeated.delete(link.uuid)) turn.corrupt = true;
    for (const later of dequeue(chain.waitingTurns, link.uuid)) follow(chain, later, turn);
    for (const child of dequeue(chain.waitingRows, link.uuid)) ready.push(child);
  }
}

function turnFor(chain: Chain, { uuid, parent, meaning }: Link): TurnState {
  const before = parent === null ? null : turnOfRow(chain, parent);
  if (before && !opensTurn(before, meaning)) {
    advance(before, meaning, chain.traits);
    return before;
  }
  const prompt = meaning.kind === "prompt" ? meaning.message : null;
  // A prompt's id is the one that hooks see. A turn without one of its own goes by its first row.
  const promptId = meaning.kind === "prompt" ? meaning.promptId : null;
  const id = promptId === null || chain.turnIds.has(promptId) ? uuid : promptId;
  chain.turnIds.add(id);
  const turn = newTurn(id, prompt, prompt?.origin ?? (meaning.kind === "wrapper" ? "system" : "unknown"));
  if (!prompt) advance(turn, meaning, chain.traits);
  chain.turns.push(turn);
  if (parent === null || before) follow(chain, turn, before);
  else {
    // A parent that is in the file but waits for its own is the earlier turn's loss, not this one's.
    turn.orphan = lookUp(chain.turnOf, parent) === undefined;
    enqueue(chain.waitingTurns, parent, turn);
  }
  return turn;
}

function opensTurn(before: TurnState, meaning: Meaning): boolean {
  switch (meaning.kind) {
    case "prompt":
      // Messages that were queued together are sent together, as one turn.
      return (
        before.ended ||
        !before.real ||
        (meaning.promptId !== before.id && (before.replied || !meaning.queued || before.outcome !== null))
      );
    case "wrapper":
      return before.ended || (!before.real && before.origin !== "system" && before.messages.length === 0);
    case "note":
    case "reply":
      return before.ended;
    default:
      return false;
  }
}

function follow(chain: Chain, turn: TurnState, before: TurnState | null): void {
  turn.orphan = false;
  if (before === turn) turn.corrupt = true;
  turn.after = before && !before.real ? before.after : before;
  if (!turn.real) return;
  // What a plugin appended between turns reaches the model with the next prompt.
  if (before && !before.real) turn.messages.push(...before.messages);
  // A prompt is only taken between turns, so it closes one that lacks its `turn_duration`.
  if (turn.after?.outcome) turn.after.ended = true;
  // Esc before any output writes nothing. The next prompt takes the abandoned one's place in the chain or, if that
  // was the session's first, follows it directly.
  for (const abandoned of [chain.successor.get(turn.after), turn.prompt === null ? null : turn.after]) {
    if (!abandoned || abandoned.replied || abandoned.ended) continue;
    abandoned.outcome ??= "interrupted";
    abandoned.ended = true;
  }
  chain.successor.set(turn.after, turn);
}

/** The real turns, each after the one that it follows and otherwise in file order. */
export function turnsOf(chain: Chain): Turn[] {
  const ordered = new Set<TurnState>();
  for (const latest of chain.turns) {
    if (!latest.real) continue;
    if (latest.after === null || ordered.has(latest.after)) {
      ordered.add(latest);
      continue;
    }
    const path = new Set<TurnState>();
    let turn: TurnState | null = latest;
    for (; turn && !ordered.has(turn) && !path.has(turn); turn = turn.after) path.add(turn);
    const cyclic = turn !== null && path.has(turn);
    for (const member of [...path].reverse()) {
      member.corrupt ||= cyclic;
      ordered.add(member);
    }
  }
  return [...ordered].map((turn, index) => toTurn(turn, index < ordered.size - 1));
}
