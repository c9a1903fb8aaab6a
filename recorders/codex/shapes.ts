import type { TimelineEvent } from "../timeline/events.schema.js";
import { keyPaths } from "../timeline/shapes.js";
import { at, textAt } from "./json.js";

/** The methods that make up a conversation. The rest, such as titles and rate limits, come when they come. */
const CONVERSATION = /^(?:turn\/|item\/|error$|serverRequest\/resolved$|thread\/(?:start|status\/changed)$)/;

const threadOf = (body: unknown) => textAt(body, "threadId") ?? textAt(body, "thread", "id");
const kindOf = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(":");
const described = (kind: string, body: unknown) => [kind, ...keyPaths(body).map((path) => `${kind} ${path}`)];

function trafficShapes(timeline: readonly TimelineEvent[]): string[] {
  const traffic = timeline.flatMap((event) => (event.type === "rpc" && event.peer === "tui" ? [event] : []));
  const threads = traffic.map(({ message }) => at(message, "result", "thread"));
  const own = new Set(threads.filter((thread) => at(thread, "ephemeral") === false).map((thread) => at(thread, "id")));
  const requests = new Map<string, string>();

  return traffic.flatMap(({ instance, connection, direction, message }) => {
    const method = textAt(message, "method");
    const exchange = (toServer: boolean) => JSON.stringify([instance, connection, toServer, message.id]);
    if (method === undefined) {
      const asked = requests.get(exchange(direction !== "to-server"));
      return asked ? described(`reply ${asked}`, message.result ?? { error: message.error }) : [];
    }
    const startsOwn = method === "thread/start" && at(message, "params", "ephemeral") !== true;
    if (!CONVERSATION.test(method) || !(startsOwn || own.has(threadOf(message.params)))) return [];
    if ("id" in message) requests.set(exchange(direction === "to-server"), method);
    return described(`rpc ${kindOf(method, textAt(message, "params", "item", "type"))}`, message.params);
  });
}

function rowShapes(event: TimelineEvent): string[] {
  if (event.type !== "transcript") return [];
  const { record } = event;
  const payload = at(record, "payload");
  const kind = kindOf(textAt(record, "type"), textAt(payload, "type"), textAt(payload, "item", "type"));
  return described(`row ${kind}`, record);
}

export function shapes(timeline: readonly TimelineEvent[]): string[] {
  return [...new Set([...trafficShapes(timeline), ...timeline.flatMap(rowShapes)])].sort();
}
