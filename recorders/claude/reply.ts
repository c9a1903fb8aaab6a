import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { ModelRequest, Reply } from "../model/dialect.js";
import { type Fields, fieldsOf } from "./json.js";

const USAGE = { input_tokens: 10, output_tokens: 1 };
/** Well inside the time after which the agent takes a silent stream for a dead one. */
const PING_MS = 5000;

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json", "x-should-retry": "false" });
  response.end(JSON.stringify(body));
}

export const errorBody = (message: string, type = "invalid_request_error") => ({
  type: "error",
  error: { type, message },
});

const messageFor = (request: ModelRequest, content: Fields[], stopReason: string | null) => ({
  id: `msg_${randomUUID().slice(0, 8)}`,
  type: "message",
  role: "assistant",
  model: fieldsOf(request.body).model,
  content,
  stop_reason: stopReason,
  stop_sequence: null,
  usage: USAGE,
});

function streamedReply(request: ModelRequest, response: ServerResponse): Reply {
  const send = (type: string, fields: Fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  let ping: NodeJS.Timeout | undefined;
  let inText = false;

  function open(): void {
    if (response.headersSent) return;
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
    send("message_start", { message: messageFor(request, [], null) });
    ping = setInterval(() => send("ping"), PING_MS).unref();
    response.once("close", () => clearInterval(ping));
  }

  function endText(): void {
    open();
    if (inText) send("content_block_stop", { index: 0 });
  }

  function end(stopReason: string): void {
    clearInterval(ping);
    send("message_delta", { delta: { stop_reason: stopReason, stop_sequence: null }, usage: USAGE });
    send("message_stop");
    response.end();
  }

  return {
    open,
    text(text) {
      open();
      if (!inText) send("content_block_start", { index: 0, content_block: { type: "text", text: "" } });
      inText = true;
      send("content_block_delta", { index: 0, delta: { type: "text_delta", text } });
    },
    finish() {
      endText();
      end("end_turn");
    },
    call({ id, tool, input }) {
      endText();
      const index = inText ? 1 : 0;
      send("content_block_start", { index, content_block: { type: "tool_use", id, name: tool, input: {} } });
      send("content_block_delta", { index, delta: { type: "input_json_delta", partial_json: JSON.stringify(input) } });
      send("content_block_stop", { index });
      end("tool_use");
    },
    fail(message) {
      if (!response.headersSent) return sendJson(response, 400, errorBody(message));
      clearInterval(ping);
      send("error", errorBody(message));
      response.end();
    },
  };
}

function wholeReply(request: ModelRequest, response: ServerResponse): Reply {
  let text = "";
  const end = (stopReason: string, ...calls: Fields[]) =>
    sendJson(response, 200, messageFor(request, [...(text ? [{ type: "text", text }] : []), ...calls], stopReason));
  return {
    open() {},
    text(delta) {
      text += delta;
    },
    finish: () => end("end_turn"),
    call: ({ id, tool, input }) => end("tool_use", { type: "tool_use", id, name: tool, input }),
    fail: (message) => sendJson(response, 400, errorBody(message)),
  };
}

/** A Messages API response: server-sent events, or one JSON message where the request did not ask for a stream. */
export function replyTo(request: ModelRequest, response: ServerResponse): Reply {
  return (fieldsOf(request.body).stream === true ? streamedReply : wholeReply)(request, response);
}
