import { plainText } from "../profiles/screen/screen.js";
import type { Manifest } from "../recorders/fixture/manifest.schema.js";
import type { EventOf, TimelineEvent } from "../recorders/timeline/events.schema.js";
import { describeEvent } from "./event-lines.js";
import { frameRows } from "./frame.js";
import { NO_PAINT, oneLine, type Paint, printable, type TextStyle } from "./printable.js";
import { counted } from "./wording.js";

export interface Recording {
  manifest: Manifest;
  timeline: readonly TimelineEvent[];
}

export interface TimelineView {
  /** Every event and every frame. */
  all?: boolean;
  /** Only this position in full, with its neighbours and the screen at that moment. */
  at?: number;
  /** Given only for a terminal, which then gets the frames' styles too. */
  paint?: Paint;
}

const NEIGHBOURS = 6;
const LINE_LIMIT = 160;
const MARGIN = " ".repeat(6);

const COLOURS: Partial<Record<TimelineEvent["type"], TextStyle>> = {
  step: "bold",
  input: "yellow",
  "child.start": "yellow",
  "child.signal": "yellow",
  notice: "cyan",
  truth: "green",
};

/** A fixture's timeline for a person. */
export function renderTimeline(recording: Recording, view: TimelineView = {}): string {
  const { timeline } = recording;
  const paint = view.paint ?? NO_PAINT;
  const positions = shownPositions(timeline, view);
  const steps = stepsOf(recording);
  const lines = positions.flatMap((at) => {
    const event = timeline[at] as TimelineEvent;
    const line = eventLine(steps, event, at, view);
    if (view.at !== undefined) return [`${at === view.at ? ">" : " "}${line}`];
    if (event.type === "frame") return [line, ...boxed(event, view)];
    return event.type === "truth" ? [line, ...truthLines(timeline, event, view)] : [line];
  });
  const hidden = timeline.length - positions.length;
  const ending =
    view.at === undefined
      ? hidden > 0 && paint("dim", `${counted(hidden, "more event")}: --all shows every one, and --at N one in full.`)
      : detail(timeline, view.at, view);
  return `${[heading(recording, paint), lines.join("\n"), ending].filter(Boolean).join("\n\n")}\n`;
}

export function shownPositions(timeline: readonly TimelineEvent[], { all, at }: TimelineView): number[] {
  const sideRequests = new Set<string>();
  // With no checkpoint to show a screen, the last that each process drew is shown.
  const hasSteps = timeline.some(({ type }) => type === "step");
  const drawn = timeline.flatMap((event, position) =>
    !hasSteps && event.type === "frame" && /\w/.test(plainText(event.ansi))
      ? [[event.instance, position] as const]
      : [],
  );
  const lastFrames = new Set(new Map(drawn).values());
  return timeline.flatMap((event, position) => {
    if (at !== undefined) return Math.abs(position - at) <= NEIGHBOURS ? position : [];
    if ("request" in event) {
      const request = `${event.instance} ${event.request}`;
      if (event.type === "model.request" && event.purpose !== "turn") sideRequests.add(request);
      return all || !sideRequests.has(request) ? position : [];
    }
    if ("child" in event || lastFrames.has(position)) return position;
    if (event.type === "step") return all || event.phase !== "end" ? position : [];
    return all || ["input", "notice", "truth", "observation", "action", "file"].includes(event.type) ? position : [];
  });
}

function heading({ manifest, timeline }: Recording, paint: Paint): string {
  const { agent, terminal, scenario, platform } = manifest;
  const about = "about" in scenario && typeof scenario.about === "string" ? scenario.about : "";
  const where = terminal
    ? `in ${terminal.id === "own" ? "the command's own terminal" : `${terminal.id} ${terminal.version}`} at ${terminal.cols}x${terminal.rows}`
    : "with no terminal";
  return [
    paint("bold", oneLine(`${scenario.id}: ${agent.id} ${agent.version} ${where} on ${platform}`)),
    oneLine(about.trim()),
    paint("dim", oneLine(`Recorded ${manifest.recordedAt}, with ${counted(timeline.length, "event")}.`)),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Each step as text, made once, since many events may refer to one long step. */
function stepsOf({ manifest: { scenario } }: Recording): string[] {
  const steps: unknown[] = "steps" in scenario && Array.isArray(scenario.steps) ? scenario.steps : [];
  return steps.map((step) => JSON.stringify(step).slice(0, LINE_LIMIT));
}

function eventLine(steps: readonly string[], event: TimelineEvent, at: number, view: TimelineView): string {
  const paint = view.paint ?? NO_PAINT;
  const step = event.type === "step" && event.phase === "start" && steps[event.index];
  const phrase = step ? `${event.index} ${step}` : describeEvent(event);
  const colour = event.type === "step" && event.phase === "failed" ? "red" : COLOURS[event.type];
  const text = `${event.type.padEnd(13)} ${oneLine(phrase, LINE_LIMIT)}`;
  const place = `${String(at).padStart(4)} ${(event.t / 1000).toFixed(3).padStart(7)}s`;
  return `${paint("dim", place)}  ${colour ? paint(colour, text) : text}`;
}

function truthLines(timeline: readonly TimelineEvent[], truth: EventOf<"truth">, view: TimelineView): string[] {
  const frame = timeline[truth.frame];
  return [
    ...Object.entries(truth.fields).map(
      ([name, { value, source }]) => MARGIN + oneLine(`${name} = ${JSON.stringify(value)} (${source})`, 1000),
    ),
    ...(frame?.type === "frame" && !view.all ? boxed(frame, view) : []),
  ];
}

function detail(timeline: readonly TimelineEvent[], at: number, view: TimelineView): string {
  const event = timeline[at];
  const frameAt =
    event?.type === "truth"
      ? event.frame
      : timeline.findLastIndex(
          (other, index) => index <= at && other.type === "frame" && other.instance === event?.instance,
        );
  const frame = timeline[frameAt];
  const whole = printable(JSON.stringify(event?.type === "frame" ? { ...event, ansi: undefined } : event, null, 2));
  if (!timeline.some((other) => other.type === "frame")) return `Event ${at}:\n${whole}`;
  const screen =
    frame?.type === "frame"
      ? [`The screen, from frame ${frameAt}:`, ...boxed(frame, view)].join("\n")
      : "No frame had been captured yet.";
  return `Event ${at}:\n${whole}\n\n${screen}`;
}

/** The frame with a vertical line on its left, with each long run of empty rows folded into one line. */
function boxed(frame: EventOf<"frame">, { paint }: TimelineView): string[] {
  const plain = frameRows(frame.ansi, false);
  const rows = paint ? frameRows(frame.ansi, true) : plain;
  const rule = (text: string) => MARGIN + (paint ?? NO_PAINT)("dim", text);
  const lines: string[] = [];
  for (let row = 0; row < rows.length; row++) {
    let empty = 0;
    while (plain[row + empty] === "") empty++;
    lines.push(empty > 2 ? rule(`┆ (${empty} empty rows)`) : `${rule("│")} ${rows[row]}`.trimEnd());
    if (empty > 2) row += empty - 1;
  }
  return lines;
}
