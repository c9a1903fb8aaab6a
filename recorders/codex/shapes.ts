import type { EventOf, TimelineEvent } from "../timeline/events.schema.js";
import { keyPaths } from "../timeline/shapes.js";
import { at, textAt } from "./json.js";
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

function rowShapes({ record }: EventOf<"transcript">): string[] {
  const type = textAt(record, "type");
  const kind = `row ${kindOf(type, textAt(record, "payload", "type"), textAt(record, "payload", "item", "type"))}`;
  if (TIMING_ROW.test(kind)) return [];
  return type === KIND_ONLY_ROW ? [kind] : [kind, ...pathsOf(kind, record)];
}

/** Gives the same for a timeline and for its redacted copy. */
export function shapes(timeline: readonly TimelineEvent[]): string[] {
  const bearsOnIt = (event: TimelineEvent) =>
    event.type === "rpc" ? event.peer === "tui" : event.type === "transcript";
  const events = timeline.filter(bearsOnIt).map(redact);
  const traffic = events.filter((event) => event.type === "rpc");
  const rows = events.filter((event) => event.type === "transcript");
  const threads = traffic.map(({ message }) => at(message, "result", "thread"));
  const lasting = threads.filter((thread) => at(thread, "ephemeral") === false && !at(thread, "source", "subAgent"));
  const own = new Set(lasting.map((thread) => textAt(thread, "id")));
  const subagents = new Set(
    rows.filter((row) => at(row.record, "payload", "source", "subagent")).map((row) => row.file),
  );
  const ownRows = rows.filter((row) => !subagents.has(row.file));
  return [...new Set([...trafficShapes(traffic, own), ...ownRows.flatMap(rowShapes)])].sort();
}
