import { mapStrings } from "../../recorders/fixture/strings.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { select, valuesAt } from "../scenario/query.js";
import type { Fault } from "../scenario/scenario.schema.js";

function withValue(root: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const parent = (root ?? {}) as Record<string, unknown>;
  const child = withValue(Object.hasOwn(parent, key) ? parent[key] : undefined, rest, value);
  return Array.isArray(root) ? root.with(Number(key), child) : { ...parent, [key]: child };
}

/** A `set` value of `{ from: path }` is the event's own value at that path, such as its id. */
function altered(event: TimelineEvent, { set = {}, replace = {} }: Fault): TimelineEvent {
  let result: unknown = event;
  for (const [path, value] of Object.entries(set)) {
    const from = (value as { from?: unknown } | null)?.from;
    result = withValue(result, path.split("."), typeof from === "string" ? valuesAt(event, from)[0] : value);
  }
  for (const [pattern, text] of Object.entries(replace)) {
    result = mapStrings(result, (each) => each.replace(new RegExp(pattern, "gu"), text));
  }
  return { ...(result as TimelineEvent), synthetic: true };
}

/** The timeline after one edit, or null if the fault found nothing to edit. */
export function applyFault(timeline: readonly TimelineEvent[], fault: Fault): TimelineEvent[] | null {
  const query = fault.drop ?? fault.delay ?? fault.duplicate ?? fault.edit;
  const matches = query ? select(timeline, query) : [];
  const picked = fault.nth === undefined ? matches : [matches.at(fault.nth)].filter((at) => at !== undefined);
  const anchor = fault.until && select(timeline, fault.until)[0];
  if (picked.length === 0 || (fault.until && anchor === undefined)) return null;

  const chosen = new Set(picked);
  const placed = timeline.flatMap((event, at) => {
    const original = { event, order: at };
    if (!chosen.has(at)) return [original];
    if (fault.drop) return [];
    if (fault.edit) return [{ event: altered(event, fault), order: at }];
    const t = (anchor === undefined ? event.t : (timeline[anchor]?.t ?? 0)) + (fault.byMs ?? 0);
    const after = fault.byMs ? timeline.findLastIndex((each) => each.t <= t) : (anchor ?? at);
    const moved = { event: { ...altered(event, fault), t }, order: after + 0.5 };
    return fault.duplicate ? [original, moved] : [moved];
  });
  return placed.sort((a, b) => a.order - b.order).map(({ event }) => event);
}
