import { openingTag, type RecordKind } from "../../record-kind.js";
import { fieldsOf, listOf, stringOf, textOf } from "./fields.js";

/** The tags that the transcript's reader acts on, or that Claude Code puts around a message whose origin it gives. */
const KNOWN_TAG =
  /^(command-(name|message)|local-command-\w+|bash-\w+|system-reminder|task-notification|pasted_content|cross-session-message|channel)$/;

export function recordKind(record: unknown): RecordKind | null {
  const row = fieldsOf(record);
  if (typeof row.type !== "string" || "payload" in row) return null;
  const detail = stringOf(row.subtype) ?? stringOf(fieldsOf(row.attachment).type);
  const kind = detail === null ? row.type : `${row.type}/${detail}`;
  const { content } = fieldsOf(row.message);
  if (row.type !== "user" || listOf(content).some((block) => block.type === "tool_result")) return { kind };
  const tag = openingTag(textOf(content));
  const source = stringOf(row.promptSource) ?? stringOf(fieldsOf(row.origin).kind) ?? (row.isMeta ? "meta" : null);
  return { kind, prompt: { source, tag, knownTag: KNOWN_TAG.test(tag ?? "") } };
}
