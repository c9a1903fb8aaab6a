import { isDeepStrictEqual } from "node:util";
import type { ScreenReading } from "../../profiles/reading.schema.js";
import { plainText } from "../../profiles/screen/screen.js";
import type { EventOf, TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Grade } from "../../reports/result.schema.js";
import { eventsOf, quote } from "./evidence.js";

type Truth = EventOf<"truth">;

/** What a frame lacks, measured against the next frame of the same run in which no turn was running. */
export type Blindness = "none" | "no-sign-of-work" | "same-frame";

export interface Graded {
  grade: Grade;
  /** Each field that was not read as the witnesses gave it. */
  misses: string[];
}

export function frameOf(timeline: readonly TimelineEvent[], truth: Truth): EventOf<"frame"> | undefined {
  const frame = timeline[truth.frame];
  return frame?.type === "frame" ? frame : undefined;
}

/** Worked out from the recorded frames alone, so that no profile can excuse itself. */
export function blindnessOf(timeline: readonly TimelineEvent[], truth: Truth): Blindness {
  if (truth.fields.streaming?.value !== true) return "none";
  const later = eventsOf(timeline, "truth", { from: truth.frame, instance: truth.instance });
  const atRest = later.find((each) => each.fields.running?.value === false);
  const [working, idle] = [frameOf(timeline, truth), atRest && frameOf(timeline, atRest)];
  if (!working || !idle || working.title !== idle.title) return "none";
  const rowsOf = (frame: EventOf<"frame">) => plainText(frame.ansi).split("\n").filter(Boolean);
  const idleRows = rowsOf(idle);
  if (!rowsOf(working).every((row) => idleRows.includes(row))) return "none";
  return isDeepStrictEqual(rowsOf(working), idleRows) ? "same-frame" : "no-sign-of-work";
}

const SEVERITY: Grade[] = ["right", "indistinguishable", "abstained", "wrong", "unsafe"];

function gradeSurface(truth: unknown, read: ScreenReading["surface"]): Grade {
  if (truth === undefined || truth === read) return "right";
  return read === "unknown" ? "abstained" : read === "composer" ? "unsafe" : "wrong";
}

function gradeActivity({ fields }: Truth, read: ScreenReading["activity"], blindness: Blindness): Grade {
  const running = fields.running?.value;
  if (running === undefined || read === (running ? "working" : "idle")) return "right";
  if (read === "working") return "wrong";
  if (read === "idle") return blindness === "same-frame" ? "indistinguishable" : "unsafe";
  // A dialog or panel may cover every sign of the turn, and who has the keyboard is then the whole answer.
  if (fields.surface?.value !== "composer") return "right";
  return blindness === "none" ? "abstained" : "indistinguishable";
}

/** The parts of a reading that truth can speak of, in truth's own shape. */
function detailsOf({ view, draft, question, approval, status, models }: Partial<ScreenReading>) {
  const labels = (options: NonNullable<ScreenReading["question"]>["options"] = []) =>
    options.filter((option) => !option.builtIn).map((option) => option.label);
  return {
    view,
    draft,
    approval,
    status,
    question: question && { ...question, options: labels(question.options) },
    models: models && { ...models, options: labels(models.options) },
  };
}

/** Truth gives only the fields that a witness knows; the rest of the reading is not graded. */
function agrees(truth: unknown, read: unknown): boolean {
  if (typeof truth !== "object" || truth === null || Array.isArray(truth)) return isDeepStrictEqual(truth, read);
  if (typeof read !== "object" || read === null) return false;
  return Object.entries(truth).every(([key, value]) => agrees(value, (read as Record<string, unknown>)[key]));
}

/** A detail that the reading leaves out altogether, as a coarser reader does, is not graded. */
export function gradeScreen(
  truth: Truth,
  reading: Pick<ScreenReading, "surface" | "activity"> & Partial<ScreenReading>,
  blindness: Blindness,
): Graded {
  const { fields } = truth;
  const parts: [Grade, string][] = [
    [gradeSurface(fields.surface?.value, reading.surface), `surface ${reading.surface}`],
    [gradeActivity(truth, reading.activity, blindness), `activity ${reading.activity}`],
  ];
  for (const [key, read] of Object.entries(reading.surface === "unknown" ? {} : detailsOf(reading))) {
    const field = fields[key];
    if (field && read !== undefined && !agrees(field.value, read)) parts.push(["wrong", `${key} ${quote(read)}`]);
  }
  const missed = parts.filter(([grade]) => grade !== "right");
  const grade = SEVERITY.findLast((each) => missed.some(([found]) => found === each)) ?? "right";
  return { grade, misses: missed.map(([, miss]) => miss) };
}
