import { at, listAt, textAt } from "../../profiles/json.js";
import { childrenOf } from "../timeline/children.js";
import type { EventOf, TimelineEvent } from "../timeline/events.schema.js";
import { type Ability, type AgentRecord, keyPaths, type RecordSource } from "../timeline/shapes.js";
import { redact } from "./redact.js";

/** The methods that make up a conversation. The rest, such as titles and rate limits, come when they come. */
const CONVERSATION = /^(?:turn\/|item\/|error$|serverRequest\/resolved$|thread\/(?:start|status\/changed)$)/;
/** Output that a command writes early enough comes with no delta, and a diff is worked out beside the turn. */
const TIMING_METHOD = /\/outputDelta$|^turn\/diff\//;
/** Written when a response ends, unless an interrupt gets there first. */
const TIMING_ROW = /:token_count$/;
/** Its keys name whichever tools had started, and whatever changed since the last such row. */
const KIND_ONLY_ROW = "world_state";

const threadOf = (body: unknown) => textAt(body, "threadId") ?? textAt(body, "thread", "id");
const kindOf = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(":");
const pathsOf = (kind: string, body: unknown) => keyPaths(body).map((path) => `${kind} ${path}`);

function trafficShapes(traffic: EventOf<"rpc">[], own: Set<string | undefined>): string[] {
  const requests = new Map<string, string>();
  return traffic.flatMap(({ instance, connection, direction, message }) => {
    const method = textAt(message, "method");
    const exchange = (toServer: boolean) => JSON.stringify([instance, connection, toServer, message.id]);
    if (method === undefined) {
      const asked = requests.get(exchange(direction !== "to-server"));
      return asked ? pathsOf(`reply ${asked}`, message.result ?? { error: message.error }) : [];
    }
    const startsOwn = method === "thread/start" && at(message, "params", "ephemeral") !== true;
    const isOwn = startsOwn || own.has(threadOf(message.params));
    if (!isOwn || !CONVERSATION.test(method) || TIMING_METHOD.test(method)) return [];
    if ("id" in message) requests.set(exchange(direction === "to-server"), method);
    const kind = `rpc ${kindOf(method, textAt(message, "params", "item", "type"))}`;
    return [kind, ...pathsOf(kind, message.params)];
  });
}

const rowKindOf = (row: unknown) =>
  kindOf(textAt(row, "type"), textAt(row, "payload", "type"), textAt(row, "payload", "item", "type"));

function rowShapes({ record }: EventOf<"transcript">): string[] {
  const type = textAt(record, "type");
  const kind = `row ${rowKindOf(record)}`;
  if (TIMING_ROW.test(kind)) return [];
  return type === KIND_ONLY_ROW ? [kind] : [kind, ...pathsOf(kind, record)];
}

/** The threads that the scenario talks to: not the one that makes a title, nor a subagent's. */
function ownThreads(messages: readonly unknown[]): Set<string | undefined> {
  const threads = messages.map((message) => at(message, "result", "thread"));
  const lasting = threads.filter((thread) => at(thread, "ephemeral") === false && !at(thread, "source", "subAgent"));
  return new Set(lasting.map((thread) => textAt(thread, "id")));
}

function subagentFiles(timeline: readonly TimelineEvent[]): Set<string> {
  const rows = timeline.filter((event) => event.type === "transcript");
  return new Set(rows.filter((row) => at(row.record, "payload", "source", "subagent")).map((row) => row.file));
}

/** Gives the same for a timeline and for its redacted copy. */
export function shapes(timeline: readonly TimelineEvent[]): string[] {
  const bearsOnIt = (event: TimelineEvent) =>
    event.type === "rpc" ? event.peer === "tui" : event.type === "transcript";
  const events = timeline.filter(bearsOnIt).map(redact);
  const traffic = events.filter((event) => event.type === "rpc");
  const subagents = subagentFiles(events);
  const rows = events.filter((event) => event.type === "transcript").filter((row) => !subagents.has(row.file));
  const own = ownThreads(traffic.map(({ message }) => message));
  return [...new Set([...trafficShapes(traffic, own), ...rows.flatMap(rowShapes)])].sort();
}

/** Codex warns if it finds no bubblewrap that it trusts, as when the install cache is in the temporary folder. */
const warnsOfMachine = (message: unknown) =>
  textAt(message, "method") === "configWarning" && /bubblewrap/.test(textAt(message, "params", "summary") ?? "");

const machineRemarks = (timeline: readonly TimelineEvent[]) =>
  timeline.some((event) => event.type === "rpc" && warnsOfMachine(event.message))
    ? /\s*⚠ (?:1 warning\b|Codex could not find bubblewrap).*|^.*(?:sandboxing#prereq|bubblewrap in the meantime).*/
    : undefined;

interface Message {
  message: unknown;
  connection: string;
  toServer: boolean;
  at: number;
}

/** What the server sends. What a client sends, even the agent's own front end, is that client's choice. */
function trafficRecords(messages: readonly Message[]): AgentRecord[] {
  const own = ownThreads(messages.map(({ message }) => message));
  const requests = new Map<string, AgentRecord>();
  return messages.flatMap(({ message, connection, toServer, at: position }): AgentRecord[] => {
    const [method, params] = [textAt(message, "method"), at(message, "params")];
    const exchange = JSON.stringify([connection, at(message, "id")]);
    if (!method) {
      const [asked, body] = [requests.get(exchange), at(message, "result")];
      return asked && body && !toServer ? [{ ...asked, kind: `${asked.kind} reply`, body, at: position }] : [];
    }
    const isOwn = (method === "thread/start" && at(params, "ephemeral") !== true) || own.has(threadOf(params));
    const intermittent = !isOwn || !CONVERSATION.test(method) || TIMING_METHOD.test(method);
    const kind = kindOf(method, textAt(params, "item", "type"));
    const record: AgentRecord = { area: "rpc", kind, body: params, at: position, intermittent };
    if (toServer) requests.set(exchange, record);
    return toServer || warnsOfMachine(message) ? [] : [record];
  });
}

function userTextOf(payload: unknown): string | undefined {
  if (at(payload, "role") !== "user") return undefined;
  return listAt(payload, "content")
    .map((part) => textAt(part, "text"))
    .join("\n");
}

/** By rollout. `codex exec` and the app-server changed their formats in different releases, 0.148.0 and 0.151.0. */
function headlessClients(timeline: readonly TimelineEvent[]): Map<string, string> {
  const rows = timeline.some(({ type }) => type === "frame") ? [] : timeline.filter((row) => row.type === "transcript");
  const openings = rows.filter(({ record }) => at(record, "type") === "session_meta");
  return new Map(
    openings.map(({ file, record }) => [file, at(record, "payload", "source") === "exec" ? "exec" : "app-server"]),
  );
}

function records(timeline: readonly TimelineEvent[]): AgentRecord[] {
  const clients = headlessClients(timeline);
  const subagents = subagentFiles(timeline);
  const messages: Message[] = [];
  const found: AgentRecord[] = [];
  for (const { child, protocol, lines } of childrenOf(timeline)) {
    for (const { pipe, record, at } of lines.filter(
      ({ pipe, record }) => pipe !== "stderr" && typeof record !== "string",
    )) {
      if (protocol === "rpc") messages.push({ message: record, connection: child, toServer: pipe === "stdin", at });
      if (protocol !== "stream" || pipe !== "stdout") continue;
      found.push({
        area: "stream",
        kind: kindOf(textAt(record, "type"), textAt(record, "item", "type")),
        body: record,
        at,
      });
    }
  }
  for (const [position, event] of timeline.entries()) {
    if (event.type === "rpc") {
      const { message, instance, connection, direction } = event;
      const toServer = direction === "to-server";
      messages.push({ message, connection: `${instance} ${connection}`, toServer, at: position });
    } else if (event.type === "hook") {
      found.push({ area: "hook", kind: String(event.payload.hook_event_name), body: event.payload, at: position });
    } else if (event.type === "transcript") {
      const kind = rowKindOf(event.record);
      const subagent = subagents.has(event.file);
      const intermittent = subagent || TIMING_ROW.test(kind);
      const body = kind === KIND_ONLY_ROW ? null : event.record;
      found.push({
        area: "transcript",
        kind,
        body,
        at: position,
        intermittent,
        subagent,
        client: subagent ? undefined : clients.get(event.file),
        userText: userTextOf(at(body, "payload")),
      });
    }
  }
  return [...found, ...trafficRecords(messages)];
}

/** What Codex answers when it has no such tool, or has it switched off. */
const NO_SUCH_TOOL = /unsupported (?:custom tool )?call|is unavailable/;

/** Codex may carry out a call of a tool that it does not offer the model, as 0.177.3 does with `request_user_input`. */
function abilitiesIn({ kind, body }: AgentRecord, all: readonly AgentRecord[]): Ability[] {
  if (!/^response_item:(?:function|custom_tool)_call$/.test(kind)) return [];
  const [value, call] = [textAt(body, "payload", "name"), textAt(body, "payload", "call_id")];
  const result = all.find((each) => each.kind === `${kind}_output` && textAt(each.body, "payload", "call_id") === call);
  const isMcp = textAt(body, "payload", "namespace")?.startsWith("mcp__");
  if (!value || !result || isMcp || NO_SUCH_TOOL.test(textAt(result.body, "payload", "output") ?? "")) return [];
  return [{ what: "tool", value, intermittent: true }];
}

export const RECORD_SOURCE: RecordSource = {
  records,
  abilitiesIn,
  machineRemarks,
  keyedByData: /^(changes|answers|readStates|agentsStates|agents_states)$/,
  opaque: /^(config|outputSchema|dynamicTools|dynamic_tools|tools|replacement_history|guardian_history)$/,
  // The output of a command that ends at once may be missed, and is then null.
  intermittentFields: /^(time_to_first_token_ms|aggregatedOutput)$/,
};
