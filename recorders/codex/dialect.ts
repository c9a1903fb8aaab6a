import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { Dialect, ModelRequest, Reply } from "../model/dialect.js";
import type { RequestSummary } from "../timeline/events.schema.js";
import { isContextPart } from "./context-messages.js";
import { at, type Fields, listAt, parseOrKeep, textAt } from "./json.js";
import { toolCall } from "./tool-calls.js";

const SIDE_TEXTS: Record<string, string> = {
  title: JSON.stringify({ title: "Scripted title" }),
  compaction: "Scripted summary",
};

const textsOf = (parts: unknown[]) => parts.flatMap((part) => textAt(part, "text") ?? []);
const isOutput = (item: unknown) => textAt(item, "type")?.endsWith("_output") === true;
const isModelsOwn = (item: unknown) => at(item, "role") === "assistant" || textAt(item, "type")?.endsWith("_call");
const outputOf = (item: unknown) => textAt(item, "output") ?? textsOf(listAt(item, "output")).join("\n");

function promptsOf(item: unknown): string[] {
  if (at(item, "role") !== "user") return [];
  return listAt(item, "content").flatMap((part, index) => {
    const text = textAt(part, "text");
    return text === undefined || isContextPart(item, index, text) ? [] : [text];
  });
}

/**
 * The prompts in each item, with the output of prompt hooks. A request does not label that output. It is known by its
 * place, between a prompt and the model's answer: Codex's own developer messages come before a prompt, or in a tag.
 */
function promptsByItem(input: unknown[]): string[][] {
  const isDevelopers = (item: unknown) => at(item, "role") === "developer";
  return input.map((item, index) => {
    if (!isDevelopers(item)) return promptsOf(item);
    const before = input.slice(0, index).findLast((each) => !isDevelopers(each));
    const after = input.slice(index).find((each) => !isDevelopers(each));
    if (promptsOf(before).length === 0 || (after !== undefined && !isModelsOwn(after))) return [];
    return textsOf(listAt(item, "content")).filter((text) => !text.trimStart().startsWith("<"));
  });
}

function toolNames(tools: unknown[]): string[] {
  return tools.flatMap((tool) =>
    at(tool, "type") === "namespace"
      ? toolNames(listAt(tool, "tools"))
      : (textAt(tool, "name") ?? textAt(tool, "type") ?? []),
  );
}

function purposeOf({ method, path, body }: ModelRequest, metadata: unknown): string {
  if (method !== "POST" || !/\/responses(?:\?|$)/.test(path)) return "other";
  // A title request quotes the user's prompt, so only the schema that it asks for gives it away.
  if (at(body, "text", "format", "schema", "properties", "title")) return "title";
  const kind = textAt(metadata, "request_kind") ?? "turn";
  return kind === "turn" || kind === "compaction" ? kind : "other";
}

function summarise(request: ModelRequest): RequestSummary {
  const { body, headers } = request;
  const metadata = parseOrKeep(String(headers["x-codex-turn-metadata"]));
  const purpose = purposeOf(request, metadata);
  // A side request wraps the conversation in the vendor's own instructions.
  const input = purpose === "turn" ? listAt(body, "input") : [];
  const prompts = promptsByItem(input);
  const named = {
    lane: at(metadata, "thread_source") === "subagent" ? "subagent" : undefined,
    model: textAt(body, "model"),
    effort: textAt(body, "reasoning", "effort"),
    sessionId: textAt(metadata, "thread_id"),
    turnId: textAt(metadata, "turn_id"),
  };
  return {
    purpose,
    path: request.path,
    ...Object.fromEntries(Object.entries(named).filter(([, value]) => value !== undefined)),
    tools: toolNames([body, ...input].flatMap((holder) => listAt(holder, "tools"))),
    prompts: prompts.flat(),
    results: input.filter(isOutput).map((item) => ({ callId: textAt(item, "call_id") ?? "", output: outputOf(item) })),
    fresh: input
      .map((item, index) => (isOutput(item) ? [outputOf(item)] : (prompts[index] ?? [])))
      .slice(input.findLastIndex(isModelsOwn) + 1)
      .flat(),
  };
}

function reply(response: ServerResponse): Reply {
  const serial = randomUUID().slice(0, 8);
  const id = `resp_${serial}`;
  const message = { type: "message", role: "assistant", id: `msg_${serial}` };
  let said: string | null = null;
  let opened = false;

  function send(type: string, fields: Fields): void {
    open();
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  }

  function open(): void {
    if (opened) return;
    opened = true;
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
    send("response.created", { response: { id } });
  }

  function endMessage(phase: string): void {
    if (said === null) return;
    send("response.output_item.done", { item: { ...message, phase, content: [{ type: "output_text", text: said }] } });
  }

  function end(type: string, fields: Fields = {}): void {
    send(type, { response: { id, ...fields } });
    response.end();
  }

  return {
    open,
    text(delta) {
      if (said === null) send("response.output_item.added", { item: { ...message, content: [] } });
      said = (said ?? "") + delta;
      send("response.output_text.delta", { delta });
    },
    finish() {
      endMessage("final_answer");
      end("response.completed");
    },
    call({ id: callId, tool, input, namespace }) {
      endMessage("commentary");
      const form =
        typeof input === "string"
          ? { type: "custom_tool_call", input }
          : { type: "function_call", arguments: JSON.stringify(input ?? {}) };
      send("response.output_item.done", { item: { ...form, call_id: callId, name: tool, namespace } });
      end("response.completed");
    },
    // Codex takes this code as final, and shows the message as it is.
    fail: (text) => end("response.failed", { error: { code: "invalid_prompt", message: text } }),
  };
}

export const responsesDialect: Dialect = {
  summarise,
  answerSide(_request, summary, response) {
    const text = SIDE_TEXTS[summary.purpose];
    if (text === undefined) {
      response.writeHead(404, { "content-type": "application/json" });
      response.end(JSON.stringify({ error: { message: "The scripted model does not serve this request." } }));
      return;
    }
    const side = reply(response);
    side.text(text);
    side.finish();
  },
  reply: (_request, response) => reply(response),
  toolCall,
};
