import type { Ask, Conversation, Message, Turn, TurnStatus } from "../../reading.schema.js";
import { echo, readEnvelope, readQuotedReply } from "./async-reply.js";
import type { BlockingCall, Entry, ThreadLog, TurnLog } from "./thread.js";

interface Asked {
  ask: Ask;
  question: string;
}

/** The async questions so far, by the two ways in which an answer names one. */
interface AskedIndex {
  byId: Map<string, Asked>;
  byQuote: Map<string, Asked[]>;
}

/** A thread as it stands. The result shares nothing that the log goes on to change. */
export function conversationOf(thread: ThreadLog, version: string | null, unknown: Map<string, number>): Conversation {
  const asked: AskedIndex = { byId: new Map(), byQuote: new Map() };
  const logs = thread.turns.filter((turn) => !turn.local || turn.entries.length > 0);
  const turns = logs.map((log) => {
    // A thread runs one turn at a time, so an earlier one has ended, though nothing has said how.
    const overtaken = log.status === "running" && log !== thread.turns.at(-1);
    return turnOf(log, overtaken ? "unknown" : log.status, asked);
  });
  return { sessionId: thread.id, version, turns, unknownKinds: Object.fromEntries(unknown) };
}

function turnOf(log: TurnLog, status: TurnStatus, asked: AskedIndex): Turn {
  const cutShort = status === "interrupted" || status === "failed";
  const placed = [...(log.calls?.values() ?? [])].map((call) => ({ at: call.after, ask: blockingAsk(call, status) }));
  log.entries.forEach((entry, index) => {
    if (entry.role === "user") takeAnswers(entry, log.id, asked);
    else if (entry.questions.length > 0) placed.push({ at: index + 0.5, ask: asyncAsk(entry, cutShort, asked) });
  });
  const prompt = log.entries[0]?.role === "user" ? log.entries[0].text : null;
  const result = log.entries.findLast((entry) => entry.role === "assistant" && !entry.async);
  return {
    id: log.id,
    origin: prompt === null ? "unknown" : "human",
    prompt,
    finalText: status === "completed" ? (result?.text ?? null) : null,
    messages: log.entries.map(messageOf),
    status,
    asks: placed.sort((a, b) => a.at - b.at).map(({ ask }) => ask),
  };
}

function messageOf({ role, text, clientId }: Entry): Message {
  if (role === "assistant") return { role, text };
  return clientId === null ? { role, text, origin: "human" } : { role, text, origin: "human", clientId };
}

function blockingAsk(call: BlockingCall, status: TurnStatus): Ask {
  let state: Ask["state"] = "retired";
  if (call.progress === "answered" || status === "completed") state = "resolved";
  else if (status === "running") state = call.progress === "closed" ? "resolved" : "open";
  const ask: Ask = { id: call.id, blocking: true, questions: call.questions, state, receipts: call.receipts };
  return state === "open" && call.requestId !== null ? { ...ask, requestId: call.requestId } : ask;
}

function asyncAsk({ id, questions }: Entry, retired: boolean, asked: AskedIndex): Ask {
  const ask: Ask = { id: id ?? "", blocking: false, questions, state: retired ? "retired" : "open", receipts: [] };
  for (const question of questions) {
    const entry = { ask, question: question.id };
    const quote = echo(question.text);
    const alike = asked.byQuote.get(quote) ?? [];
    alike.push(entry);
    asked.byQuote.set(quote, alike);
    asked.byId.set(question.id, entry);
  }
  return ask;
}

function takeAnswers({ text, clientId }: Entry, turnId: string, asked: AskedIndex): void {
  if (asked.byId.size === 0) return;
  const take = (target: Asked | undefined, answer: string) => {
    if (!target) return;
    const { ask, question } = target;
    ask.receipts.push({ question, values: [answer], clientId, turnId });
    if (ask.questions.every(({ id }) => hasReceipt({ ask, question: id }))) ask.state = "resolved";
  };
  for (const { id, answer } of readEnvelope(text)) take(asked.byId.get(id), answer);
  const quoted = readQuotedReply(text);
  if (!quoted) return;
  // A quote names no id. It goes to the latest question of those words that lacks an answer, else to the latest.
  const alike = asked.byQuote.get(quoted.quote) ?? [];
  take(alike.findLast((entry) => !hasReceipt(entry)) ?? alike.at(-1), quoted.answer);
}

function hasReceipt({ ask, question }: Asked): boolean {
  return ask.receipts.some((receipt) => receipt.question === question);
}
