import type { Ask, Message, Origin, Turn, TurnStatus } from "../../reading.schema.js";
import type { Traits } from "../versions.js";
import { settle } from "./asks.js";
import type { Meaning } from "./rows.js";

/** A turn while its rows arrive. Messages and asks are replaced, never changed, so earlier readings can share them. */
export interface TurnState {
  readonly id: string;
  readonly origin: Origin;
  readonly prompt: string | null;
  messages: Message[];
  asks: Ask[];
  /** False for a run of local commands, until the model replies to one. */
  real: boolean;
  /** The real turn that this one follows. */
  after: TurnState | null;
  /** Its first row names a parent that the file does not hold yet, so its end cannot be trusted. */
  orphan: boolean;
  /** A row's id was used twice, or its parents form a cycle. */
  corrupt: boolean;
  replied: boolean;
  /** How it will have ended if nothing more is added. */
  outcome: "completed" | "interrupted" | "failed" | null;
  ended: boolean;
  /** The model's last message, whose blocks come one to a row. */
  lastMessageId: string | null;
  lastText: string | null;
}

export function newTurn(id: string, prompt: Message | null, origin: Origin): TurnState {
  return {
    id,
    origin,
    prompt: prompt?.text ?? null,
    messages: prompt ? [prompt] : [],
    asks: [],
    real: prompt !== null,
    after: null,
    orphan: false,
    corrupt: false,
    replied: false,
    outcome: null,
    ended: false,
    lastMessageId: null,
    lastText: null,
  };
}

/** Adds one row, in causal order. `end_turn` is no end: more blocks may follow it, and a Stop hook may resume it. */
export function advance(turn: TurnState, meaning: Meaning, traits: Traits): void {
  if (turn.ended) return;
  switch (meaning.kind) {
    case "prompt":
    case "note":
      turn.messages.push(meaning.message);
      break;
    case "reply":
      addReply(turn, meaning);
      break;
    case "results":
      turn.asks = turn.asks.map((ask) =>
        meaning.calls.includes(ask.id) ? settle(ask, meaning.answers, turn.id) : ask,
      );
      break;
    case "abort":
      turn.real ||= meaning.status === "failed";
      turn.outcome = meaning.status;
      turn.ended = meaning.last || !traits.durationAfterAbort;
      break;
    case "duration":
      turn.outcome ??= turn.replied ? "completed" : null;
      turn.ended = true;
      // An array keeps room for 17 items, which over a long transcript comes to megabytes.
      turn.messages = turn.messages.slice();
      break;
  }
}

function addReply(turn: TurnState, reply: Extract<Meaning, { kind: "reply" }>): void {
  turn.real = turn.replied = true;
  turn.outcome = reply.final ? "completed" : null;
  turn.asks.push(...reply.asks);
  if (reply.messageId === null || reply.messageId !== turn.lastMessageId) turn.lastText = null;
  turn.lastMessageId = reply.messageId;
  if (reply.text === "") return;
  turn.messages.push({ role: "assistant", text: reply.text });
  turn.lastText = turn.lastText === null ? reply.text : `${turn.lastText}\n${reply.text}`;
}

/** `overtaken` when a later turn exists: one without an end is then not running, and nothing says how it ended. */
export function toTurn(turn: TurnState, overtaken: boolean): Turn {
  let status: TurnStatus = overtaken ? "unknown" : "running";
  if (turn.ended) status = turn.outcome ?? "unknown";
  if (turn.corrupt || (turn.orphan && turn.ended)) status = "unknown";
  const over = turn.ended || overtaken;
  return {
    id: turn.id,
    origin: turn.origin,
    prompt: turn.prompt,
    finalText: status === "completed" ? turn.lastText : null,
    messages: turn.messages.slice(),
    status,
    asks: turn.asks.map((ask) => (over && ask.state === "open" ? { ...ask, state: "retired" } : ask)),
  };
}
