import { AGENTS } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";

/** The inputs of .github/actions/agent-compat, by name. One that was left out is empty. */
export type Inputs = Record<string, string | undefined>;

/** The releases that were named for each agent, as typed. */
export const releasesNamed = (inputs: Inputs) =>
  AGENTS.flatMap((agent) => {
    const releases = inputs[agent.id]?.trim();
    return releases ? { agent, releases } : [];
  });

/** `--name value`, if the input of that name was given. */
export function flagFrom(inputs: Inputs, name: string): string[] {
  const value = inputs[name]?.trim();
  return value ? [`--${name}`, value] : [];
}

/** Reads an input with the parser of a command's option. */
export function parsed<Value>(inputs: Inputs, name: string, parse: (text: string) => Value): Value | undefined {
  const text = inputs[name]?.trim();
  try {
    return text ? parse(text) : undefined;
  } catch (cause) {
    throw new CompatError("usage", `The input \`${name}\` is "${text}".`, { cause });
  }
}

function parseSwitch(text: string): boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  throw new Error("It must be true or false.");
}

export const isOn = (inputs: Inputs, name: string): boolean => parsed(inputs, name, parseSwitch) ?? false;
