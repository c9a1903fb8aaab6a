import { isAbsolute, normalize, sep } from "node:path";
import validRange from "semver/ranges/valid.js";
import { AGENTS } from "../../recorders/agents.js";
import { messageOf } from "../../recorders/error.js";
import { modifierProblems } from "../../recorders/model/script.js";
import { didYouMean, type Problem, problemsIn } from "../../recorders/validate.js";
import { listOf } from "./query.js";
import { parseOnly } from "./resolve.js";
import type { Scenario } from "./scenario.schema.js";
import { sizeProblem } from "./size.js";
import { sendsOf } from "./step-names.js";
import type { Step } from "./steps.schema.js";
import { EXPECTATION_KINDS, FAULT_KINDS, kindsIn, modelActions, stepActions } from "./vocabulary.js";

/** A step's keys, with those of its `wait`, `expect` or `observe`, as in `wait.exited`. */
const keysOf = (step: Step) => [
  ...Object.keys(step),
  ...(["wait", "expect", "observe"] as const).flatMap((key) =>
    Object.keys(step[key] ?? {}).map((each) => `${key}.${each}`),
  ),
];

const ABOUT_A_CHILD = /^(client|signal|wait\.(exited|turnsEnded|asked)|expect\.stream)$/;
const WITH_NO_TERMINAL =
  /^(only|instance|spawn|release|shell|action|wait(\.(held|event|ms))?|observe(\.(?!shows$|moves$|rows$).+)?|expect(\.(?!notified$|receipt$|dispatched$|accepted$|quiet$).+)?)$/;

function* spawnProblems({ spawn = {} }: Step, earlier: Step[]): Generator<string> {
  const ids = earlier.map((step, index) => step.spawn?.id ?? `c${index + 1}`);
  const { id, resume, prompt, session } = spawn;
  if (kindsIn(spawn, ["prompt", "session", "args"]).length === 0) yield "needs prompt, session or args";
  if (prompt !== undefined && session) yield "cannot have both prompt and session";
  if (resume !== undefined && prompt === undefined) yield "has resume, which goes only with prompt";
  if (resume !== undefined && !ids.includes(resume))
    yield `resumes "${resume}", which is no earlier child.${didYouMean(resume, ids)}`;
  // Steps for different agents may share an id.
  if (earlier.some((step) => step.only === undefined && id !== undefined && step.spawn?.id === id))
    yield "repeats an earlier id";
}

/** For each variant that a step may run in, whether it has a terminal. */
function terminalsOf({ terminal = true, variants }: Scenario, { only = "" }: Step): boolean[] {
  const admits = (name: string) => (entry: string) =>
    parseOnly(entry).conditions.every((each) => each.keyword !== "variant" || each.name === name);
  const reached = variants?.filter(({ name }) => listOf(only).some(admits(name))) ?? [{ terminal }];
  return reached.map((variant) => variant.terminal ?? terminal);
}

/** Steps that need a terminal in a scenario that has none, the reverse, and steps about a child that is not there. */
function* headlessProblems(scenario: Scenario): Generator<Problem> {
  const { steps } = scenario;
  for (const [index, step] of steps.entries()) {
    const terminals = terminalsOf(scenario, step);
    const earlier = steps.slice(0, index).filter((each) => each.spawn);
    for (const key of keysOf(step)) {
      const path = ["steps", index, ...key.split(".")];
      const aboutChild = ABOUT_A_CHILD.test(key);
      if (terminals.includes(true) && (aboutChild || key === "spawn")) {
        yield { path, message: "needs `terminal: false` in the scenario" };
      } else if (aboutChild) {
        if (earlier.length === 0) yield { path, message: "needs a `spawn` step before it" };
      } else if (terminals.includes(false) && !WITH_NO_TERMINAL.test(key)) {
        yield {
          path,
          message: "needs a terminal. With none, use `spawn`, `client`, `signal` and `expect: { stream }`",
        };
      }
    }
    for (const message of step.spawn ? spawnProblems(step, earlier) : [])
      yield { path: ["steps", index, "spawn"], message };
  }
}

type Path = Problem["path"];

/** All that is wrong with a scenario: by its schema, and then by the rules that a schema cannot state. */
export function scenarioProblems(value: unknown): Problem[] {
  const problems = problemsIn("scenario", value);
  if (problems.length > 0) return problems;
  const scenario = value as Scenario;
  return [
    ...actionProblems(scenario),
    ...referenceProblems(scenario),
    ...headlessProblems(scenario),
    ...selectorProblems(scenario),
    ...valueProblems(scenario, [], valueRules(scenario)),
    ...patternProblems(scenario),
  ];
}

function* exactlyOne(path: Path, found: string[], what: string): Generator<Problem> {
  if (found.length === 1) return;
  yield { path, message: `must have exactly one ${what}, but has ${found.join(" and ") || "none"}` };
}

const OUTCOME_KINDS = ["notice", "intent", "turns", "neverEnded"];

/** Beside any other kind of expectation, nothing would check these keys. */
const GOES_WITH: Record<string, (typeof EXPECTATION_KINDS)[number][]> = {
  watch: ["notified"],
  text: ["notified"],
  mode: ["notified"],
  answerable: ["notified"],
  reason: ["notified", "receipt"],
  turnOf: ["accepted"],
  times: ["prompt", "result"],
  exists: ["file"],
  content: ["file"],
  equals: ["agent"],
  equalsMeasure: ["agent"],
};

function* actionProblems(scenario: Scenario): Generator<Problem> {
  for (const [index, step] of scenario.steps.entries()) {
    yield* exactlyOne(["steps", index], stepActions(step), "action");
    if (step.observe) {
      yield* exactlyOne(
        ["steps", index, "observe"],
        kindsIn(step.observe, ["type", "shows", "moves", "rows"]),
        "of type, shows, moves, rows",
      );
    }
    if (step.client) yield* exactlyOne(["steps", index, "client"], Object.keys(step.client), "key");
    if (!step.expect) continue;
    if (step.expect.quiet === false) yield { path: ["steps", index, "expect", "quiet"], message: "can only be true" };
    const kinds = kindsIn(step.expect, EXPECTATION_KINDS);
    yield* exactlyOne(["steps", index, "expect"], kinds, `of ${EXPECTATION_KINDS.join(", ")}`);
    for (const key of Object.keys(step.expect)) {
      const owners = GOES_WITH[key];
      if (!owners || kinds.length !== 1 || owners.some((owner) => kinds[0] === owner)) continue;
      yield { path: ["steps", index, "expect", key], message: `goes only with ${owners.join(" or ")}` };
    }
  }
  for (const [index, step] of (scenario.model ?? []).entries()) {
    yield* exactlyOne(["model", index], modelActions(step), "action");
    for (const [key, message] of modifierProblems(step)) yield { path: ["model", index, key], message };
  }
  for (const [index, { faults, expect }] of (scenario.synthetic ?? []).entries()) {
    for (const [nth, outcome] of expect.entries()) {
      const kinds = kindsIn(outcome, OUTCOME_KINDS);
      yield* exactlyOne(["synthetic", index, "expect", nth], kinds, `of ${OUTCOME_KINDS.join(", ")}`);
    }
    for (const [nth, fault] of faults.entries()) {
      yield* exactlyOne(["synthetic", index, "faults", nth], kindsIn(fault, FAULT_KINDS), "fault");
    }
  }
}

function* known(path: Path, name: string | undefined, names: string[], what: string): Generator<Problem> {
  const message = name === undefined ? null : nameProblem(name, names, what);
  if (message) yield { path, message };
}

function nameProblem(name: string, names: string[], what: string): string | null {
  return names.includes(name) ? null : `names "${name}", which is no ${what}.${didYouMean(name, names)}`;
}

function* referenceProblems(scenario: Scenario): Generator<Problem> {
  const others = scenario.others ?? [];
  const holds = [scenario, ...others].flatMap(({ model = [] }) => model.flatMap((step) => listOf(step.hold)));
  const messages = sendsOf(scenario.steps).map((send) => send.id);
  const instances = others.map((other) => other.instance);
  const gestures = AGENTS.flatMap((agent) => Object.keys(agent.tui?.gestures("999.0.0") ?? {}));
  for (const [index, step] of scenario.steps.entries()) {
    const path = ["steps", index];
    yield* known(path, step.release ?? step.checkpoint?.held ?? step.wait?.held, holds, "hold in the model's script");
    yield* known(path, step.expect?.dispatched ?? step.expect?.accepted, messages, "message that a step sends");
    yield* known(path, step.instance, instances, "instance among the others");
    yield* known(path, step.gesture, gestures, "gesture");
  }
  const variants = (scenario.variants ?? []).map(({ name, only }) => JSON.stringify([name, only]));
  for (const [index, variant] of variants.entries()) {
    if (variants.indexOf(variant) < index) yield { path: ["variants", index], message: "repeats an earlier name" };
  }
  const features = AGENTS.flatMap((agent) => Object.keys(agent.refusals));
  for (const [index, need] of (scenario.needs ?? []).entries()) {
    if (typeof need === "string") yield* known(["needs", index], need, features, "known feature");
    else if (!need.missingIn !== !need.lacks)
      yield { path: ["needs", index], message: "needs both missingIn and lacks" };
  }
  for (const file of Object.keys(scenario.files ?? {})) {
    const escapes = isAbsolute(file) || normalize(file).split(sep).includes("..");
    if (escapes) yield { path: ["files", file], message: "must be a path inside the workspace" };
  }
}

type ValueRules = Record<string, (text: string) => string | null>;

/** Sizes, regular expressions and names of checkpoints, wherever the vocabulary has one. */
function* valueProblems(value: unknown, path: Path, rules: ValueRules): Generator<Problem> {
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    const place = [...path, Array.isArray(value) ? Number(key) : key];
    const problem = typeof child === "string" ? rules[key]?.(child) : null;
    if (problem) yield { path: place, message: problem };
    if (!FREE_FORM.includes(key)) yield* valueProblems(child, place, rules);
  }
}

/** The regular expressions under FREE_FORM keys, which `valueProblems` skips. */
function* patternProblems(scenario: Scenario): Generator<Problem> {
  const scripts = [
    { path: [], model: scenario.model },
    ...(scenario.others ?? []).map(({ model }, index) => ({ path: ["others", index], model })),
  ];
  for (const { path, model = [] } of scripts) {
    for (const [index, { find }] of model.entries()) {
      const message = find && patternProblem(find);
      if (message) yield { path: [...path, "model", index, "find"], message };
    }
  }
  for (const [index, { faults }] of (scenario.synthetic ?? []).entries()) {
    for (const [nth, { replace = {} }] of faults.entries()) {
      for (const pattern of Object.keys(replace)) {
        const message = patternProblem(pattern);
        if (message) yield { path: ["synthetic", index, "faults", nth, "replace", pattern], message };
      }
    }
  }
}

function patternProblem(pattern: string): string | null {
  try {
    return new RegExp(pattern.replace(/\$\{\w+\}/g, "x"), "u") && null;
  } catch (error) {
    return `is not a regular expression: ${messageOf(error)}`;
  }
}

const badSize = (text: string) => sizeProblem(text) && `is out of range. ${sizeProblem(text)}`;

function valueRules({ steps }: Scenario): ValueRules {
  const ids = steps.flatMap((step) => step.checkpoint?.id ?? []);
  // A query that names no checkpoint selects nothing, so an expectation of no such event could never fail.
  const checkpoint = (name: string) => nameProblem(name, ids, "checkpoint");
  return {
    size: badSize,
    resize: badSize,
    match: patternProblem,
    mask: patternProblem,
    since: checkpoint,
    before: checkpoint,
    sameAs: checkpoint,
    differsFrom: checkpoint,
  };
}

/** The author chooses the keys under these, so a `match` or `size` there is not ours. */
const FREE_FORM = [
  "launch",
  "model",
  "files",
  "input",
  "where",
  "equals",
  "set",
  "replace",
  "notice",
  "intent",
  "write",
];

/** A mistyped `only` would silently drop its step. */
function selectorProblem(entry: string, { variants = [] }: Scenario): string | null {
  const { agent, range, conditions } = parseOnly(entry);
  const capabilities = AGENTS.flatMap((each) => Object.keys(each.capabilities));
  const problems = [
    agent &&
      nameProblem(
        agent,
        AGENTS.map(({ id }) => id),
        "agent",
      ),
    validRange(range) === null && `has a bad range, "${range}"`,
    ...conditions.map(({ keyword, name }) =>
      keyword === "variant"
        ? nameProblem(
            name,
            variants.map((each) => each.name),
            "variant",
          )
        : nameProblem(name, capabilities, "capability"),
    ),
  ];
  return problems.find(Boolean) || null;
}

function* selectorProblems(scenario: Scenario, part: object = scenario, path: Path = []): Generator<Problem> {
  for (const [key, value] of Object.entries(part)) {
    if (key === "only" || key === "missingIn") {
      const message = listOf<string>(value)
        .map((entry) => selectorProblem(entry, scenario))
        .find(Boolean);
      if (message) yield { path: [...path, key], message };
    } else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        if (typeof item === "object") yield* selectorProblems(scenario, item, [...path, key, index]);
      }
    }
  }
}
