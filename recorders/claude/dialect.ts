import { isAbsolute, join } from "node:path";
import { at, fieldsOf, listAt, textAt } from "../../profiles/json.js";
import { CompatError } from "../error.js";
import {
  type Dialect,
  type Failure,
  type ModelRequest,
  type Reply,
  sendJson,
  type ToolCall,
} from "../model/dialect.js";
import type { ModelStep, ScriptedQuestion } from "../model/script.schema.js";
import type { RequestSummary } from "../timeline/events.schema.js";
import { toldIn } from "./history.js";
import { isRetried, replyTo } from "./reply.js";
import { COMPACTION } from "./wording.js";

/** The tool takes no question with fewer than two options. It adds a row for free text to every one. */
const LEAST_OPTIONS = ["Skip", "Decide later"];

function questionInput({ question, options = [], multiSelect = false }: ScriptedQuestion, index: number) {
  const labels = options.length > 0 ? options : LEAST_OPTIONS;
  return {
    question,
    header: `Question ${index + 1}`,
    multiSelect,
    options: labels.map((label, place) => ({ label, description: `Choice ${place + 1}` })),
  };
}

function toolCall({ ask, run, write, call }: ModelStep, id: string, workspace: string): ToolCall {
  if (ask) return { id, tool: "AskUserQuestion", input: { questions: [ask, ...(ask.also ?? [])].map(questionInput) } };
  if (run) {
    // The command alone decides whether the agent asks first: it does for any that is not read-only.
    const background = run.background ? { run_in_background: true } : {};
    return { id, tool: "Bash", input: { command: run.command, description: "Scripted command", ...background } };
  }
  if (write)
    return {
      id,
      tool: "Write",
      input: { file_path: isAbsolute(write.file) ? write.file : join(workspace, write.file), content: write.content },
    };
  if (!call) throw new CompatError("usage", "The model step calls no tool.", { hint: "Use ask, run, write or call." });
  const prefix = call.namespace ? `mcp__${call.namespace.replace(/^mcp__|__$/g, "")}__` : "";
  return { id, tool: prefix + call.tool, input: call.input };
}

/** Side requests that carry the whole conversation and its tools, as a turn does. Their newest text identifies them. */
const SIDE_REQUESTS: [purpose: string, opening: RegExp][] = [
  ["suggestion", /^\[SUGGESTION MODE/],
  ["goal", /^Based on the conversation transcript above, has the following stopping condition/],
  ["other", /^(Describe your most recent action|The user stepped away)/],
];

const SIDE_TEXTS: Record<string, string> = {
  title: JSON.stringify({ title: "Scripted session" }),
  suggestion: "run the tests",
  goal: JSON.stringify({ ok: true, reason: "Scripted verdict" }),
};

/** 2.1.358 asks for a suggestion while its turn is still ending, and drops one that arrives before the end. */
const SUGGESTION_LATENCY_MS = 1500;

/** Auto mode's classifier asks for its verdict in a tag. These allow the action, by the tag that would end the reply. */
const VERDICTS: Record<string, string> = {
  "</block>": "<block>no</block>",
  "</severity>": "<severity>0</severity>",
};

const verdictFor = (body: unknown) => listAt(body, "stop_sequences").flatMap((stop) => VERDICTS[String(stop)] ?? [])[0];

function sideText({ body }: ModelRequest, purpose: string): string {
  // 2.1.358 asks how likely its suggestion is, and shows none that comes without a figure.
  const rated = purpose === "suggestion" && toldIn(body).some(({ text }) => text.includes("percent chance"));
  return verdictFor(body) ?? `${SIDE_TEXTS[purpose] ?? "Scripted reply"}${rated ? " | 90" : ""}`;
}

function purposeOf({ method, body }: ModelRequest, path: string, newest: string[]): string {
  if (path.endsWith("/count_tokens")) return "count-tokens";
  if (method !== "POST" || !path.endsWith("/v1/messages")) return "other";
  if (listAt(body, "tools").length === 0) {
    if (at(body, "output_config", "format", "schema", "properties", "title")) return "title";
    if (verdictFor(body)) return "review";
    // A turn under `--tools ""` has no tools either. Only a conversation is told the date.
    if (!at(body, "tools") || !JSON.stringify(listAt(body, "messages")).includes("Today's date is ")) return "other";
  }
  return SIDE_REQUESTS.find(([, opening]) => newest.some((text) => opening.test(text)))?.[0] ?? "turn";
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
    model: textAt(body.model),
    effort: textAt(body, "output_config", "effort"),
    sessionId: textAt(request.headers["x-claude-code-session-id"]),
  };
  return {
    purpose,
    path,
    ...Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined)),
    tools: purpose === "turn" ? listAt(body, "tools").flatMap((tool) => textAt(tool, "name") ?? []) : [],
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
    finish(early) {
      if (summary) reply.text(summary.includes("<summary>") ? summary : `<summary>${summary}</summary>`);
      reply.finish(early);
    },
  };
}

/** The same for a request and its repeats, which may ask for no stream or order their reminders differently. */
function identityOf({ headers, body }: ModelRequest): string {
  const told = toldIn(body).map(({ text, callId }) => callId ?? text.split("\n", 1)[0]);
  return JSON.stringify([headers["x-claude-code-session-id"], headers["x-claude-code-agent-id"], told.sort()]);
}

/**
 * The Messages API. Even with retries off, the agent sends a failed request again, up to three times in 2.1.358, each
 * without some feature. Those have the purpose `repeat` and get the same error, so one `fail` step fails one turn.
 * A status that the agent retries is different: the retry is a turn's request, and takes the next step.
 */
export function messagesDialect(): Dialect {
  const failures = new Map<string, Failure>();
  return {
    summarise(request) {
      const summary = summarise(request);
      if (summary.purpose !== "turn" || failures.size === 0 || !failures.has(identityOf(request))) return summary;
      return { ...summary, purpose: "repeat", tools: [], prompts: [], results: [], fresh: [] };
    },
    answerSide(request, { purpose, path }, response) {
      if (purpose === "count-tokens") return sendJson(response, 200, { input_tokens: 10 });
      const reply = replyTo(request, response);
      if (!path.endsWith("/v1/messages")) return reply.fail({ message: "Not found", status: 404 });
      if (purpose === "repeat") return reply.fail(failures.get(identityOf(request)) ?? { message: "" });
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
        fail(failure) {
          if (!isRetried(failure)) failures.set(identityOf(request), failure);
          reply.fail(failure);
        },
      };
    },
    toolCall,
  };
}
