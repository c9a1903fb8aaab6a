import satisfies from "semver/functions/satisfies.js";
import { AGENTS } from "../../recorders/agents.js";
import { hasCapability } from "../../recorders/capabilities.js";
import { CompatError } from "../../recorders/error.js";
import { MEGABYTE } from "../../recorders/fixture/fixture.js";
import { mapStrings } from "../../recorders/fixture/strings.js";
import { listOf } from "./query.js";
import type { Scenario } from "./scenario.schema.js";

export interface Target {
  agent: string;
  version: string;
}

type Restricted = { only?: string | string[] };

/** Whether an `only` admits this run: any of its entries must, with all of its conditions. */
export function applies({ only }: Restricted, target: Target, variant?: string): boolean {
  const { capabilities = {} } = AGENTS.find(({ id }) => id === target.agent) ?? {};
  const holds = ({ keyword, name }: Condition) =>
    keyword === "variant"
      ? name === variant
      : hasCapability(capabilities, name, target.version) === (keyword === "with");
  return (
    only === undefined ||
    listOf(only)
      .map(parseOnly)
      .some(
        ({ agent, range, conditions }) =>
          (!agent || agent === target.agent) &&
          (!range || satisfies(target.version, range, { includePrerelease: true })) &&
          conditions.every(holds),
      )
  );
}

type Condition = { keyword: string; name: string };

const CONDITION = /\b(with|without|variant)\s+(\S+)/g;

/** An entry is an agent and a range, both optional, and any of `with NAME`, `without NAME` and `variant NAME`. */
export function parseOnly(entry: string): { agent: string; range: string; conditions: Condition[] } {
  const conditions = [...entry.matchAll(CONDITION)].map(([, keyword = "", name = ""]) => ({ keyword, name }));
  const [agent = "", ...range] = entry.replace(CONDITION, "").trim().split(/\s+/);
  return { agent, range: range.join(" "), conditions };
}

/** A scenario resolved for one run: every `only` is applied and removed. */
export interface ScenarioRun {
  scenario: Scenario;
  variant: string | null;
}

/** One run per variant that applies to the target; none if the scenario does not. */
export function runsOf(scenario: Scenario, target: Target): ScenarioRun[] {
  if (!applies(scenario, target)) return [];
  // The sentences for the pages are always read from the catalogue, so no fixture needs a copy.
  const { variants, only: _, observations: _observations, guide: _guide, ...shared } = scenario;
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

/** Bounds the result, since a small file can use a long text any number of times. */
const MOST_FILLED_IN = 64 * MEGABYTE;

/** Fills in each `${name}` that has a value. Any other is left for a shell to read. */
export function fillIn(scenario: Scenario, variables: Record<string, string>): Scenario {
  const values = new Map(Object.entries(variables));
  const texts = new Map(Object.entries(scenario.texts ?? {}));
  let filled = 0;
  const valueNamed = (whole: string, name: string) => {
    const text = texts.get(name);
    const value = text ? "".padEnd(text.length, text.repeat) : (values.get(name) ?? whole);
    filled += value.length;
    if (filled <= MOST_FILLED_IN) return value;
    throw new CompatError("usage", `The texts of ${scenario.id} come to over ${MOST_FILLED_IN / MEGABYTE} MB.`, {
      hint: "Shorten them, or use them in fewer places.",
    });
  };
  // Keys too: the agents' configuration files have a key for each project's path.
  const copy = JSON.parse(JSON.stringify(scenario));
  return mapStrings(copy, (text) => text.replace(/\$\{(\w+)\}/g, valueNamed)) as Scenario;
}
