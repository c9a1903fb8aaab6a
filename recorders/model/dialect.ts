import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import type { RequestSummary } from "../timeline/events.schema.js";
import type { ModelStep, Usage } from "./script.schema.js";

export interface ModelRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  /** Parsed JSON, or undefined if there was none. */
  body: unknown;
}

export interface ToolCall {
  id: string;
  tool: string;
  input: unknown;
  namespace?: string;
}

export interface Failure {
  message: string;
  /** Without one, the error is of a kind that the agent does not retry. */
  status?: number | undefined;
  /** Further fields of the API's error object. */
  error?: Record<string, unknown> | undefined;
}

/** One response on its way out. `finish` and `fail` end it. */
export interface Reply {
  /** Starts the stream, so that the agent shows a turn at work. Safe to call again. */
  open(): void;
  /** Sets the token counts that the response reports from now on. */
  usage(counts: Usage): void;
  /** Adds to the current block of text, or begins one. */
  text(delta: string): void;
  /** Ends the current block of text, with more of the response to come. */
  endText(): void;
  think(text: string): void;
  call(call: ToolCall): void;
  finish(early?: ModelStep["end"]): void;
  fail(failure: Failure): void;
}

/** One vendor's API, as far as its agent uses it. */
export interface Dialect {
  /** Says what a request is for. Only the purpose `turn` consumes the script. No vendor text goes in the summary. */
  summarise(request: ModelRequest): RequestSummary;
  /** Answers any request whose purpose is not `turn`. */
  answerSide(request: ModelRequest, summary: RequestSummary, response: ServerResponse): void;
  reply(request: ModelRequest, response: ServerResponse): Reply;
  /** The agent's own tool call for an `ask`, `run`, `write` or `call` step. */
  toolCall(step: ModelStep, id: string, workspace: string): ToolCall;
}

export function sendEvent(response: ServerResponse, type: string, fields: object = {}): void {
  response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
}

export function beginEvents(response: ServerResponse): void {
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(body));
}
