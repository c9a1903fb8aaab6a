import type { Question } from "../../reading.schema.js";
import { asyncQuestionId } from "./async-reply.js";
import { type Fields, fields, list, string, strings } from "./fields.js";
import type { Entry } from "./thread.js";

/** Item types as the app-server spells them. A rollout capitalises the first letter. */
const KNOWN_ITEMS = new Set([
  "userMessage",
  "agentMessage",
  "collabAgentToolCall",
  "commandExecution",
  "contextCompaction",
  "dynamicToolCall",
  "enteredReviewMode",
  "exitedReviewMode",
  "fileChange",
  "hookPrompt",
  "imageGeneration",
  "imageView",
  "mcpToolCall",
  "plan",
  "reasoning",
  "sleep",
  "subAgentActivity",
  "webSearch",
]);

function itemType(item: Fields): string {
  const type = string(item.type) ?? "";
  return type.charAt(0).toLowerCase() + type.slice(1);
}

export function isKnownItem(item: Fields): boolean {
  return KNOWN_ITEMS.has(itemType(item));
}

/** Codex runs `!command` and `/compact` as turns of their own, with no message in them. */
export function isLocalWork(item: Fields): boolean {
  return itemType(item) === "contextCompaction" || item.source === "userShell" || item.source === "user_shell";
}

/** The message that an item holds, if it is one. */
export function messageIn(item: Fields): Entry | null {
  const type = itemType(item);
  if (type !== "userMessage" && type !== "agentMessage") return null;
  const id = string(item.id);
  const asked = id === null ? [] : list(item.questions).map((entry, index) => asyncQuestion(fields(entry), id, index));
  return {
    id,
    role: type === "userMessage" ? "user" : "assistant",
    text: string(item.text) ?? contentText(item.content),
    clientId: string(item.clientId ?? item.client_id),
    async: item.delivery === "async",
    questions: asked,
  };
}

export function contentText(content: unknown): string {
  return list(content)
    .map((part) => string(fields(part).text) ?? "")
    .join("");
}

function asyncQuestion(question: Fields, callId: string, index: number): Question {
  return {
    id: asyncQuestionId(callId, index),
    text: string(question.title) ?? "",
    options: strings(question.options),
    multiSelect: false,
    secret: false,
  };
}

/** The questions of `request_user_input`, from the model's arguments or from the server's request. */
export function blockingQuestions(questions: unknown): Question[] {
  return list(questions)
    .map(fields)
    .map((question) => ({
      id: string(question.id) ?? "",
      text: string(question.question) ?? "",
      options: strings(list(question.options).map((option) => fields(option).label)),
      multiSelect: false,
      secret: question.isSecret === true,
    }));
}
