/** Writes a Responses API response, as server-sent events. */
import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { Fields } from "../../profiles/json.js";
import { beginEvents, type Reply, sendEvent, sendJson } from "../model/dialect.js";
import type { Usage } from "../model/script.schema.js";

/** This API counts cached tokens among the input tokens. */
function usageFields({ input = 0, output = 0, cacheRead = 0, cacheWrite = 0, reasoning = 0 }: Usage): Fields {
  const allInput = input + cacheRead + cacheWrite;
  return {
    input_tokens: allInput,
    input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: reasoning },
    total_tokens: allInput + output,
  };
}

const EARLY_ENDS = { refusal: "content_filter", "token-limit": "max_output_tokens" };

export function replyTo(response: ServerResponse): Reply {
  const serial = () => randomUUID().slice(0, 8);
  const id = `resp_${serial()}`;
  let message: { item: Fields; text: string } | undefined;
  let usage: Fields | undefined;

  function open(): void {
    if (response.headersSent) return;
    beginEvents(response);
    sendEvent(response, "response.created", { response: { id } });
  }

  function send(type: string, fields: Fields): void {
    open();
    sendEvent(response, `response.${type}`, fields);
  }

  function endText(phase = "commentary"): void {
    if (!message) return;
    send("output_item.done", {
      item: { ...message.item, phase, content: [{ type: "output_text", text: message.text }] },
    });
    message = undefined;
  }

  function end(type: string, fields: Fields): void {
    send(type, { response: { id, ...fields } });
    response.end();
  }

  return {
    open,
    endText,
    usage(counts) {
      usage = usageFields(counts);
    },
    text(delta) {
      if (!message) {
        message = { item: { type: "message", role: "assistant", id: `msg_${serial()}` }, text: "" };
        send("output_item.added", { item: { ...message.item, content: [] } });
      }
      message.text += delta;
      send("output_text.delta", { delta });
    },
    think(text) {
      endText();
      const item = { type: "reasoning", id: `rs_${serial()}` };
      send("output_item.added", { item: { ...item, summary: [] } });
      send("reasoning_summary_part.added", { item_id: item.id, summary_index: 0 });
      send("reasoning_summary_text.delta", { item_id: item.id, summary_index: 0, delta: text });
      send("reasoning_summary_text.done", { item_id: item.id, summary_index: 0, text });
      send("output_item.done", { item: { ...item, summary: [{ type: "summary_text", text }] } });
    },
    call({ id: callId, tool, input, namespace }) {
      endText();
      const form =
        typeof input === "string"
          ? { type: "custom_tool_call", input }
          : { type: "function_call", arguments: JSON.stringify(input ?? {}) };
      send("output_item.done", { item: { ...form, call_id: callId, name: tool, namespace } });
    },
    finish(early) {
      endText("final_answer");
      if (early) end("incomplete", { status: "incomplete", incomplete_details: { reason: EARLY_ENDS[early] }, usage });
      else end("completed", { usage });
    },
    fail({ message: text, status, error }) {
      if (status !== undefined && !response.headersSent)
        sendJson(response, status, { error: { message: text, ...error } });
      // Codex takes `invalid_prompt` as final, and shows the message as it is. It retries a code that it does not know.
      else
        end("failed", {
          error: { code: status && status >= 429 ? "server_error" : "invalid_prompt", message: text, ...error },
        });
    },
  };
}
