import { type Fields, fieldsOf, isFields, listAt, listOf, mapFields, stringOf } from "../../profiles/json.js";
import { childrenOf } from "../timeline/children.js";
import type { TimelineEvent } from "../timeline/events.schema.js";
import { type Ability, type AgentRecord, keyPaths, type RecordSource } from "../timeline/shapes.js";

/** Rows that say what happened in the conversation. Of any other, only the kind counts. */
const CONVERSATION = /^(user|assistant|system|queue-operation|attachment\/(hook_|queued_command|plugin_note))/;

/** Written on a timer, on exit, or when a side request happens to come back. */
const UNTIMELY_ROWS = /^(ai-title|last-prompt|cost-state|file-history-|system\/away_summary)/;

/** The hooks that a turn waits for. The rest run beside it, and race with the end of the run. */
const AWAITED_HOOKS = /^(UserPromptSubmit|PreToolUse|PostToolUse|PostToolUseFailure|PostToolBatch|Stop|PreCompact)$/;

/** Fields whose keys are data, such as a question's text or a call's id. */
const DATA = /^(answers|annotations|input|tool_input|wireToolInputs|wireIngestContext|usage)$/;

/** Present only if a title had come back by then, or if something took long enough to measure. */
const UNTIMELY_FIELDS = /^(slug|session_title|toolInputStreamMs)$/;

function skeleton(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(skeleton);
  if (!isFields(value)) return null;
  const timely = Object.entries(value).filter(([key]) => !UNTIMELY_FIELDS.test(key));
  return mapFields(Object.fromEntries(timely), (item, key) => (DATA.test(key) ? null : skeleton(item)));
}

const pathsOf = (kind: string, value: unknown) => keyPaths(skeleton(value)).map((path) => `${kind} ${path}`);

const kindOf = (row: Fields) => [row.type, row.subtype ?? fieldsOf(row.attachment).type].filter(Boolean).join("/");

/** What a `turn_duration` row closes. Which endings get one differs by release, and a set of kinds would hide it. */
function endingOf(row: Fields, byId: Map<unknown, Fields>): string {
  const seen = new Set<Fields>();
  for (let at = byId.get(row.parentUuid); at && !seen.has(at); at = byId.get(at.parentUuid)) {
    if (at.type === "assistant") return at.isApiErrorMessage ? "an error" : "a reply";
    if (at.type === "user") return "a user row";
    seen.add(at);
  }
  return "no message";
}

export function shapes(timeline: readonly TimelineEvent[]): string[] {
  const rows = timeline
    .flatMap((event) => (event.type === "transcript" && isFields(event.record) ? [event.record] : []))
    .filter((row) => row.isSidechain !== true && row.agentId === undefined && !UNTIMELY_ROWS.test(kindOf(row)));
  const byId = new Map(rows.filter((row) => row.uuid).map((row) => [row.uuid, row]));
  const ofRows = rows.flatMap((row) => {
    const kind = `transcript ${kindOf(row)}`;
    return [
      kind,
      ...(CONVERSATION.test(kindOf(row)) ? pathsOf(kind, row) : []),
      ...(row.subtype === "turn_duration" ? [`${kind} after ${endingOf(row, byId)}`] : []),
    ];
  });
  const ofHooks = timeline
    .flatMap((event) => (event.type === "hook" ? [event.payload] : []))
    .filter((payload) => AWAITED_HOOKS.test(String(payload.hook_event_name)) && payload.agent_id === undefined)
    .flatMap((payload) => pathsOf(`hook ${payload.hook_event_name}`, payload));
  return [...new Set([...ofRows, ...ofHooks])].sort();
}

const textAt = (content: unknown) =>
  typeof content === "string"
    ? content
    : listOf(content)
        .flatMap((block) => stringOf(fieldsOf(block).text) ?? [])
        .join("\n");

function streamKindOf(line: Fields): string {
  const inner = fieldsOf(line.request ?? line.response ?? line.event);
  return [line.type, line.subtype ?? inner.subtype ?? inner.type].filter(Boolean).join("/");
}

/** A request that is retried or cut short decides how many of these come, and whether any does. */
const UNTIMELY_LINES = /^system\/(thinking_tokens|session_title_changed)$/;

/** Its fields depend on whether a folder above the workspace has `.git`, as `/tmp` does while any Codex runs a command. */
const MACHINE_ROW = "attachment/session_context";

function records(timeline: readonly TimelineEvent[]): AgentRecord[] {
  const rows = timeline.flatMap((event) => (event.type === "transcript" ? [fieldsOf(event.record)] : []));
  const byId = new Map(rows.map((row) => [row.uuid, row]));
  const lines = childrenOf(timeline)
    .flatMap(({ protocol, lines }) => (protocol === "stream" ? lines.filter(({ pipe }) => pipe === "stdout") : []))
    .flatMap(({ record, at }) =>
      [record]
        .flat()
        .filter(isFields)
        .map((line) => ({ line, at })),
    );
  const ofStreams = lines.map(({ line, at }): AgentRecord => {
    const kind = streamKindOf(line);
    return { area: "stream", kind, body: line, at, intermittent: UNTIMELY_LINES.test(kind) };
  });
  const others = timeline.flatMap((event, at): AgentRecord[] => {
    if (event.type === "session" && event.content)
      return [{ area: "session", kind: "session", body: event.content, at }];
    if (event.type === "hook") {
      const kind = String(event.payload.hook_event_name);
      const intermittent = !AWAITED_HOOKS.test(kind) || event.payload.agent_id !== undefined;
      return [{ area: "hook", kind, body: event.payload, at, intermittent }];
    }
    if (event.type !== "transcript" || !isFields(event.record)) return [];
    const row = event.record;
    const kind = kindOf(row);
    const subagent = row.isSidechain === true || row.agentId !== undefined;
    const intermittent = subagent || UNTIMELY_ROWS.test(kind);
    const userText = row.type === "user" ? textAt(fieldsOf(row.message).content) : undefined;
    const body = kind === MACHINE_ROW ? null : row;
    const found: AgentRecord = { area: "transcript", kind, body, at, intermittent, subagent, userText };
    if (row.subtype !== "turn_duration") return [found];
    return [found, { ...found, kind: `${kind} after ${endingOf(row, byId)}`, body: null }];
  });
  return [...others, ...ofStreams];
}

/** The `init` line lists the tools. Only the reply to `initialize` gives the aliases of the slash commands. */
function abilitiesIn({ area, kind, body }: AgentRecord): Ability[] {
  if (area !== "stream") return [];
  const tools = kind === "system/init" ? listAt(body, "tools") : [];
  const commands = listAt(body, "response", "response", "commands").map(fieldsOf);
  const names = commands.flatMap(({ name, aliases }) => [name, ...listOf(aliases)]);
  return [
    ...tools.map((name): Ability => ({ what: "tool", value: String(name) })),
    ...names.map((name): Ability => ({ what: "slash-command", value: `/${name}` })),
  ];
}

export const RECORD_SOURCE: RecordSource = {
  records,
  abilitiesIn,
  permissionModeField: "permissionMode",
  keyedByData: /^(answers|annotations|wireToolInputs|wireIngestContext|trackedFileBackups|modelUsage|model_usage\w*)$/,
  opaque: /^(apiErrorParams|structured_output)$/,
  // A session file has its first name only for a moment, if the session is given another.
  intermittentFields: new RegExp(`${UNTIMELY_FIELDS.source}|^nameSource$`),
};
