import type { Dialect, ModelRequest, Reply } from "../model/dialect.js";
import type { RequestSummary } from "../timeline/events.schema.js";
import { toldIn } from "./history.js";
import { fieldsOf, listOf, textOf } from "./json.js";
import { errorBody, replyTo, sendJson } from "./reply.js";
import { toolCall } from "./tool-calls.js";
import { COMPACTION } from "./wording.js";

/** Requests that carry the whole conversation and its tools, and are still no turn, by how their last text begins. */
const ASIDES: [purpose: string, opening: RegExp][] = [
  ["suggestion", /^\[SUGGESTION MODE/],
  ["other", /^(Describe your most recent action|The user stepped away)/],
];

const SIDE_TEXTS: Record<string, string> = {
  title: JSON.stringify({ title: "Scripted session" }),
  suggestion: "run the tests",
};

/** 2.1.358 asks for a suggestion while its turn is still ending, and drops one that arrives before the end. */
const SUGGESTION_LATENCY_MS = 1500;

/** 2.1.358 asks how likely its suggestion is, and shows none that comes without a figure. */
function sideText({ body }: ModelRequest, purpose: string): string {
  const rated = purpose === "suggestion" && toldIn(body).some(({ text }) => text.includes("percent chance"));
  return `${SIDE_TEXTS[purpose] ?? "Scripted reply"}${rated ? " | 90" : ""}`;
}

function purposeOf({ method, body }: ModelRequest, path: string, newest: string[]): string {
  if (path.endsWith("/count_tokens")) return "count-tokens";
  if (method !== "POST" || !path.endsWith("/v1/messages")) return "other";
  const { tools, output_config } = fieldsOf(body);
  if (listOf(tools).length > 0) {
    return ASIDES.find(([, opening]) => newest.some((text) => opening.test(text)))?.[0] ?? "turn";
  }
  const { schema } = fieldsOf(fieldsOf(output_config).format);
  return "title" in fieldsOf(fieldsOf(schema).properties) ? "title" : "other";
}

function summarise(request: ModelRequest): RequestSummary {
  const body = fieldsOf(request.body);
  const path = request.path.replace(/\?.*/, "");
  const all = toldIn(body);
  const freshPrompts = all.filter(({ fresh, callId }) => fresh && callId === undefined).map(({ text }) => text);
  const purpose = purposeOf(request, path, freshPrompts);
  const told = purpose === "turn" ? all : [];
  const known = {
    lane: request.headers["x-claude-code-agent-id"] ? "subagent" : undefined,
    model: textOf(body.model),
    effort: textOf(fieldsOf(body.output_config).effort),
    sessionId: textOf(request.headers["x-claude-code-session-id"]),
  };
  return {
    purpose,
    path,
    ...Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined)),
    tools: purpose === "turn" ? listOf(body.tools).flatMap((tool) => textOf(fieldsOf(tool).name) ?? []) : [],
    prompts: told.flatMap(({ text, callId }) => (callId === undefined ? [text] : [])),
    results: told.flatMap(({ text, callId }) => (callId === undefined ? [] : [{ callId, output: text }])),
    fresh: told.flatMap(({ text, fresh }) => (fresh ? [text] : [])),
  };
}

/** Given a summary without these tags, 2.1.358 asks again, which would take a second step of the script. */
function asSummary(reply: Reply): Reply {
  let summary = "";
  return {
    ...reply,
    text(delta) {
      summary += delta;
    },
    finish() {
      reply.text(summary.includes("<summary>") ? summary : `<summary>${summary}</summary>`);
      reply.finish();
    },
  };
}

/** Tells a request from any that says something new. A repeat may drop the stream or lay out its reminders anew. */
function identityOf({ headers, body }: ModelRequest): string {
  const told = toldIn(body).map(({ text, callId }) => callId ?? text.split("\n", 1)[0]);
  return JSON.stringify([headers["x-claude-code-session-id"], headers["x-claude-code-agent-id"], told.sort()]);
}

/**
 * The Messages API. Even with retries off, the agent sends a failed request again, up to three times in 2.1.358, each
 * without some feature. Those have the purpose `repeat` and get the same error, so one `fail` step fails one turn.
 */
export function messagesDialect(): Dialect {
  const failures = new Map<string, string>();
  return {
    summarise(request) {
      const summary = summarise(request);
      if (summary.purpose !== "turn" || failures.size === 0 || !failures.has(identityOf(request))) return summary;
      return { ...summary, purpose: "repeat", tools: [], prompts: [], results: [], fresh: [] };
    },
    answerSide(request, { purpose, path }, response) {
      if (purpose === "count-tokens") return sendJson(response, 200, { input_tokens: 10 });
      if (!path.endsWith("/v1/messages")) return sendJson(response, 404, errorBody("Not found", "not_found_error"));
      const reply = replyTo(request, response);
      if (purpose === "repeat") return reply.fail(failures.get(identityOf(request)) ?? "");
      reply.text(sideText(request, purpose));
      if (purpose === "suggestion") setTimeout(() => reply.finish(), SUGGESTION_LATENCY_MS).unref();
      else reply.finish();
    },
    reply(request, response) {
      const plain = replyTo(request, response);
      const compacting = toldIn(request.body).some(({ text, fresh }) => fresh && COMPACTION.test(text));
      const reply = compacting ? asSummary(plain) : plain;
      return {
        ...reply,
        fail(message) {
          failures.set(identityOf(request), message);
          reply.fail(message);
        },
      };
    },
    toolCall,
  };
}
