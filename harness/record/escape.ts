import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";

/** How long from `now` an agent that holds Escape back for `heldMs` after its first frame may still do so. */
export function escapeHeldFor(
  timeline: readonly TimelineEvent[],
  instance: string | undefined,
  heldMs: number,
  now: number,
): number {
  const own = timeline.filter((event) => event.instance === instance);
  const started = own.findLastIndex((event) => event.type === "process" && event.role === "agent");
  const drawn = own.slice(started + 1).find((event) => event.type === "frame" && event.ansi.trim() !== "");
  return drawn ? Math.max(0, drawn.t + heldMs - now) : 0;
}
