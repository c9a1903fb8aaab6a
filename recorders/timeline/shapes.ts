import type { TimelineEvent } from "./events.schema.js";

/** A record, message or payload that an agent wrote, named by its kind. */
export interface AgentRecord {
  area: "transcript" | "rpc" | "stream" | "hook" | "session" | "request";
  kind: string;
  body: unknown;
  /** Its event's position on the timeline. */
  at: number;
  /** Whether a run has it depends on timing. */
  intermittent?: boolean;
  /** It is a subagent's, and so is intermittent too. */
  subagent?: boolean;
  /** In a run with no terminal: what started its session, where the agent has several ways that write differently. */
  client?: string;
  /** The text of a row in the user's role, where the agent may add tags. */
  userText?: string;
}

/** A tool or slash command that a record shows the agent to have. */
export interface Ability {
  what: "tool" | "slash-command";
  value: string;
  /** Another run may lack it though the agent has it, as when the scripted model calls another tool. */
  intermittent?: boolean;
}

/** What an agent's recordings need, to be reduced to facts. */
export interface RecordSource {
  records(timeline: readonly TimelineEvent[]): AgentRecord[];
  /** `all` is every record of the same run. */
  abilitiesIn(record: AgentRecord, all: readonly AgentRecord[]): Ability[];
  /** What the agent draws because of the machine that it ran on, if the recording shows that there is any. */
  machineRemarks?(timeline: readonly TimelineEvent[]): RegExp | undefined;
  /** The field in which records name the session's permission mode. */
  permissionModeField?: string;
  /** Fields whose keys are data, such as a path or a question's text. */
  keyedByData: RegExp;
  /** Fields whose content is a setting, a catalogue or the scenario's own. */
  opaque: RegExp;
  /** Fields that are present, or set, only if something else was quick enough. */
  intermittentFields: RegExp;
}

function pathsUnder(value: unknown, path: string): string[] {
  if (typeof value !== "object" || value === null) return [path];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => pathsUnder(item, `${path}[]`))
    : Object.entries(value).flatMap(([key, item]) => pathsUnder(item, path ? `${path}.${key}` : key));
  if (inner.length > 0) return inner;
  return [Array.isArray(value) ? `${path}[]` : path];
}

/** The sorted, distinct paths to a value's leaves, such as `message.content[].text`. An empty container is a leaf. */
export function keyPaths(value: unknown): string[] {
  return [...new Set(pathsUnder(value, ""))].filter(Boolean).sort();
}

/**
 * The mask for a text that the agent draws from a fixed set, such as `‹◐|◑›`. It names the members, so a release that
 * draws from another set shows as a change.
 */
export const oneOf = (members: readonly string[]): string => `‹${members.join("|")}›`;
