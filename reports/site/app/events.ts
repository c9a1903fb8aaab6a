import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { describeEvent } from "../../event-lines.js";
import { oneLine } from "../../printable.js";
import { fill, h } from "./dom.js";

const LINE_LIMIT = 160;
const DETAIL_LIMIT = 50_000;

export const LANES: Record<string, (type: TimelineEvent["type"]) => boolean> = {
  Story: (type) => /^(input|intent|notice|truth|observation|action|file|model\.)/.test(type),
  Traffic: (type) => /^(rpc|model\.|hook|terminal|outbound)/.test(type),
  Transcript: (type) => type === "transcript" || type === "session",
  All: () => true,
};

/** A record's own name is more use at a glance than the start of its JSON. */
function lineOf(event: TimelineEvent): string {
  const text = describeEvent(event);
  if (event.type === "rpc" && typeof event.message.method === "string")
    return text.replace(/\{.*/s, () => `${event.message.method} ${JSON.stringify(event.message.params ?? {})}`);
  if (event.type !== "transcript" || typeof event.record !== "object" || event.record === null) return text;
  const { type, subtype, payload, message, attachment } = event.record as Record<string, unknown>;
  return [type, subtype, JSON.stringify((message as { content?: unknown })?.content ?? payload ?? attachment)]
    .filter(Boolean)
    .join(" ");
}

/** The events of one lane. A click opens an event and moves to it; those still to come are dimmed. */
export function eventList(timeline: readonly TimelineEvent[], lane: string, seek: (at: number) => void) {
  const rows = timeline.flatMap((event, at) => {
    if (!LANES[lane]?.(event.type)) return [];
    const detail = h("pre");
    const open = () => {
      const json = JSON.stringify(event, null, 2);
      fill(
        detail,
        json.length > DETAIL_LIMIT ? `${json.slice(0, DETAIL_LIMIT)}\n… "agent-compat export" gives it whole.` : json,
      );
      seek(at);
    };
    const summary = h(
      "summary",
      { click: open },
      h("time", {}, (event.t / 1000).toFixed(2)),
      h("b", { "data-type": event.type }, event.type),
      h("span", {}, oneLine(lineOf(event), LINE_LIMIT)),
    );
    return { at, row: h("details", {}, summary, detail) };
  });
  const element = h(
    "div",
    { class: "events" },
    rows.length > 0 ? rows.map(({ row }) => row) : h("p", { class: "note" }, "This run has no such events."),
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
