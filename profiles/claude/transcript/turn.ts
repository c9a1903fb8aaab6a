import type { Ask, Message, Origin, Turn, TurnStatus } from "../../reading.schema.js";
import { settle } from "./asks.js";
import type { Meaning, Reply } from "./rows.js";

/** A turn while its rows arrive. Messages and asks are replaced, never changed, so earlier readings can share them. */
export interface TurnState {
  id: string;
  origin: Origin;
  prompt: string | null;
  messages: Message[];
  asks: Ask[];
  /** False for a run of local commands, until the model replies to one. */
  real: boolean;
  /** The slash command that becomes the prompt if the model replies. False once the run is known to be local. */
  command: Extract<Meaning, { kind: "command" }> | null | false;
  /** A row will mark its end. Otherwise the end is read from the model's last reply. */
  marksEnd: boolean;
  /** The real turn that this one follows. */
  after: TurnState | null;
  /** Its first row names a parent that the file does not hold yet, so its end cannot be trusted. */
  orphan: boolean;
  /** Two different rows have one id, or its parents form a cycle. */
  corrupt: boolean;
  /** The person went back to before it, and another prompt took its place. */
  rewound: boolean;
  replied: boolean;
  /** How it will have ended if nothing more is added. `unknown`: the last reply calls no tool, and states no end. */
  outcome: Exclude<TurnStatus, "running"> | null;
  ended: boolean;
  /** The model's last message, whose blocks come one to a row. */
  lastMessageId: string | null;
  lastText: string | null;
  /** Each reply with the messages that it added, so that it can be retracted. */
  replies: { reply: Reply; messages: Message[] }[];
}

export function newTurn(id: string, prompt: Message | null, origin: Origin, marksEnd: boolean): TurnState {
  return {
    id,
    origin,
    prompt: prompt?.text ?? null,
    messages: prompt ? [prompt] : [],
    asks: [],
    real: prompt !== null,
    command: null,
    marksEnd,
    after: null,
    orphan: false,
    corrupt: false,
    rewound: false,
    replied: false,
    outcome: null,
    ended: false,
    lastMessageId: null,
    lastText: null,
    replies: [],
  };
}

/** Adds one row, in causal order. `end_turn` is no end: more blocks may follow it, and a Stop hook may resume it. */
export function advance(turn: TurnState, meaning: Meaning): void {
  if (meaning.kind === "retraction") retract(turn, meaning.rows);
  if (turn.ended) return;
  switch (meaning.kind) {
    case "prompt":
    case "note":
      turn.messages.push(meaning.message);
      break;
    case "command":
      if (!turn.real) turn.command = turn.command === false ? null : meaning;
      break;
    case "wrapper":
      // Text under another prompt id is a wake-up of Claude Code's own, which the model answers in place of the command.
      if (meaning.local) turn.command = false;
      else if (turn.command && (meaning.promptId ?? turn.command.promptId) !== turn.command.promptId)
        turn.command = null;
      break;
    case "stop-hook":
      if (meaning.blocked) turn.outcome = null;
      else if (turn.outcome === "unknown") turn.outcome = "completed";
      break;
    case "reply":
      addReply(turn, meaning);
      break;
    case "results":
      turn.asks = turn.asks.map((ask) =>
        meaning.calls.includes(ask.id) ? settle(ask, meaning.answers, turn.id) : ask,
      );
      break;
    case "end":
      if (meaning.status === "failed") becomeReal(turn);
      turn.outcome = meaning.status;
      turn.ended = meaning.last || (!turn.marksEnd && meaning.status === "interrupted");
      break;
    case "duration":
      if (turn.replied && (turn.outcome ?? "unknown") === "unknown") turn.outcome = "completed";
      turn.ended = true;
      break;
  }
}

function becomeReal(turn: TurnState): void {
  if (!turn.real && turn.command) {
    turn.id = turn.command.promptId ?? turn.id;
    turn.origin = "human";
    turn.prompt = turn.command.text;
    turn.messages.push({ role: "user", text: turn.prompt, origin: "human" });
  }
  turn.real = true;
}

function addReply(turn: TurnState, reply: Reply): void {
  retract(turn, reply.supersedes);
  becomeReal(turn);
  turn.replied = true;
  if (reply.stop === "end") turn.outcome = "completed";
  else turn.outcome = reply.stop === "unstated" && reply.text !== "" && !turn.marksEnd ? "unknown" : null;
  turn.asks.push(...reply.asks);
  const messages = [reply.text, reply.plan].flatMap((text): Message[] => (text ? [{ role: "assistant", text }] : []));
  turn.messages.push(...messages);
  turn.replies.push({ reply, messages });
  noteText(turn, reply);
}

function noteText(turn: TurnState, { messageId, text }: Reply): void {
  if (messageId === null || messageId !== turn.lastMessageId) turn.lastText = null;
  turn.lastMessageId = messageId;
  if (text !== "") turn.lastText = turn.lastText === null ? text : `${turn.lastText}\n${text}`;
}

/** Takes out what the replies in these rows added. An id that the turn does not have, or no longer has, changes nothing. */
export function retract(turn: TurnState, rows: readonly string[]): void {
  if (rows.length === 0) return;
  const gone = turn.replies.filter(({ reply }) => reply.row !== null && rows.includes(reply.row));
  if (gone.length === 0) return;
  turn.replies = turn.replies.filter((each) => !gone.includes(each));
  turn.messages = turn.messages.filter((message) => !gone.some(({ messages }) => messages.includes(message)));
  turn.asks = turn.asks.filter(({ id }) => !gone.some(({ reply }) => reply.asks.some((ask) => ask.id === id)));
  turn.lastText = null;
  for (const { reply } of turn.replies) noteText(turn, reply);
}

/** `overtaken`: a later turn exists, so this one is not running, even if nothing says how it ended. */
function statusOf(turn: TurnState, overtaken: boolean): TurnStatus {
  if (turn.corrupt) return "unknown";
  // Each block of a message repeats its stop reason, so one that has had only thinking so far is not over.
  const readsAsEnded =
    !turn.marksEnd && turn.outcome !== null && (turn.outcome !== "completed" || turn.lastText !== null);
  if (!turn.ended && !readsAsEnded) return overtaken ? "unknown" : "running";
  return turn.orphan ? "unknown" : (turn.outcome ?? "unknown");
}

export function toTurn(turn: TurnState, overtaken: boolean): Turn {
  const status = statusOf(turn, overtaken);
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
