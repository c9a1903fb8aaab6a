/** Which step of a script answers a request. Pure: the server keeps the place of each queue. */
import { mapStrings } from "../fixture/strings.js";
import type { RequestSummary } from "../timeline/events.schema.js";
import type { ModelStep } from "./script.schema.js";

const ACTIONS = ["say", "stream", "think", "cut", "hold", "fail", "ask", "run", "write", "call"] as const;

/** The step that a queue began last, and how many times it has been begun. */
export interface Place {
  index: number;
  step: ModelStep;
  times: number;
}

/** A request, as one queue sees it. A queue is the steps that have the same `lane` and `prompt`. */
export type QueueRequest = Pick<RequestSummary, "lane" | "fresh"> & { prompt?: string };

/** The queues that may answer a request, best first: by its newest prompt, then the longest match, then no `prompt`. */
export function queuesFor(script: readonly ModelStep[], { lane, fresh, prompts }: RequestSummary): QueueRequest[] {
  const longestFirst = script.flatMap((step) => step.prompt ?? []).sort((a, b) => b.length - a.length);
  const matched = prompts.toReversed().flatMap((sent) => longestFirst.filter((text) => sent.includes(text)));
  const general = { fresh, ...(lane !== undefined && { lane }) };
  return [...[...new Set(matched)].map((prompt) => ({ ...general, prompt })), general];
}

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

const matchesWhen = ({ when }: ModelStep, { fresh }: QueueRequest) =>
  when !== undefined && fresh.some((text) => text.includes(when));

function stepsAfter(script: readonly ModelStep[], last: Place | undefined, { lane, prompt }: QueueRequest): Place[] {
  return script
    .map((step, index) => ({ index, step, times: 1 }))
    .filter(({ index, step }) => index > (last?.index ?? -1) && step.lane === lane && step.prompt === prompt);
}

/** The step that carries on a response. Null if the script has none for this request. */
export function nextStep(script: readonly ModelStep[], last: Place | undefined, request: QueueRequest): Place | null {
  const ahead = stepsAfter(script, last, request);
  for (const [position, place] of ahead.entries()) {
    const { step } = place;
    if (step.when !== undefined && !matchesWhen(step, request)) {
      if (step.optional) continue;
      return null;
    }
    // A step that is both optional and repeating may serve no request at all.
    const laterStepMatches = () => ahead.slice(position + 1).some((later) => matchesWhen(later.step, request));
    if (step.optional && step.repeat && step.when === undefined && laterStepMatches()) continue;
    return place;
  }
  return null;
}

/** The step that opens a response: a repeating one again, unless the request matches a later step's `when`. */
export function firstStep(script: readonly ModelStep[], last: Place | undefined, request: QueueRequest): Place | null {
  if (last?.step.repeat && !stepsAfter(script, last, request).some(({ step }) => matchesWhen(step, request))) {
    return { ...last, times: last.times + 1 };
  }
  return nextStep(script, last, request);
}

export function endsResponse(step: ModelStep): boolean {
  return !step.more && (step.stream ?? step.think ?? step.hold) === undefined;
}

/** The steps from this one to the end of its response, as far as the script has them yet. */
export function restOfResponse(script: readonly ModelStep[], from: Place, request: QueueRequest): ModelStep[] {
  const next = endsResponse(from.step) ? null : nextStep(script, from, request);
  return [from.step, ...(next ? restOfResponse(script, next, request) : [])];
}

/** What is wrong with a step's modifiers, by key. The schema cannot say these readably. */
export function modifierProblems(step: ModelStep): [key: string, message: string][] {
  const problems: [string, string][] = [];
  for (const key of ["status", "error"] as const) {
    if (key in step && step.fail === undefined) problems.push([key, "goes only with fail"]);
  }
  if (step.end && (step.say === undefined || step.more))
    problems.push(["end", "goes only with say, and not with more"]);
  if (step.more && (step.fail !== undefined || step.cut)) problems.push(["more", "cannot follow fail or cut"]);
  for (const [name, value] of Object.entries(step.headers ?? {})) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t -~]/.test(String(value))) {
      problems.push(["headers", `has ${JSON.stringify(name)}, whose name or value HTTP does not allow`]);
    }
  }
  return problems;
}
