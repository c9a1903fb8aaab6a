import { openingTag, type RecordKind } from "../../record-kind.js";
import { fields, string, strings } from "./fields.js";
import { contentText } from "./items.js";

/** The tag of an answer, and those of the context that Codex passes to the model in the user's role. */
const KNOWN_TAG =
  /^(send_user_message_question_reply|user_(shell_command|instructions)|environment_context|turn_aborted|skill|recommended_plugins|subagent_notification|hook_prompt)$/;

export function recordKind(record: unknown): RecordKind | null {
  const row = fields(record);
  if (typeof row.type !== "string" || !("payload" in row)) return null;
  const payload = fields(row.payload);
  const item = fields(payload.item);
  const kind = [row.type, string(payload.type), string(item.type)].filter(Boolean).join("/");
  const prompt = (source: string, text: string): RecordKind => {
    const tag = openingTag(text);
    return { kind, prompt: { source, tag, knownTag: KNOWN_TAG.test(tag ?? "") } };
  };
  if (payload.type === "user_message") return prompt("submitted", string(payload.message) ?? "");
  if (item.type === "UserMessage") return prompt("submitted", contentText(item.content));
  if (payload.type !== "message" || payload.role !== "user") return { kind };
  const [label] = strings(fields(payload.internal_chat_message_metadata_passthrough).content_item_kinds);
  return prompt(label ?? "model input", contentText(payload.content));
}
