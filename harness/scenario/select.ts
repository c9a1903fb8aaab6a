import picomatch from "picomatch";
import { CompatError } from "../../recorders/error.js";
import { didYouMean } from "../../recorders/validate.js";
import { catalogue, catalogued, catalogueFiles } from "./catalogue.js";
import { loadScenario } from "./load.js";
import type { Scenario } from "./scenario.schema.js";

export const isScenarioFile = (pattern: string): boolean => /\/|\.ya?ml$/i.test(pattern);

/** `surveyed` marks a scenario that was chosen as part of the survey, which is recorded in the default look. */
export type Selected = Scenario & { surveyed?: true };

export const SETS = ["core", "survey"];

function asSurveyed(scenario: Scenario): Selected[] {
  const { core, survey, variants } = scenario;
  if (!core && !survey) return [];
  const chosen = survey && survey !== true && variants?.filter(({ name }) => [survey].flat().includes(name));
  return [{ ...scenario, ...(chosen && { variants: chosen }), surveyed: true }];
}

/** One variant of a scenario, named as its fixture is: `settings.project`. */
function variantOf(id: string, name: string): Selected[] {
  const found = matching(id).flatMap((scenario) => {
    const variants = scenario.variants?.filter((variant) => variant.name === name) ?? [];
    return variants.length > 0 ? { ...scenario, variants } : [];
  });
  if (found.length > 0) return found;
  const names = matching(id).flatMap(({ variants = [] }) => variants.map((variant) => variant.name));
  throw new CompatError("usage", `The scenario "${id}" has no variant "${name}".${didYouMean(name, names)}`, {
    hint: names.length > 0 ? `Its variants are: ${names.join(", ")}.` : `Give "${id}" alone.`,
  });
}

function matching(pattern: string): Selected[] {
  if (isScenarioFile(pattern)) return [loadScenario(pattern)];
  const [, id, variant] = /^([\w-]+)\.([\w-]+)$/.exec(pattern) ?? [];
  if (id && variant) return variantOf(id, variant);
  if (pattern === "core") return catalogue().filter((scenario) => scenario.core);
  if (pattern === "survey") return catalogue().flatMap(asSurveyed);
  const files = catalogueFiles();
  const isMatch = picomatch(pattern);
  const found = [...files].filter(([id]) => isMatch(id));
  if (found.length > 0) return found.map(([, file]) => catalogued(file));
  const ids = [...files.keys()];
  throw new CompatError("usage", `No scenario matches "${pattern}".${didYouMean(pattern, [...SETS, ...ids])}`, {
    hint: `Give a YAML file, a glob, "core", "survey", or one of: ${ids.sort().join(", ")}.`,
  });
}

export const idClash = (id: string) =>
  new CompatError("usage", `Two different scenarios have the id "${id}".`, {
    hint: "The id names the fixture, so give each scenario its own.",
  });

/** The scenarios named by ids, `id.variant`, globs, files, `core` or `survey`, each once. No pattern selects the whole catalogue. */
export function selectScenarios(patterns: string[]): Selected[] {
  const each = patterns.flatMap((pattern) => pattern.split(",")).map((pattern) => pattern.trim());
  if (each.length === 0) return catalogue();
  if (each.includes("")) throw new CompatError("usage", "--scenario was given an empty name.");
  const byId = new Map<string, Selected>();
  for (const scenario of each.flatMap(matching)) {
    const key = `${scenario.id} ${scenario.surveyed} ${scenario.variants?.map(({ name }) => name)}`;
    const earlier = byId.get(key);
    if (earlier && JSON.stringify(earlier) !== JSON.stringify(scenario)) throw idClash(scenario.id);
    byId.set(key, scenario);
  }
  return [...byId.values()];
}
