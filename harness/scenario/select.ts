import picomatch from "picomatch";
import { CompatError } from "../../recorders/error.js";
import { didYouMean } from "../../recorders/validate.js";
import { catalogue, catalogued, catalogueFiles } from "./catalogue.js";
import { loadScenario } from "./load.js";
import type { Scenario } from "./scenario.schema.js";

export const isScenarioFile = (pattern: string): boolean => /\/|\.ya?ml$/i.test(pattern);

function matching(pattern: string): Scenario[] {
  if (isScenarioFile(pattern)) return [loadScenario(pattern)];
  if (pattern === "core") return catalogue().filter((scenario) => scenario.core);
  const files = catalogueFiles();
  const isMatch = picomatch(pattern);
  const found = [...files].filter(([id]) => isMatch(id));
  if (found.length > 0) return found.map(([, file]) => catalogued(file));
  const ids = [...files.keys()];
  throw new CompatError("usage", `No scenario matches "${pattern}".${didYouMean(pattern, ["core", ...ids])}`, {
    hint: `Give a YAML file, a glob, "core", or one of: ${ids.sort().join(", ")}.`,
  });
}

export const idClash = (id: string) =>
  new CompatError("usage", `Two different scenarios have the id "${id}".`, {
    hint: "The id names the fixture, so give each scenario its own.",
  });

/** The scenarios named by ids, globs, files or `core`, each once. No pattern selects the whole catalogue. */
export function selectScenarios(patterns: string[]): Scenario[] {
  const each = patterns.flatMap((pattern) => pattern.split(",")).map((pattern) => pattern.trim());
  if (each.length === 0) return catalogue();
  if (each.includes("")) throw new CompatError("usage", "--scenario was given an empty name.");
  const byId = new Map<string, Scenario>();
  for (const scenario of each.flatMap(matching)) {
    const earlier = byId.get(scenario.id);
    if (earlier && JSON.stringify(earlier) !== JSON.stringify(scenario)) throw idClash(scenario.id);
    byId.set(scenario.id, scenario);
  }
  return [...byId.values()];
}
