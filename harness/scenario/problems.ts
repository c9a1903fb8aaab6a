import { isAbsolute, normalize } from "node:path";
import validRange from "semver/ranges/valid.js";
import { AGENTS } from "../../recorders/agents.js";
import { messageOf } from "../../recorders/error.js";
import { didYouMean, type Problem, problemsIn } from "../../recorders/validate.js";
import { sendsOf } from "../steps/names.js";
import { listOf } from "./query.js";
import { parseOnly } from "./resolve.js";
import type { Scenario } from "./scenario.schema.js";
import { sizeProblem } from "./size.js";
import { EXPECTATION_KINDS, FAULT_KINDS, kindsIn, modelActions, stepActions } from "./vocabulary.js";

type Path = Problem["path"];

/** All that is wrong with a scenario: by its schema, and then by the rules that a schema cannot state. */
export function scenarioProblems(value: unknown): Problem[] {
  const problems = problemsIn("scenario", value);
  if (problems.length > 0) return problems;
  const scenario = value as Scenario;
  return [
    ...actionProblems(scenario),
    ...referenceProblems(scenario),
    ...selectorProblems(scenario),
    ...valueProblems(scenario, []),
  ];
}

function* exactlyOne(path: Path, found: string[], what: string): Generator<Problem> {
  if (found.length === 1) return;
  yield { path, message: `must have exactly one ${what}, but has ${found.join(" and ") || "none"}` };
}

function* actionProblems(scenario: Scenario): Generator<Problem> {
  for (const [index, step] of scenario.steps.entries()) {
    yield* exactlyOne(["steps", index], stepActions(step), "action");
    if (!step.expect) continue;
    const kinds = kindsIn(step.expect, EXPECTATION_KINDS);
    yield* exactlyOne(["steps", index, "expect"], kinds, `of ${EXPECTATION_KINDS.join(", ")}`);
  }
  for (const [index, step] of (scenario.model ?? []).entries()) {
    yield* exactlyOne(["model", index], modelActions(step), "action");
  }
  for (const [index, { faults }] of (scenario.synthetic ?? []).entries()) {
    for (const [nth, fault] of faults.entries()) {
      yield* exactlyOne(["synthetic", index, "faults", nth], kindsIn(fault, FAULT_KINDS), "fault");
    }
  }
}

function* known(path: Path, name: string | undefined, names: string[], what: string): Generator<Problem> {
  if (name === undefined || names.includes(name)) return;
  yield { path, message: `names "${name}", which is no ${what}.${didYouMean(name, names)}` };
}

function* referenceProblems(scenario: Scenario): Generator<Problem> {
  const others = scenario.others ?? [];
  const holds = [scenario, ...others].flatMap(({ model = [] }) => model.flatMap((step) => listOf(step.hold)));
  const messages = sendsOf(scenario.steps).map((send) => send.id);
  const instances = others.map((other) => other.instance);
  const gestures = AGENTS.flatMap((agent) => Object.keys(agent.gestures("999.0.0")));
  for (const [index, step] of scenario.steps.entries()) {
    const path = ["steps", index];
    yield* known(path, step.release ?? step.checkpoint?.held ?? step.wait?.held, holds, "hold in the model's script");
    yield* known(path, step.expect?.dispatched ?? step.expect?.accepted, messages, "message that a step sends");
    yield* known(path, step.instance, instances, "instance among the others");
    yield* known(path, step.gesture, gestures, "gesture");
  }
  const features = AGENTS.flatMap((agent) => Object.keys(agent.refusals));
  for (const [index, need] of (scenario.needs ?? []).entries()) {
    if (typeof need === "string") yield* known(["needs", index], need, features, "known feature");
  }
  for (const file of Object.keys(scenario.files ?? {})) {
    const escapes = isAbsolute(file) || normalize(file).split("/").includes("..");
    if (escapes) yield { path: ["files", file], message: "must be a path inside the workspace" };
  }
}

/** Sizes and regular expressions, wherever the vocabulary has one. */
function* valueProblems(value: unknown, path: Path): Generator<Problem> {
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    const place = [...path, Array.isArray(value) ? Number(key) : key];
    const problem = typeof child === "string" ? VALUE_RULES[key]?.(child) : null;
    if (problem) yield { path: place, message: problem };
    if (!FREE_FORM.includes(key)) yield* valueProblems(child, place);
  }
}

function patternProblem(pattern: string): string | null {
  try {
    return new RegExp(pattern, "u") && null;
  } catch (error) {
    return `is not a regular expression: ${messageOf(error)}`;
  }
}

const badSize = (text: string) => sizeProblem(text) && `is out of range. ${sizeProblem(text)}`;
const VALUE_RULES: Record<string, (text: string) => string | null> = {
  size: badSize,
  resize: badSize,
  match: patternProblem,
  mask: patternProblem,
};
/** Under these keys, the names are the author's own. */
const FREE_FORM = ["launch", "model", "files", "input", "where", "equals", "set", "notice", "intent"];

/** A mistyped `only` would silently drop its step, so each is checked, wherever a list item or the top has one. */
function* selectorProblems(scenario: Scenario): Generator<Problem> {
  const agents = AGENTS.map((agent) => agent.id);
  const variants = (scenario.variants ?? []).map((variant) => variant.name);
  const items = Object.entries(scenario).flatMap(([key, list]) =>
    Array.isArray(list) ? list.map((item, index) => ({ item, path: [key, index] })) : [],
  );
  for (const { item, path } of [{ item: scenario, path: [] }, ...items]) {
    for (const entry of listOf((item as Pick<Scenario, "only">).only)) {
      const { agent, range, name } = parseOnly(entry);
      yield* known([...path, "only"], agent || undefined, agents, "agent");
      yield* known([...path, "only"], name || undefined, variants, "variant");
      if (validRange(range) === null) yield { path: [...path, "only"], message: `has a bad range, "${range}"` };
    }
  }
}
