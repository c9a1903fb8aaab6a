import { isDeepStrictEqual } from "node:util";
import { mapStrings } from "../../recorders/fixture/strings.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { problemsIn } from "../../recorders/validate.js";
import { select, valuesAt } from "../scenario/query.js";
import type { Fault } from "../scenario/scenario.schema.js";

function withValue(root: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const parent = (root ?? {}) as Record<string, unknown>;
  const child = withValue(Object.hasOwn(parent, key) ? parent[key] : undefined, rest, value);
  if (!Array.isArray(root)) return { ...parent, [key]: child };
  return root.map((item, index) => (String(index) === key ? child : item));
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

/** A fault that changes nothing would let its case pass on the real timeline, and a broken event cannot be read. */
function takesEffect(fault: Fault, events: TimelineEvent[]): boolean {
  if (fault.drop) return true;
  const results = events.map((event) => altered(event, fault));
  if (results.some((event) => problemsIn("timeline-event", event).length > 0)) return false;
  if (fault.delay && !fault.until && !fault.byMs) return false;
  if (!fault.edit && !fault.set && !fault.replace) return true;
  return results.some((event, index) => !isDeepStrictEqual(event, { ...events[index], synthetic: true }));
}

/** The timeline after one edit, or null if the fault finds no event, changes none, or would break one. */
export function applyFault(timeline: readonly TimelineEvent[], fault: Fault): TimelineEvent[] | null {
  const query = fault.drop ?? fault.delay ?? fault.duplicate ?? fault.edit;
  const matches = query ? select(timeline, query) : [];
  const picked = fault.nth === undefined ? matches : [matches.at(fault.nth)].filter((at) => at !== undefined);
  const anchor = fault.until && select(timeline, fault.until)[0];
  if (picked.length === 0 || (fault.until && anchor === undefined)) return null;

  const chosen = new Set(picked);
  const events = timeline.filter((_, at) => chosen.has(at));
  if (!takesEffect(fault, events)) return null;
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
