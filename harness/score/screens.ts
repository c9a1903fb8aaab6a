import type { ScreenReading } from "../../profiles/reading.schema.js";
import { plainText } from "../../profiles/screen/screen.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import type { EventOf } from "../../recorders/timeline/events.schema.js";
import { isProof } from "../../reports/grades.js";
import type { ScreenAnswer } from "../adapter/protocol.schema.js";
import type { Reader } from "../adapter/reader.js";
import { type Blindness, blindnessOf, frameOf } from "../checks/blindness.js";
import { quote } from "../checks/evidence.js";
import { gradeScreen } from "../checks/grade.js";
import type { Mark } from "./case.js";
import type { Probe } from "./probe.js";

type Truth = EventOf<"truth">;
type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** `idle` says that the composer takes a prompt now, and `blocked` that something else has the keyboard. */
function gradeState(truth: Truth, state: NonNullable<ScreenAnswer["state"]>, blindness: Blindness): Mark["grade"] {
  const surface = truth.fields.surface?.value as ScreenReading["surface"];
  const asks = surface === "question" || surface === "approval";
  if (state === "unknown") {
    if (surface !== "composer") return surface === "unknown" ? "right" : "abstained";
    return isProof(blindness) ? "indistinguishable" : "abstained";
  }
  if (state === "blocked") return surface !== "composer" || truth.fields.question?.value ? "right" : "wrong";
  if (state === "working" && (asks || truth.fields.running?.value !== true)) return "wrong";
  return gradeScreen(truth, { surface: state === "idle" ? "composer" : surface, activity: state }, blindness).grade;
}

/** Truth, less each field of a detail that the answer leaves out. */
function asFarAsAnswered(truth: Truth, answer: Fields): Truth {
  const fields = Object.entries(truth.fields).map(([name, field]) => {
    const given = answer[name];
    if (!isFields(given) || !isFields(field.value)) return [name, field];
    return [name, { ...field, value: Object.fromEntries(Object.entries(field.value).filter(([key]) => key in given)) }];
  });
  return { ...truth, fields: Object.fromEntries(fields) };
}

/** An option may be given as its bare label. */
function withOptions(detail: Fields | null | undefined) {
  const options = Array.isArray(detail?.options) ? detail.options : [];
  return detail && { ...detail, options: options.map((option) => (isFields(option) ? option : { label: option })) };
}

export function markScreen(truth: Truth, answer: ScreenAnswer | null, blindness: Blindness): Mark {
  const { state, surface, activity = "unknown", ...details } = answer ?? {};
  const saysNothing = (surface ?? state ?? "unknown") === "unknown" && activity === "unknown";
  if (activity === "blocked" || (surface === undefined && Object.keys(details).length === 0) || (state && !surface)) {
    const said = state ?? activity;
    return {
      grade: gradeState(truth, said, blindness),
      seen: said,
      passive: saysNothing,
      ...(blindness !== "none" && { blindness }),
    };
  }
  const listed = { question: withOptions(details.question), models: withOptions(details.models) };
  const reading = { ...details, ...listed, surface: surface ?? "unknown", activity } as ScreenReading;
  const { misses, ...graded } = gradeScreen(asFarAsAnswered(truth, details), reading, blindness);
  return { ...graded, seen: misses.join(", "), passive: saysNothing };
}

/** One probe for each checkpoint. */
export function screenProbes({ manifest, timeline }: Fixture, reader: Reader): Probe[] {
  return timeline.flatMap((truth) => {
    const frame = truth.type === "truth" && truth.fields.surface && frameOf(timeline, truth);
    if (!frame) return [];
    const { ansi, cols, rows, cursor, title } = frame;
    const { id: agent, version } = manifest.agent;
    const { prompt: _, ...shown } = truth.fields;
    const params = { agent, version, cols, rows, ansi, text: plainText(ansi), title: title ?? "", cursor };
    return {
      name: truth.checkpoint,
      instance: truth.instance,
      at: truth.frame,
      expected: Object.entries(shown)
        .map(([key, { value }]) => `${key} ${quote(value)}`)
        .join(", "),
      mark: async () => markScreen(truth, await reader.ask("screen", params), blindnessOf(timeline, truth)),
    };
  });
}
