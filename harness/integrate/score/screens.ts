import { type Fields, isFields } from "../../../profiles/json.js";
import type { ScreenReading } from "../../../profiles/reading.schema.js";
import { plainText } from "../../../profiles/screen/screen.js";
import { otherPhases } from "../../../profiles/screen/spinner.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import type { EventOf } from "../../../recorders/timeline/events.schema.js";
import { isSameFrame } from "../../../reports/grades.js";
import { groupBy } from "../../../reports/wording.js";
import { subjectFor } from "../../controller/driver.js";
import { frameOf, quote } from "../../judge/checks/evidence.js";
import { type Ambiguity, ambiguityOf, gradeScreen } from "../../judge/checks/grade.js";
import type { ScreenAnswer } from "../adapter/protocol.schema.js";
import type { Reader } from "../adapter/reader.js";
import type { Mark, Probe } from "./case.js";

type Truth = EventOf<"truth">;

/** `idle` says that the composer takes a prompt now, and `blocked` that something else has the keyboard. */
function gradeState(truth: Truth, state: NonNullable<ScreenAnswer["state"]>, blindness: Ambiguity): Mark["grade"] {
  const surface = truth.fields.surface?.value as ScreenReading["surface"];
  const asks = surface === "question" || surface === "approval";
  if (state === "unknown") {
    if (surface !== "composer") return surface === "unknown" ? "right" : "abstained";
    return isSameFrame(blindness) ? "indistinguishable" : "abstained";
  }
  if (state === "blocked") return surface !== "composer" || truth.fields.question?.value ? "right" : "wrong";
  if (state === "working" && (asks || truth.fields.running?.value !== true)) return "wrong";
  return gradeScreen(truth, { surface: state === "idle" ? "composer" : surface, activity: state }, blindness).grade;
}

/** The truth without the fields of a detail that the answer leaves out. */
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

export function markScreen(truth: Truth, answer: ScreenAnswer | null, blindness: Ambiguity): Mark {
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
  const listed = {
    question: withOptions(details.question),
    models: withOptions(details.models),
    startup: withOptions(details.startup),
  };
  const reading = { ...details, ...listed, surface: surface ?? "unknown", activity } as ScreenReading;
  const { misses, ...graded } = gradeScreen(asFarAsAnswered(truth, details), reading, blindness);
  return { ...graded, seen: misses.join(", "), passive: saysNothing };
}

function stateOf({ fields }: Truth): string {
  const surface = fields.surface?.value;
  return surface === "composer" ? (fields.running?.value ? "a working" : "an idle") : `the ${surface}`;
}

/** Such as "a working screen is read as idle". The text of a misread detail is left out. */
function causeOf(truth: Truth, { seen = "" }: Mark): string {
  const state = stateOf(truth);
  const detail = /(?:^|, )(view|draft|question|approval|status|models|startup|limit) /.exec(seen);
  if (detail?.index === 0) return `the ${detail[1]} is misread on ${state} screen`;
  return `${state} screen is read as ${seen.slice(0, detail?.index)}`;
}

/** One probe for each checkpoint. `methods` are the adapter's: with `begin` it is also sent all that came before. */
export function screenProbes({ manifest, timeline }: Fixture, reader: Reader, methods: string[]): Probe[] {
  const release = { agent: manifest.agent.id, version: manifest.agent.version };
  const stateful = methods.includes("begin");
  const { profile } = subjectFor(release.agent, release.version);
  // The quiet look has no animation.
  const spinners = (manifest.look !== "quiet" && profile.spinners) || [];
  /** The pane that the adapter is following, and how far it has got. */
  let cursor: { instance: string | undefined; next: number; t: number } | undefined;

  function read({ ansi, cols, rows, cursor, title }: EventOf<"frame">, t?: number) {
    return reader.ask("screen", { ...release, cols, rows, ansi, text: plainText(ansi), title: title ?? "", cursor, t });
  }

  /** The checkpoint's frame is read twice, when drawn and at the checkpoint, as a tool that polls would see it. */
  async function readInOrder(truth: Truth, frame: EventOf<"frame">, again: boolean) {
    const { instance } = truth;
    const resumed = cursor?.instance === instance && !again ? cursor : undefined;
    // After a fault the adapter may have been restarted, so the next checkpoint begins the pane again.
    cursor = undefined;
    if (!resumed) await reader.ask("begin", release);
    let t = resumed?.t ?? 0;
    for (const event of timeline.slice(resumed?.next ?? 0, truth.frame + 1)) {
      if (event.instance !== instance) continue;
      t = Math.max(t, event.t);
      if (event.type === "frame") await read(event === timeline[truth.frame] ? frame : event, t);
      if (event.type === "input" && methods.includes("input"))
        await reader.ask("input", { ...release, t, input: event.input });
    }
    t = Math.max(t, truth.t);
    const answer = await read(frame, t);
    cursor = { instance, next: truth.frame + 1, t };
    return answer;
  }

  /** Some releases draw a finished reply like one that streams. A small selection may lack the frames that prove it. */
  const isPlainlyIdle = (truth: Truth, frame: EventOf<"frame">) =>
    stateOf(truth) === "an idle" &&
    (ambiguityOf(timeline, truth) === "none" || profile.readScreen(frame).activity === "idle");

  const truths = timeline.filter((event): event is Truth => event.type === "truth" && Boolean(event.fields.surface));
  return [...groupBy(truths, ({ instance = "" }) => instance).values()].flat().flatMap((truth) => {
    const frame = frameOf(timeline, truth);
    if (!frame) return [];
    const { prompt: _, ...shown } = truth.fields;
    const phases = otherPhases(frame, spinners);
    const markOn = async (drawn: EventOf<"frame">) => {
      const answer = await (stateful ? readInOrder(truth, drawn, drawn !== frame) : read(drawn));
      return markScreen(truth, answer, ambiguityOf(timeline, truth));
    };
    return {
      name: truth.checkpoint,
      instance: truth.instance,
      at: truth.frame,
      // A tool that cannot tell an idle screen can send nothing. On any other, `unknown` is a fair way to wait.
      topic: isPlainlyIdle(truth, frame) ? "idle screens" : undefined,
      animated: phases.length > 0,
      shown: `${frame.title ?? ""}${plainText(frame.ansi)}`.replace(/\s+/g, ""),
      expected: Object.entries(shown)
        .map(([key, { value }]) => `${key} ${quote(value)}`)
        .join(", "),
      async mark() {
        const mark = await markOn(frame);
        const cause = causeOf(truth, mark);
        for (const phase of mark.grade === "right" ? [] : phases) {
          if ((await markOn(phase)).grade !== "right") continue;
          return {
            ...mark,
            cause,
            inOnePhase: true,
            seen: `${mark.seen}, though right in another phase of the spinner`,
          };
        }
        return { ...mark, cause };
      },
    };
  });
}
