import type { ConversationReader } from "../../profile.js";
import { conversationOf } from "./conversation.js";
import { embeddedJson, type Fields, fields, string, strings } from "./fields.js";
import { blockingQuestions, contentText, isKnownItem, isLocalWork, messageIn } from "./items.js";
import { append, callIn, count, newThread, shelve, type ThreadLog, type TurnLog, turnIn } from "./thread.js";

interface Rollout {
  thread: ThreadLog;
  version: string | null;
  unknown: Map<string, number>;
  /** In legacy history an async question's message has no id: it follows its call. */
  lastAsyncCall: string | null;
}

/** Rows that say nothing about who said what, or how a turn ended. */
const IGNORED = new Set([
  "turn_context",
  "world_state",
  "token_usage_record",
  "retained_context/verified_answer",
  ...[
    "additional_tools",
    "compaction",
    "custom_tool_call",
    "custom_tool_call_output",
    "ghost_snapshot",
    "local_shell_call",
    "reasoning",
    "tool_search_call",
    "tool_search_output",
    "web_search_call",
  ].map((type) => `response_item/${type}`),
  ...[
    "agent_reasoning",
    "agent_reasoning_raw_content",
    "context_compacted",
    "entered_review_mode",
    "exec_command_end",
    "exited_review_mode",
    "item_started",
    "mcp_tool_call_end",
    "patch_apply_end",
    "thread_goal_updated",
    "thread_name_updated",
    "thread_settings_applied",
    "token_count",
    "web_search_end",
  ].map((type) => `event_msg/${type}`),
]);

/**
 * Reads a rollout file. Messages come from its events: `item_completed` in paginated history, `user_message` and
 * `agent_message` in legacy history. Its `response_item` messages are the model's input, with context that Codex added.
 */
export function rolloutReader(): ConversationReader {
  const rollout: Rollout = { thread: newThread(null), version: null, unknown: new Map(), lastAsyncCall: null };
  const read = () => conversationOf(rollout.thread, rollout.version, rollout.unknown);
  return { push: (record) => take(rollout, fields(record)), read, all: () => [read()] };
}

function take(rollout: Rollout, record: Fields): void {
  const payload = fields(record.payload);
  const type = string(record.type) ?? "(untyped)";
  const kind = typeof payload.type === "string" ? `${type}/${payload.type}` : type;
  const handle = HANDLERS.get(kind);
  if (handle) handle(rollout, payload);
  else if (!IGNORED.has(kind)) count(rollout.unknown, kind);
}

const HANDLERS = new Map<string, (rollout: Rollout, payload: Fields) => void>([
  ["session_meta", takeMeta],
  ["compacted", markLocal],
  ["event_msg/task_started", turnOf],
  ["event_msg/task_complete", (rollout, payload) => end(rollout, payload, payload.error ? "failed" : "completed")],
  ["event_msg/turn_aborted", (rollout, payload) => end(rollout, payload, "interrupted")],
  ["event_msg/item_completed", (rollout, payload) => takeItem(rollout, payload, fields(payload.item))],
  ["event_msg/user_message", (rollout, payload) => takeLegacyMessage(rollout, payload, "userMessage")],
  ["event_msg/agent_message", (rollout, payload) => takeLegacyMessage(rollout, payload, "agentMessage")],
  ["response_item/message", takeModelInput],
  ["response_item/function_call", takeCall],
  ["response_item/function_call_output", takeOutput],
]);

/** A fork repeats its parent's meta row after its own. */
function takeMeta(rollout: Rollout, payload: Fields): void {
  rollout.thread.id ??= string(payload.id);
  if (payload.id === rollout.thread.id) rollout.version = string(payload.cli_version) ?? rollout.version;
}

/** The turn that a row names, else the latest. A file whose head is cut off may name none. */
function turnOf({ thread }: Rollout, payload: Fields): TurnLog {
  return turnIn(thread, string(payload.turn_id) ?? thread.turns.at(-1)?.id ?? "");
}

function end({ thread }: Rollout, payload: Fields, status: TurnLog["status"]): void {
  const id = string(payload.turn_id);
  const turn = id === null ? thread.turns.at(-1) : thread.byId.get(id);
  if (turn?.status !== "running") return;
  turn.status = status;
  shelve(turn);
}

function markLocal({ thread }: Rollout): void {
  const turn = thread.turns.at(-1);
  if (turn?.status === "running") turn.local = true;
}

function takeItem(rollout: Rollout, payload: Fields, item: Fields): void {
  const entry = messageIn(item);
  if (entry) append(turnOf(rollout, payload), entry);
  else if (isLocalWork(item)) markLocal(rollout);
  else if (!isKnownItem(item)) count(rollout.unknown, `event_msg/item_completed/${string(item.type)}`);
}

function takeLegacyMessage(rollout: Rollout, payload: Fields, type: string): void {
  const id = payload.delivery === "async" ? rollout.lastAsyncCall : null;
  takeItem(rollout, payload, { ...payload, type, id, text: payload.message });
}

function takeModelInput(rollout: Rollout, payload: Fields): void {
  if (payload.role === "user" && contentText(payload.content).startsWith("<user_shell_command>")) markLocal(rollout);
}

function takeCall(rollout: Rollout, payload: Fields): void {
  const id = string(payload.call_id);
  if (payload.name === "request_user_input_async") rollout.lastAsyncCall = id;
  if (payload.name !== "request_user_input" || id === null) return;
  callIn(turnOf(rollout, payload), id, blockingQuestions(fields(embeddedJson(payload.arguments)).questions));
}

/** The tool's output is what the model is given, so it is the receipt of a blocking question. */
function takeOutput({ thread }: Rollout, payload: Fields): void {
  const turn = thread.turns.at(-1);
  const call = turn?.calls?.get(string(payload.call_id) ?? "");
  if (!turn || !call) return;
  const output = string(payload.output) ?? contentText(payload.output);
  const { answers } = fields(embeddedJson(output));
  if (answers === undefined) {
    // Any other text is Codex refusing the call, as it does outside Plan mode: nobody was asked.
    if (!output.startsWith("aborted") && !output.includes("cancelled")) turn.calls?.delete(call.id);
    return;
  }
  call.progress = "answered";
  call.receipts = call.questions
    .map(({ id }) => ({ question: id, values: strings(fields(fields(answers)[id]).answers) }))
    .filter(({ values }) => values.length > 0)
    .map((receipt) => ({ ...receipt, clientId: null, turnId: turn.id }));
}
