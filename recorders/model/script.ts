/** Which step of a script answers a request. Pure: the server keeps each lane's place. */
import { mapStrings } from "../fixture/strings.js";
import type { RequestSummary } from "../timeline/events.schema.js";
import type { ModelStep } from "./script.schema.js";

const ACTIONS = ["say", "stream", "hold", "fail", "ask", "run", "write", "call"] as const;

/** The step that a lane began last, and how many times it has been begun. */
export interface Place {
  index: number;
  step: ModelStep;
  times: number;
}

type Asking = Pick<RequestSummary, "lane" | "fresh">;

export function actionOf(step: ModelStep): (typeof ACTIONS)[number] | undefined {
  return ACTIONS.find((action) => step[action] !== undefined);
}

export function callIdOf({ index, times }: Place): string {
  return times === 1 ? `call_${index}` : `call_${index}_${times}`;
}

/** The step, with what its `find` matches in the request's body filled in. */
export function withFound(step: ModelStep, body: unknown): ModelStep {
  if (step.find === undefined) return step;
  const found = JSON.stringify(body ?? null)
    .match(new RegExp(step.find, "gu"))
    ?.at(-1);
  if (found === undefined) throw new Error(`nothing in the request matches ${step.find}`);
  return mapStrings(step, (text) => text.replaceAll("${found}", () => found)) as ModelStep;
}

const isCalledFor = ({ when }: ModelStep, { fresh }: Asking) =>
  when !== undefined && fresh.some((text) => text.includes(when));

function stepsAfter(script: readonly ModelStep[], last: Place | undefined, { lane }: Asking): Place[] {
  return script
    .map((step, index) => ({ index, step, times: 1 }))
    .filter(({ index, step }) => index > (last?.index ?? -1) && step.lane === lane);
}

/** The step that carries on a response. Null if the script has none for this request. */
export function nextStep(script: readonly ModelStep[], last: Place | undefined, request: Asking): Place | null {
  const ahead = stepsAfter(script, last, request);
  for (const [position, place] of ahead.entries()) {
    const { step } = place;
    if (step.when !== undefined && !isCalledFor(step, request)) {
      if (step.optional) continue;
      return null;
    }
    // A step that is both optional and repeating may serve no request at all.
    const overtaken = () => ahead.slice(position + 1).some((later) => isCalledFor(later.step, request));
    if (step.optional && step.repeat && step.when === undefined && overtaken()) continue;
    return place;
  }
  return null;
}

/** The step that opens a response: a repeating one again, unless the request calls for a later one. */
export function firstStep(script: readonly ModelStep[], last: Place | undefined, request: Asking): Place | null {
  if (last?.step.repeat && !stepsAfter(script, last, request).some(({ step }) => isCalledFor(step, request))) {
    return { ...last, times: last.times + 1 };
  }
  return nextStep(script, last, request);
}
