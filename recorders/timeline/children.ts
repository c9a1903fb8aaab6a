// Reads the events of agents that ran on pipes.
import type { EventOf, TimelineEvent } from "./events.schema.js";
import { type AgentRecord, keyPaths, type RecordSource } from "./shapes.js";

export interface Child extends Pick<EventOf<"child.start">, "child" | "protocol"> {
  /** The position of its start on the timeline. */
  at: number;
  lines: (EventOf<"child.line"> & { at: number })[];
  exit?: EventOf<"child.exit">;
}

/** An instance's children in the order of their starts, each as far as it had come before `end`. */
export function childrenOf(timeline: readonly TimelineEvent[], end = timeline.length, instance?: string): Child[] {
  const children = new Map<string, Child>();
  for (const [at, event] of timeline.slice(0, end).entries()) {
    if (event.instance !== instance || !("child" in event)) continue;
    const known = children.get(event.child);
    if (event.type === "child.start") {
      children.set(event.child, { child: event.child, protocol: event.protocol, at, lines: [] });
    } else if (event.type === "child.line") known?.lines.push({ ...event, at });
    else if (event.type === "child.exit" && known) known.exit = event;
  }
  return [...children.values()];
}

export const recordsOn = (child: Child | undefined, pipe: EventOf<"child.line">["pipe"]): unknown[] =>
  (child?.lines ?? []).filter((line) => line.pipe === pipe).map((line) => line.record);

/** An agent's records. What a child prints after a signal races with its exit, and so is intermittent. */
export function recordsIn(timeline: readonly TimelineEvent[], source: RecordSource): AgentRecord[] {
  const signalledAt = new Map(
    timeline.flatMap((event, at) =>
      event.type === "child.signal" && event.signal !== "EOF" ? [[event.child, at]] : [],
    ),
  );
  return source.records(timeline).map((record) => {
    const event = timeline[record.at];
    const races = event?.type === "child.line" && record.at > (signalledAt.get(event.child) ?? timeline.length);
    return races ? { ...record, intermittent: true } : record;
  });
}

/** The kinds and key paths of what children printed, less those that come and go with timing. */
export function printedShapes(timeline: readonly TimelineEvent[], source: RecordSource): string[] {
  if (!timeline.some(({ type }) => type === "child.line")) return [];
  const { keyedByData, opaque, intermittentFields } = source;
  const printed = recordsIn(timeline, source).filter(
    ({ at, intermittent }) => !intermittent && timeline[at]?.type === "child.line",
  );
  return printed.flatMap(({ area, kind, body }) => {
    const fixed = JSON.stringify(body ?? null, (key, value) => {
      if (intermittentFields.test(key)) return undefined;
      return keyedByData.test(key) || opaque.test(key) ? null : value;
    });
    return ["", ...keyPaths(JSON.parse(fixed))].map((path) => `${area} ${kind} ${path}`);
  });
}
