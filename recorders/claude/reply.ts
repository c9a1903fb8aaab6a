/** Writes a Messages API response: server-sent events, or one JSON message if the request did not ask for a stream. */
import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { type Fields, fieldsOf } from "../../profiles/json.js";
import { beginEvents, type Failure, type ModelRequest, type Reply, sendEvent, sendJson } from "../model/dialect.js";

/** Well inside the time after which the agent takes a silent stream for a dead one. */
const PING_MS = 5000;
/** The agent passes a thinking block's signature back unread. */
const SIGNATURE = "c2NyaXB0ZWQ=";

const ERROR_TYPES: Record<number, string> = {
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

const EARLY_ENDS = { refusal: "refusal", "token-limit": "max_tokens" };

function errorBody({ message, status = 400, error }: Failure) {
  const type = ERROR_TYPES[status] ?? (status >= 500 ? "api_error" : "invalid_request_error");
  return { type: "error", error: { type, message, ...error } };
}

/** The statuses that the agent takes for passing faults. */
export const isRetried = ({ status = 400 }: Failure) => status >= 500 || [401, 408, 409, 429].includes(status);

export function replyTo(request: ModelRequest, response: ServerResponse): Reply {
  const { model, stream } = fieldsOf(request.body);
  const id = `msg_${randomUUID().slice(0, 8)}`;
  const blocks: Fields[] = [];
  let usage: Fields = { input_tokens: 10, output_tokens: 1 };
  let openText: { type: "text"; text: string } | undefined;
  let ping: NodeJS.Timeout | undefined;

  const message = (stop_reason: string | null) => ({
    ...{ id, type: "message", role: "assistant", model, content: blocks },
    ...{ stop_reason, stop_sequence: null, usage },
  });

  function open(): void {
    if (stream !== true || response.headersSent) return;
    beginEvents(response);
    sendEvent(response, "message_start", { message: message(null) });
    ping = setInterval(() => sendEvent(response, "ping"), PING_MS).unref();
    response.once("close", () => clearInterval(ping));
  }

  function sendOfBlock(type: "start" | "delta" | "stop", fields: Fields = {}): void {
    if (stream === true) sendEvent(response, `content_block_${type}`, { index: blocks.length - 1, ...fields });
  }

  function endText(): void {
    open();
    if (openText) sendOfBlock("stop");
    openText = undefined;
  }

  /** `empty` has the fields of the block that its deltas fill in. */
  function beginBlock(block: Fields, empty: Fields): void {
    endText();
    blocks.push(block);
    sendOfBlock("start", { content_block: { ...block, ...empty } });
  }

  function wholeBlock(block: Fields, empty: Fields, ...deltas: Fields[]): void {
    beginBlock(block, empty);
    for (const delta of deltas) sendOfBlock("delta", { delta });
    sendOfBlock("stop");
  }

  return {
    open,
    endText,
    usage({ input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }) {
      usage = {
        input_tokens: input,
        cache_creation_input_tokens: cacheWrite,
        cache_read_input_tokens: cacheRead,
        output_tokens: output,
      };
    },
    text(text) {
      const block = openText ?? { type: "text", text: "" };
      if (!openText) beginBlock(block, {});
      openText = block;
      block.text += text;
      sendOfBlock("delta", { delta: { type: "text_delta", text } });
    },
    think: (thinking) =>
      wholeBlock(
        { type: "thinking", thinking, signature: SIGNATURE },
        { thinking: "", signature: "" },
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature: SIGNATURE },
      ),
    call: ({ id: callId, tool, input }) =>
      wholeBlock(
        { type: "tool_use", id: callId, name: tool, input },
        { input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ),
    finish(early) {
      endText();
      clearInterval(ping);
      const usual = blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
      const stop_reason = early ? EARLY_ENDS[early] : usual;
      if (stream !== true) return sendJson(response, 200, message(stop_reason));
      sendEvent(response, "message_delta", { delta: { stop_reason, stop_sequence: null }, usage });
      sendEvent(response, "message_stop");
      response.end();
    },
    fail(failure) {
      clearInterval(ping);
      if (response.headersSent) {
        sendEvent(response, "error", errorBody(failure));
        response.end();
        return;
      }
      if (!isRetried(failure) && !response.hasHeader("x-should-retry")) response.setHeader("x-should-retry", "false");
      sendJson(response, failure.status ?? 400, errorBody(failure));
    },
  };
}
