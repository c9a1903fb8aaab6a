import satisfies from "semver/functions/satisfies.js";
import { listOf } from "./query.js";
import type { Scenario } from "./scenario.schema.js";

export interface Target {
  agent: string;
  version: string;
}

type Restricted = { only?: string | string[] };

/** Whether an `only` admits this run. Each entry is an agent with an optional range, `variant <name>`, or both. */
export function applies({ only }: Restricted, target: Target, variant?: string): boolean {
  return (
    only === undefined ||
    listOf(only).some((entry) => {
      const { agent, range, name } = parseOnly(entry);
      return (
        (!agent || agent === target.agent) &&
        (!range || satisfies(target.version, range, { includePrerelease: true })) &&
        (!name || name === variant)
      );
    })
  );
}

export function parseOnly(entry: string): { agent: string; range: string; name: string } {
  const [rest = "", name = ""] = entry.split(/\bvariant\s+/);
  const [agent = "", ...range] = rest.trim().split(/\s+/);
  return { agent, range: range.join(" "), name: name.trim() };
}

/** A scenario as one run of it goes: nothing in it is for another agent, version or variant. */
export interface ScenarioRun {
  scenario: Scenario;
  variant: string | null;
}

/** One run per variant that applies to the target; none if the scenario does not. */
export function runsOf(scenario: Scenario, target: Target): ScenarioRun[] {
  if (!applies(scenario, target)) return [];
  const { variants, only: _, ...shared } = scenario;
  if (!variants) return [{ scenario: narrow(shared, target), variant: null }];
  return variants
    .filter((variant) => applies(variant, target))
    .map(({ name, only: _only, ...settings }) => ({
      scenario: narrow({ ...shared, ...settings }, target, name),
      variant: name,
    }));
}

function narrow(scenario: Scenario, target: Target, variant?: string): Scenario {
  const kept = <T extends Restricted>(items: T[]) => items.filter((item) => applies(item, target, variant));
  const bare = <T extends Restricted>(items: T[]) => kept(items).map(({ only: _, ...item }) => item);
  const agentPart = ({ launch, model }: Pick<Scenario, "launch" | "model">) => ({
    ...(launch && { launch: bare(launch) }),
    ...(model && { model: bare(model) }),
  });
  const { others, synthetic, knownFailures, notCovered } = scenario;
  return {
    ...scenario,
    ...agentPart(scenario),
    steps: bare(scenario.steps),
    ...(others && { others: bare(others).map((other) => ({ ...other, ...agentPart(other) })) }),
    ...(synthetic && { synthetic: bare(synthetic) }),
    ...(knownFailures && { knownFailures: kept(knownFailures) }),
    ...(notCovered && { notCovered: bare(notCovered) }),
  };
}

/** Fills in each `${name}` that has a value. Any other is left for a shell to read. */
export function fillIn(scenario: Scenario, variables: Record<string, string>): Scenario {
  const values = new Map(Object.entries(variables));
  for (const [name, { repeat, length }] of Object.entries(scenario.texts ?? {})) {
    values.set(name, "".padEnd(length, repeat));
  }
  return JSON.parse(JSON.stringify(scenario), (_, value) =>
    typeof value === "string" ? value.replace(/\$\{(\w+)\}/g, (whole, name) => values.get(name) ?? whole) : value,
  );
}
