import type { Ask, Message, Origin } from "../../reading.schema.js";
import { withoutPasteWrapper } from "../prompt.js";
import { askOf } from "./asks.js";
import { type Fields, fieldsOf, listOf, stringOf, textOf } from "./fields.js";

/** What a row means for its turn. It keeps none of the vendor's payloads. */
export type Meaning =
  | { kind: "prompt"; promptId: string | null; message: Message; queued: boolean }
  /** A message that starts no turn: absorbed by the running one, or appended by a plugin. */
  | { kind: "note"; message: Message }
  /** A local command, shell mode or the like. The model may reply to it. */
  | { kind: "wrapper" }
  | { kind: "reply"; messageId: string | null; text: string; final: boolean; asks: Ask[] }
  | { kind: "results"; calls: string[]; answers: Fields | null }
  /** `last` when no version writes `turn_duration` after it. */
  | { kind: "abort"; status: "interrupted" | "failed"; last: boolean }
  | { kind: "duration" }
  | { kind: "link" };

const LINK: Meaning = { kind: "link" };

/** Rows that say nothing about turns. */
const BOOKKEEPING = new Set([
  "agent-color",
  "agent-name",
  "agent-setting",
  "ai-title",
  "api-request",
  "api-request-blob",
  "api-request-route",
  "api-request-shape",
  "atis-latch",
  "call-started",
  "cost-state",
  "custom-title",
  "declined-call",
  "file-history-delta",
  "file-history-snapshot",
  "last-prompt",
  "mode",
  "permission-mode",
  "pr-link",
  "progress",
  "queue-operation",
  "summary",
  "tag",
  "tools-used",
]);

const ORIGINS = new Map<unknown, Origin>([
  ["human", "human"],
  ["peer", "peer"],
  ["plugin", "plugin"],
  ["channel", "channel"],
  ["task-notification", "system"],
]);
const SOURCES = new Map<unknown, Origin>([
  ["typed", "human"],
  ["queued", "human"],
  ["system", "system"],
]);
const WRAPPER = /^(?:<(?:command-name|local-command-\w+|bash-\w+|system-reminder)>|\/compact(?:\s|$))/;

/** Null for a row of no known type. */
export function meaningOf(row: Fields): Meaning | null {
  switch (row.type) {
    case "user":
      return userMeaning(row);
    case "assistant":
      return assistantMeaning(row);
    case "system":
      return row.subtype === "turn_duration" ? { kind: "duration" } : LINK;
    case "attachment":
      return attachmentMeaning(fieldsOf(row.attachment));
    default:
      return typeof row.type === "string" && BOOKKEEPING.has(row.type) ? LINK : null;
  }
}

function assistantMeaning(row: Fields): Meaning {
  const message = fieldsOf(row.message);
  // After hitting the output limit, the agent asks the model to go on.
  if (row.isApiErrorMessage === true && (row.apiError ?? row.error) !== "max_output_tokens") {
    return { kind: "abort", status: "failed", last: false };
  }
  if (message.model === "<synthetic>") return LINK;
  const calls = listOf(message.content).filter(
    (block) => block.type === "tool_use" && block.name === "AskUserQuestion",
  );
  return {
    kind: "reply",
    messageId: stringOf(message.id),
    text: textOf(message.content),
    final: message.stop_reason === "end_turn" || message.stop_reason === "stop_sequence",
    asks: calls.map(askOf),
  };
}

/** The fields decide. Opening words count only in a row that has none, since a person may type any of them. */
function userMeaning(row: Fields): Meaning {
  const { content } = fieldsOf(row.message);
  const results = listOf(content).filter((block) => block.type === "tool_result");
  if (results.length > 0) {
    const { answers } = fieldsOf(row.toolUseResult);
    const calls = results.map((block) => stringOf(block.tool_use_id) ?? "");
    return { kind: "results", calls, answers: answers ? fieldsOf(answers) : null };
  }
  const text = textOf(content);
  const promptId = stringOf(row.promptId);
  const prompt = (message: Message): Meaning => ({
    kind: "prompt",
    promptId,
    message,
    queued: row.promptSource === "queued",
  });
  const origin = row.origin ? (ORIGINS.get(fieldsOf(row.origin).kind) ?? "unknown") : SOURCES.get(row.promptSource);
  if (row.promptSource === undefined) {
    if (text.startsWith("<command-message>") && row.isMeta !== true)
      return prompt(userMessage(typedCommand(text), origin ?? "human"));
    if (origin === undefined) {
      if (text.startsWith("[Request interrupted by user")) {
        return {
          kind: "abort",
          status: "interrupted",
          last: "interruptedMessageId" in row || !text.includes("for tool use"),
        };
      }
      if (row.isMeta === true || row.isCompactSummary === true || WRAPPER.test(text)) return { kind: "wrapper" };
      if (text.startsWith("<task-notification>")) return prompt(userMessage(text, "system"));
    } else if (row.isMeta === true && origin === "plugin")
      return { kind: "note", message: userMessage(text, origin, row.origin) };
  }
  return prompt(userMessage(text, origin ?? "unknown", row.origin));
}

function attachmentMeaning(attachment: Fields): Meaning {
  if (attachment.type === "plugin_note") {
    // The row is first written with its content held back, and again when the model is given it.
    const text = Array.isArray(attachment.content) ? attachment.content.filter(stringOf).join("\n") : "";
    return text === "" ? LINK : { kind: "note", message: userMessage(text, "plugin", { name: attachment.plugin }) };
  }
  if (attachment.type !== "queued_command") return LINK;
  const unmarked = attachment.commandMode === "prompt" && attachment.isMeta !== true ? "human" : "system";
  const origin = attachment.origin ? (ORIGINS.get(fieldsOf(attachment.origin).kind) ?? "unknown") : unmarked;
  return { kind: "note", message: userMessage(textOf(attachment.prompt), origin, attachment.origin) };
}

/** A peer's own words are in `body`; the row's content wraps them in instructions to the model. */
function userMessage(text: string, origin: Origin, source?: unknown): Message {
  const { body, name, server, from } = fieldsOf(source);
  const own = origin === "plugin" ? withoutPluginWrapper(text) : withoutPasteWrapper(text);
  const message: Message = { role: "user", text: stringOf(body) ?? own, origin };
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

/** A custom command as it was typed. */
function typedCommand(text: string): string {
  const [name, args] = ["command-name", "command-args"].map((tag) => {
    const start = text.indexOf(`<${tag}>`);
    return start === -1 ? "" : text.slice(start + tag.length + 2, text.lastIndexOf(`</${tag}>`));
  });
  return name ? `${name} ${args}`.trimEnd() : text;
}
