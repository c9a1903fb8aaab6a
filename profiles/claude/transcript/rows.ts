import { at, type Fields, fieldsOf, listOf, stringOf, stringsOf, textAt } from "../../json.js";
import type { Ask, Message, Origin } from "../../reading.schema.js";
import { blocksOf, textOf } from "../content.js";
import { withoutPasteWrapper } from "../prompt.js";
import type { RowTraits } from "../versions.js";
import { askOf } from "./asks.js";

/** What a row means for its turn. It keeps none of the vendor's payloads. */
export type Meaning =
  | Prompt
  /** A message that starts no turn: absorbed by the running one, or appended by a plugin. */
  | { kind: "note"; message: Message }
  /** A slash command. Most are local, but the model answers some, such as /goal. */
  | { kind: "command"; promptId: string | null; text: string }
  /** Other text that Claude Code puts in the user's role. `local`: it is about a command that the model will not answer. */
  | { kind: "wrapper"; promptId: string | null; local: boolean }
  /** A Stop hook has run. `blocked`: it has sent the model back to work. */
  | { kind: "stop-hook"; blocked: boolean }
  | Reply
  | { kind: "results"; calls: string[]; answers: Fields | null }
  /** `last`: no `turn_duration` will follow. */
  | { kind: "end"; status: "completed" | "interrupted" | "failed"; last: boolean }
  /** The model refused, and another took over. What the first had said, in the rows with these ids, is withdrawn. */
  | { kind: "retraction"; rows: string[] }
  | { kind: "duration" }
  | { kind: "link" };

export interface Prompt {
  kind: "prompt";
  promptId: string | null;
  message: Message;
  /** How it was submitted, such as `typed` or `queued`. */
  source: string | null;
  /** The row itself says that its session had earlier turns. */
  later: boolean;
}

export interface Reply {
  kind: "reply";
  /** The id of its row or line. */
  row: string | null;
  /** The rows that it takes the place of. */
  supersedes: string[];
  messageId: string | null;
  text: string;
  /** Why the model stopped. `unstated`: early 2.1 releases write a row before they know. */
  stop: "end" | "more" | "unstated";
  /** The plan that the model puts to the person. */
  plan: string | null;
  asks: Ask[];
}

const LINK: Meaning = { kind: "link" };

/** Rows that say nothing about turns. */
const BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
  artifact-autoreact-ledger artifact-comment-monitor atis-latch attribution-snapshot bridge-session call-started
  content-replacement continued-in cost-state custom-title declined-call dev-mods ended-by-model file-history-delta
  file-history-snapshot fork-context-ref frame-link history-suppression isolation-latch last-prompt
  marble-origami-commit marble-origami-reset marble-origami-snapshot memory-mode mode observer-ref permission-mode
  pr-link queue-operation relocated session-owner summary tag tools-used
  worktree-state`.split(/\s+/),
);

const ORIGINS = new Map<unknown, Origin>([
  ["human", "human"],
  ["peer", "peer"],
  ["coordinator", "peer"],
  ["observer", "peer"],
  ["plugin", "plugin"],
  ["channel", "channel"],
  ["task-notification", "system"],
  ["auto-continuation", "system"],
  ["observer-activity", "system"],
]);
/** A program that runs `claude -p` or an SDK stands in for the person. */
const SOURCES = new Map<unknown, Origin>([
  ["typed", "human"],
  ["queued", "human"],
  ["suggestion_accepted", "human"],
  ["sdk", "human"],
  ["system", "system"],
]);
/** For a row with neither field. */
const OPENINGS: [RegExp, Origin][] = [
  [/^<(?:task|agent|bash)-notification>/, "system"],
  [/^<teammate-message[ >]/, "peer"],
  [/^<channel /, "channel"],
];
const LOCAL = /^(?:<(?:local-command-caveat|bash-\w+)>|\/compact(?:\s|$))/;
const WRAPPER = /^<(?:local-command-\w+|system-reminder)>/;
export const INTERRUPTION = "[Request interrupted by user";

/** Null for a row of no known type. */
export function meaningOf(row: Fields, traits: RowTraits): Meaning | null {
  switch (row.type) {
    case "user":
      return resultsIn(row, row.toolUseResult) ?? userMeaning(row, traits);
    case "assistant":
      return assistantMeaning(row, traits);
    case "system":
      return systemMeaning(row);
    case "progress":
      // Early 2.1 releases note the start of each hook. A Stop hook runs only once the model has finished.
      return /^(?:Subagent)?Stop$/.test(textAt(row.data, "hookEvent") ?? "")
        ? { kind: "stop-hook", blocked: false }
        : LINK;
    case "attachment":
      return attachmentMeaning(fieldsOf(row.attachment));
    default:
      return typeof row.type === "string" && BOOKKEEPING.has(row.type) ? LINK : null;
  }
}

function systemMeaning(row: Fields): Meaning {
  if (row.subtype === "turn_duration") return { kind: "duration" };
  if (row.retractedMessageUuids) return { kind: "retraction", rows: stringsOf(row.retractedMessageUuids) };
  if (row.subtype === "stop_hook_summary" && listOf(row.hookErrors).length === 0) {
    return { kind: "stop-hook", blocked: false };
  }
  // A skill such as /review runs in a subagent. Its turn ends at the launch, and the result starts another.
  const launched = row.subtype === "local_command" && stringOf(row.content)?.includes("<forked-skill-launch>");
  return launched ? { kind: "end", status: "completed", last: true } : LINK;
}

function assistantMeaning(row: Fields, traits: RowTraits): Meaning {
  // After hitting the output limit, the agent asks the model to go on.
  if (row.isApiErrorMessage === true && (row.apiError ?? row.error) !== "max_output_tokens") {
    return { kind: "end", status: "failed", last: !traits.durationAfterAbort };
  }
  return replyIn(row) ?? LINK;
}

/** The model's reply in a transcript row or a stream's line. Null if Claude Code wrote the message itself. */
export function replyIn(row: Fields): Reply | null {
  const { id, model, content, stop_reason: reason } = fieldsOf(row.message);
  if (model === "<synthetic>") return null;
  const text = textOf(content);
  const calls = blocksOf(content, "tool_use");
  const unstated = !reason && calls.length === 0 && row.isAbortedMidStream !== true;
  const exit = calls.find(({ name }) => name === "ExitPlanMode");
  return {
    kind: "reply",
    row: stringOf(row.uuid),
    supersedes: stringsOf(row.supersedesUuids),
    messageId: stringOf(id),
    // A model may open with a block of blank lines, before it thinks.
    text: text.trim() === "" ? "" : text,
    stop: reason === "end_turn" || reason === "stop_sequence" ? "end" : unstated ? "unstated" : "more",
    plan: stringOf(at(exit, "input", "plan")),
    asks: calls.filter(({ name }) => name === "AskUserQuestion").map(askOf),
  };
}

/** The tool results in a user row, if it has any. `details` is the tool's own structured result. */
export function resultsIn(row: Fields, details: unknown): Meaning | null {
  const results = blocksOf(fieldsOf(row.message).content, "tool_result");
  if (results.length === 0) return null;
  const { answers } = fieldsOf(details);
  const calls = results.map((block) => stringOf(block.tool_use_id) ?? "");
  return { kind: "results", calls, answers: answers ? fieldsOf(answers) : null };
}

/** Who a row's own fields say that it is from. */
export function statedOrigin(row: Fields): Origin | undefined {
  return row.origin ? (ORIGINS.get(fieldsOf(row.origin).kind) ?? "unknown") : SOURCES.get(row.promptSource);
}

/** The fields decide. Opening words count only in a row that has none, since a person may type any of them. */
function userMeaning(row: Fields, traits: RowTraits): Meaning {
  const text = textOf(fieldsOf(row.message).content);
  const stated = statedOrigin(row);
  if (row.promptSource !== undefined) return promptIn(row, text, stated ?? "unknown");
  if (text.startsWith("<command-message>") && row.isMeta !== true) {
    return promptIn(row, typedCommand(text), stated ?? "human");
  }
  if (stated === "plugin" && row.isMeta === true)
    return { kind: "note", message: userMessage(text, stated, row.origin) };
  if (stated && !text.startsWith("<command-name>")) return promptIn(row, text, stated);
  return unmarkedMeaning(row, text, traits);
}

function unmarkedMeaning(row: Fields, text: string, traits: RowTraits): Meaning {
  const promptId = stringOf(row.promptId);
  if (text.startsWith(INTERRUPTION)) {
    const denial = text.includes("for tool use") && !("interruptedMessageId" in row);
    return { kind: "end", status: "interrupted", last: !denial || !traits.durationAfterAbort };
  }
  const opening = OPENINGS.find(([pattern]) => pattern.test(text))?.[1];
  if (opening) return promptIn(row, text, opening);
  if (row.isSidechain === true && row.parentUuid === null) return promptIn(row, text, "peer");
  if (text.startsWith("Stop hook feedback:")) return { kind: "stop-hook", blocked: true };
  if (text.startsWith("<command-name>") && row.isMeta !== true) {
    return { kind: "command", promptId, text: typedCommand(text) };
  }
  const local = row.isCompactSummary === true || LOCAL.test(text);
  if (local || row.isMeta === true) return { kind: "wrapper", promptId, local };
  if (WRAPPER.test(text)) return { kind: "wrapper", promptId: null, local };
  // Claude Code writes the first prompt of the session that it opens to carry out an approved plan.
  if (typeof row.planContent === "string") return promptIn(row, text, "system");
  // 2.1.226 gives no origin to a typed command that runs in a subagent, such as /code-review.
  return promptIn(row, text, traits.marksTurns && !/^\/[\w:-]+(?: |$)/.test(text) ? "unknown" : "human");
}

function promptIn(row: Fields, text: string, origin: Origin): Prompt {
  const fromParent = row.isSidechain === true && (origin === "unknown" || (origin === "human" && !row.origin));
  return {
    kind: "prompt",
    promptId: stringOf(row.promptId),
    message: userMessage(text, fromParent ? "peer" : origin, row.origin),
    source: stringOf(row.promptSource),
    later: Number(at(row.turnPosition, "turnIndex")) > 1,
  };
}

function attachmentMeaning(attachment: Fields): Meaning {
  if (attachment.type === "plugin_note") {
    // The row is first written with its content held back, and again when the model is given it.
    const text = stringsOf(attachment.content).join("\n");
    return text === "" ? LINK : { kind: "note", message: userMessage(text, "plugin", { name: attachment.plugin }) };
  }
  if (attachment.type !== "queued_command") return LINK;
  const unmarked = attachment.commandMode === "prompt" && attachment.isMeta !== true ? "human" : "system";
  const origin = statedOrigin(attachment) ?? unmarked;
  return { kind: "note", message: userMessage(textOf(attachment.prompt), origin, attachment.origin) };
}

/** A peer's own words are in `body`; the row's content wraps them in instructions to the model. */
export function userMessage(text: string, origin: Origin, source?: unknown): Message {
  const { name, server, from } = fieldsOf(source);
  const own = origin === "plugin" ? withoutPluginWrapper(text) : withoutPasteWrapper(text);
  const message: Message = { role: "user", text: textAt(source, "body") ?? own, origin };
  const sender = stringOf(name ?? server ?? from);
  if (sender !== null) message.sender = sender;
  return message;
}

function withoutPluginWrapper(text: string): string {
  const opening = /^The .{1,200} plugin sent a message:\n/.exec(text);
  if (!opening) return text;
  const closing = text.lastIndexOf("\n\nThis is how");
  return text.slice(opening[0].length, closing === -1 ? undefined : closing);
}

/** A slash command as it was typed. */
function typedCommand(text: string): string {
  const [name, args] = ["command-name", "command-args"].map((tag) => {
    const start = text.indexOf(`<${tag}>`);
    return start === -1 ? "" : text.slice(start + tag.length + 2, text.lastIndexOf(`</${tag}>`));
  });
  return name ? `${name} ${args}`.trimEnd() : text;
}
