import type { EventOf, TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import type { RunData } from "../data.js";
import { fill, h } from "./dom.js";
import { screen } from "./screen.js";

export interface Player {
  element: HTMLElement;
  /** Shows the timeline as it stood just after this event. */
  seek(at: number): void;
  /** Moves by frames. */
  step(by: 1 | -1): void;
}

export interface Moment {
  at: number;
  /** The position of the frame on show. */
  frame: number;
  truth?: EventOf<"truth">;
}

export const truthsOf = (timeline: readonly TimelineEvent[]) =>
  timeline.flatMap((event, at) => (event.type === "truth" ? { event, at } : []));

/** A screen, and the controls that step through a run's frames. */
export function player(
  { timeline }: RunData,
  onMove: (moment: Moment) => void,
  marks?: (frame: number) => Set<number>,
): Player {
  const frames = timeline.flatMap((event, at) => (event.type === "frame" ? at : []));
  const truths = truthsOf(timeline);
  const [display, position] = [h("div"), h("output")];
  let at = 0;

  function seek(to: number): void {
    at = Math.max(0, Math.min(timeline.length - 1, to));
    const event = timeline[at];
    const frame =
      event?.type === "truth"
        ? event.frame
        : (frames.findLast((each) => each <= at && timeline[each]?.instance === event?.instance) ?? -1);
    const shown = timeline[frame];
    fill(display, screen(shown?.type === "frame" ? shown : undefined, marks?.(frame)));
    slider.value = String(at);
    fill(position, `frame ${frames.indexOf(frame) + 1} of ${frames.length} · ${((event?.t ?? 0) / 1000).toFixed(2)} s`);
    onMove({
      at,
      frame,
      truth: event?.type === "truth" ? event : truths.find((each) => each.event.frame === frame)?.event,
    });
  }
  function step(by: 1 | -1): void {
    const shown = frames.findLastIndex((each) => each <= at);
    seek(frames[shown + by] ?? (by > 0 ? timeline.length : at));
  }
  const slider = h("input", {
    type: "range",
    min: 0,
    max: timeline.length - 1,
    "aria-label": "Position on the timeline",
    input: () => seek(Number(slider.value)),
  });
  const controls = h(
    "div",
    { class: "transport" },
    h("button", { "aria-label": "Previous frame", title: "Previous frame (←)", click: () => step(-1) }, "←"),
    h("button", { "aria-label": "Next frame", title: "Next frame (→)", click: () => step(1) }, "→"),
    slider,
    position,
  );
  return { element: h("div", {}, display, controls), seek, step };
}

/** The arrow keys step every player on the page, unless a control has use for them. */
export function stepWithKeys(players: readonly Player[], signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    const busy = event.target instanceof Element && event.target.matches("input, select");
    if (busy || event.altKey || event.metaKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    event.preventDefault();
    for (const each of players) each.step(event.key === "ArrowLeft" ? -1 : 1);
  };
  document.addEventListener("keydown", onKey, { signal });
}
