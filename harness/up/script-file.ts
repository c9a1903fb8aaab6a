import { keyProblems, partProblems } from "../library/parts.js";
import { loadYaml } from "../scenario/load.js";
import type { Scenario } from "../scenario/scenario.schema.js";

export type Script = Pick<Scenario, "model" | "launch" | "setup" | "files">;

const stepProblems = (value: unknown) => partProblems({ model: value }, ["model"]);

function problemsOf(value: unknown) {
  if (Array.isArray(value)) return stepProblems(value);
  const problems = keyProblems(value, ["model", "launch", "setup", "files"]);
  return problems.length > 0 ? problems : partProblems(value as object);
}

/** Reads a list of model steps, or a mapping with those parts of a scenario that come before its steps. */
export function loadScript(file: string): Script {
  const value = loadYaml(file, "model script", problemsOf);
  return Array.isArray(value) ? { model: value } : (value as Script);
}

export const loadSteps = (file: string) => loadYaml(file, "list of model steps", stepProblems);
