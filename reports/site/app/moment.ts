// Positions on a timeline: which frame shows at an event, what it is called, and the like event in another run.
import { textAt } from "../../../profiles/json.js";
import { plainText } from "../../../profiles/screen/screen.js";
import type { EventOf, TimelineEvent } from "../../../recorders/timeline/events.schema.js";

type Timeline = readonly TimelineEvent[];

export interface Moment {
  at: number;
  /** The position of the frame on show, or -1. */
  frame: number;
  truth?: EventOf<"truth">;
}

export const truthsOf = (timeline: Timeline) =>
  timeline.flatMap((event, at) => (event.type === "truth" ? { event, at } : []));

/** The positions of one terminal's frames. */
export const framesOf = (timeline: Timeline, instance?: string): number[] =>
  timeline.flatMap((event, at) => (event.type === "frame" && event.instance === instance ? at : []));

/** Such as "frame 11 of 17". Each terminal's frames are counted apart. */
export function frameName(timeline: Timeline, at: number): string {
  const frames = framesOf(timeline, timeline[at]?.instance);
  return `frame ${frames.indexOf(at) + 1} of ${frames.length}`;
}

/** One terminal as it stood at an event. A checkpoint shows its own frame, even if another has come since. */
export function momentAt(timeline: Timeline, at: number, instance?: string): Moment {
  const event = timeline[at];
  if (event?.type === "truth" && event.instance === instance) return { at, frame: event.frame, truth: event };
  const frame = framesOf(timeline, instance).findLast((each) => each <= at) ?? -1;
  return { at, frame, truth: truthsOf(timeline).find((each) => frame >= 0 && each.event.frame === frame)?.event };
}

const NAMING_PATHS = [
  "name",
  "pipe",
  "purpose",
  "direction",
  "message.method",
  "payload.hook_event_name",
  "record.type",
  "record.subtype",
  "record.method",
  "record.payload.type",
  "record.attachment.type",
].map((path) => path.split("."));

const kindOf = (event?: TimelineEvent) =>
  [event?.type, event?.instance, ...NAMING_PATHS.map((path) => textAt(event, ...path))].join();

/** For each event, the step of the scenario that was under way. */
function stepsOf(timeline: Timeline): number[] {
  let step = 0;
  return timeline.map((event) => {
    if (event.type === "step") step = event.index;
    return step;
  });
}

/** The event of another run that is most like this one: at the same checkpoint, or of the same kind and step. */
export function counterpart(own: Timeline, at: number, other: Timeline): number | undefined {
  const checkpoint = truthsOf(own).find(({ event }) => event.frame === at)?.event.checkpoint;
  const truth = truthsOf(other).find(({ event }) => event.checkpoint === checkpoint);
  if (truth) return truth.at;
  const kind = kindOf(own[at]);
  const alike = (timeline: Timeline) => timeline.flatMap((event, place) => (kindOf(event) === kind ? place : []));
  const [mine, theirs] = [alike(own), alike(other)];
  if (mine.length === theirs.length && own[at]?.type !== "frame") return theirs[mine.indexOf(at)];
  const [ownSteps, otherSteps] = [stepsOf(own), stepsOf(other)];
  const step = ownSteps[at] ?? 0;
  const gap = (place: number) => Math.abs((otherSteps[place] ?? 0) - step);
  const least = Math.min(...theirs.map(gap));
  const nearest = theirs.filter((place) => gap(place) === least);
  return nearest[mine.filter((place) => ownSteps[place] === step).indexOf(at)] ?? nearest.at(-1);
}

/** Where another run was at the end of the step that this event belongs to. */
export function sameStep(own: Timeline, at: number, other: Timeline): number {
  const step = stepsOf(own)[at] ?? 0;
  return stepsOf(other).findLastIndex((each) => each <= step);
}

/** The last frame with anything on it, or the last event on pipes. An agent that quits may clear its screen. */
export function lastShown(timeline: Timeline): number {
  const at = timeline.findLastIndex((event) =>
    event.type === "frame" ? /\S/.test(plainText(event.ansi)) : "child" in event,
  );
  return at < 0 ? timeline.length - 1 : at;
}
