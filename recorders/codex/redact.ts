import type { TimelineEvent } from "../timeline/events.schema.js";
import { stubText } from "../timeline/stub.js";
import { isCodexContext } from "./context-messages.js";
import { type Fields, isFields } from "./json.js";

/** Longer text survives only in a field that is known to carry the conversation, so a new prompt cannot leak. */
const LONGEST_UNKNOWN_TEXT = 200;
const CONVERSATION_KEYS = new Set(["text", "delta", "message", "output", "arguments", "input", "last_agent_message"]);
const PRIVATE_KEY = /instructions$|^(?:authorization|serverName|installation_?id)$/i;

function redactText(text: string, key: string, vendors: boolean): string {
  const unknown = text.length > LONGEST_UNKNOWN_TEXT && !CONVERSATION_KEYS.has(key);
  return vendors || unknown || isCodexContext(text) || text.includes("You are Codex, ") ? stubText(text) : text;
}

function redactValue(value: unknown, key: string, vendors: boolean): unknown {
  if (typeof value === "string") return redactText(value, key, vendors);
  if (Array.isArray(value)) return value.map((item) => redactValue(item, key, vendors));
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [
      name,
      redactValue(inner, name, vendors || PRIVATE_KEY.test(name) || (name === "content" && value.role === "developer")),
    ]),
  );
}

export function redact(event: TimelineEvent): TimelineEvent {
  if (event.type === "rpc") return { ...event, message: redactValue(event.message, "", false) as Fields };
  if (event.type === "transcript") return { ...event, record: redactValue(event.record, "", false) };
  return event;
}
