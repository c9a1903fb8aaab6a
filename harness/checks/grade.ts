import { isDeepStrictEqual } from "node:util";
import type { ScreenReading } from "../../profiles/reading.schema.js";
import type { EventOf } from "../../recorders/timeline/events.schema.js";
import { isProof } from "../../reports/grades.js";
import type { Grade } from "../../reports/result.schema.js";
import type { Blindness } from "./blindness.js";
import { quote } from "./evidence.js";

type Truth = EventOf<"truth">;

export interface Graded {
  grade: Grade;
  /** Each field that was not read as the witnesses gave it. */
  misses: string[];
  /** Given where it proves something of the release, or may account for an abstention. */
  blindness?: Exclude<Blindness, "none">;
}

const SEVERITY: Grade[] = ["right", "indistinguishable", "abstained", "wrong", "unsafe"];

function gradeSurface(truth: unknown, read: ScreenReading["surface"]): Grade {
  if (truth === undefined || truth === read) return "right";
  return read === "unknown" ? "abstained" : read === "composer" ? "unsafe" : "wrong";
}

function gradeActivity({ fields }: Truth, read: ScreenReading["activity"], blindness: Blindness): Grade {
  const running = fields.running?.value;
  if (running === undefined || read === (running ? "working" : "idle")) return "right";
  if (isProof(blindness)) return "indistinguishable";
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
  const noted = explains && (isProof(blindness) || grade === "abstained");
  return { grade, misses: missed.map(([, miss]) => miss), ...(noted && { blindness }) };
}
