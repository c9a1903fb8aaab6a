import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import type { RequestSummary } from "../timeline/events.schema.js";
import type { ModelStep } from "./script.schema.js";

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

/** One response on its way out. `finish`, `call` and `fail` each end it. */
export interface Reply {
  /** Starts the stream, so that the agent shows a turn at work. Called before a hold; safe to call again. */
  open(): void;
  /** Adds to the current message's text, at once. */
  text(delta: string): void;
  finish(): void;
  call(call: ToolCall): void;
  fail(message: string): void;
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
