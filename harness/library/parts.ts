// The library and its commands take parts of a scenario, which are checked by the rules for a whole one.
import { CompatError } from "../../recorders/error.js";
import { didYouMean, type Problem } from "../../recorders/validate.js";
import { scenarioProblems } from "../scenario/problems.js";
import type { Scenario } from "../scenario/scenario.schema.js";

/** The least scenario that holds these parts. */
export function scenarioWith(parts: object): Scenario {
  return { id: "scripted", about: "", steps: [{ wait: { ready: true } }], ...parts };
}

/** `within` is the path to the value in that scenario, which its author never wrote and so should not be shown. */
export function partProblems(parts: object, within: Problem["path"] = []): Problem[] {
  return scenarioProblems(scenarioWith(parts)).map(({ path, message }) => ({
    path: within.every((key, index) => path[index] === key) ? path.slice(within.length) : path,
    message,
  }));
}

export function keyProblems(value: unknown, known: readonly string[]): Problem[] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return [{ path: [], message: `must be a mapping with some of: ${known.join(", ")}` }];
  }
  const unknown = Object.keys(value).filter((key) => !known.includes(key));
  return unknown.map((key) => ({ path: [key], message: `is not a known key.${didYouMean(key, known)}` }));
}

export function refuseProblems(what: string, problems: Problem[]): void {
  if (problems.length === 0) return;
  const lines = new Set(problems.map(({ path, message }) => `${path.join(".") || "it"} ${message}`));
  throw new CompatError("usage", `Cannot use ${what}: ${[...lines].join("; ")}`);
}
