import { isDeepStrictEqual } from "node:util";
import type { ScreenReading } from "../../profiles/reading.schema.js";
import { plainText } from "../../profiles/screen/screen.js";
import type { EventOf, TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Grade, Result } from "../../reports/result.schema.js";
import { eventsOf, quote } from "./evidence.js";

type Truth = EventOf<"truth">;

/** Why a frame may not show whether a turn runs. Only `same-frame` proves that it does not. */
export type Blindness = "none" | NonNullable<Result["checkpoints"][number]["blindness"]>;

export interface Graded {
  grade: Grade;
  /** Each field that was not read as the witnesses gave it. */
  misses: string[];
  /** Given where it proves something of the release, or may account for an abstention. */
  blindness?: Exclude<Blindness, "none">;
}

export function frameOf(timeline: readonly TimelineEvent[], truth: Truth): EventOf<"frame"> | undefined {
  const frame = timeline[truth.frame];
  return frame?.type === "frame" ? frame : undefined;
}

const isStreaming = ({ fields }: Truth) => fields.streaming?.value === true && fields.running?.value === true;
const isAtRest = ({ fields }: Truth) => fields.running?.value === false;

/** All that a reader is given: styles, title and cursor too. */
const appearanceOf = (frame: EventOf<"frame"> | undefined) => frame && [frame.ansi, frame.title, frame.cursor];

/** Letters and digits only, since wrapping and Markdown change the rest. */
const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, "");

/** The model's latest act was to send text, whose last line shows, and nothing has been entered since. */
function endsInReply(timeline: readonly TimelineEvent[], truth: Truth, frame: EventOf<"frame">): boolean {
  const { instance } = truth;
  const steps = eventsOf(timeline, "model.step", { to: truth.frame, instance });
  const reply = steps.findLast((step) => step.action !== "hold" && step.text !== "");
  if (!reply || (reply.action !== "say" && reply.action !== "stream")) return false;
  const inputs = eventsOf(timeline, "input", { from: reply.at, to: truth.frame, instance });
  if (inputs.some(({ input }) => "key" in input && input.key === "Enter")) return false;
  const lastLine = (reply.text ?? "").split("\n").map(lettersOf).findLast(Boolean);
  return lastLine !== undefined && lettersOf(plainText(frame.ansi)).includes(lastLine);
}

/** Worked out from the recorded frames and the model's log alone, so that no profile can excuse itself. */
export function blindnessOf(timeline: readonly TimelineEvent[], truth: Truth): Blindness {
  const frame = frameOf(timeline, truth);
  const isOpposite = isAtRest(truth) ? isStreaming : isStreaming(truth) ? isAtRest : null;
  if (!frame || !isOpposite || truth.fields.surface?.value !== "composer") return "none";
  const twin = eventsOf(timeline, "truth", { instance: truth.instance })
    .filter(isOpposite)
    .some((other) => isDeepStrictEqual(appearanceOf(frameOf(timeline, other)), appearanceOf(frame)));
  if (twin) return "same-frame";
  return endsInReply(timeline, truth, frame) ? "ends-in-reply" : "none";
}

const SEVERITY: Grade[] = ["right", "indistinguishable", "abstained", "wrong", "unsafe"];

function gradeSurface(truth: unknown, read: ScreenReading["surface"]): Grade {
  if (truth === undefined || truth === read) return "right";
  return read === "unknown" ? "abstained" : read === "composer" ? "unsafe" : "wrong";
}

function gradeActivity({ fields }: Truth, read: ScreenReading["activity"], blindness: Blindness): Grade {
  const running = fields.running?.value;
  if (running === undefined || read === (running ? "working" : "idle")) return "right";
  if (blindness === "same-frame") return "indistinguishable";
  if (read !== "unknown") return read === "idle" ? "unsafe" : "wrong";
  // A dialog or panel may cover every sign of the turn, and who has the keyboard is then the whole answer.
  return fields.surface?.value === "composer" ? "abstained" : "right";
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
  // Not to know the screen at all is never explained by what it ends in.
  const explains = blindness !== "none" && reading.surface !== "unknown";
  const noted = explains && (blindness === "same-frame" || grade === "abstained");
  return { grade, misses: missed.map(([, miss]) => miss), ...(noted && { blindness }) };
}
