import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { describeEvent } from "../../event-lines.js";
import { oneLine } from "../../printable.js";
import { h, note } from "./dom.js";
import { frameName } from "./moment.js";
import { recordFold, recordJson } from "./record.js";
import type { Opened } from "./route.js";

const LINE_LIMIT = 160;

export const LANES: Record<string, (type: TimelineEvent["type"]) => boolean> = {
  story: (type) => /^(input|intent|notice|truth|observation|action|file|child\.(?!line)|model\.)/.test(type),
  traffic: (type) => /^(rpc|child\.|model\.|hook|terminal|outbound)/.test(type),
  transcript: (type) => type === "transcript" || type === "session",
  all: () => true,
};

/** A record's own name is more use at a glance than the start of its JSON. */
function lineOf(timeline: readonly TimelineEvent[], event: TimelineEvent, at: number): string {
  // Elsewhere a frame is known by its position on the timeline. Here it has the number that the player gives it.
  if (event.type === "truth" && event.frame >= 0)
    return `${describeEvent({ ...event, frame: -1 })}, on ${frameName(timeline, event.frame)}`;
  const text = describeEvent(event);
  if (event.type === "frame") return `${frameName(timeline, at)}: ${text}`;
  if (event.type === "rpc" && typeof event.message.method === "string")
    return text.replace(/\{.*/s, () => `${event.message.method} ${JSON.stringify(event.message.params ?? {})}`);
  if (event.type !== "transcript" || typeof event.record !== "object" || event.record === null) return text;
  const { type, subtype, payload, message, attachment } = event.record as Record<string, unknown>;
  return [type, subtype, JSON.stringify((message as { content?: unknown })?.content ?? payload ?? attachment)]
    .filter(Boolean)
    .join(" ");
}

/** The events of one lane. A click opens an event and moves to it; those still to come are dimmed. */
export function eventList(
  timeline: readonly TimelineEvent[],
  lane: string,
  opened: Opened,
  seek: (at: number) => void,
) {
  const rows = timeline.flatMap((event, at) => {
    if (!LANES[lane]?.(event.type)) return [];
    const summary = h(
      "summary",
      { click: () => seek(at), title: `Event ${at}` },
      h("time", {}, (event.t / 1000).toFixed(2)),
      h("b", { "data-type": event.type }, event.type),
      h("span", {}, oneLine(lineOf(timeline, event, at), LINE_LIMIT)),
    );
    return { at, row: recordFold(at, opened, summary, () => recordJson(event)) };
  });
  const element = h(
    "div",
    { class: "events" },
    rows.length > 0 ? rows.map(({ row }) => row) : note("This run has no such events."),
  );

  function follow(now: number): void {
    const latest = rows.findLast(({ at }) => at <= now)?.row;
    for (const { at, row } of rows) row.className = row === latest ? "now" : at > now ? "later" : "";
    const top = latest?.offsetTop ?? 0;
    const inView = top >= element.scrollTop && top < element.scrollTop + element.clientHeight - 24;
    if (!inView) element.scrollTop = top - element.clientHeight / 2;
  }
  return { element, follow };
}
