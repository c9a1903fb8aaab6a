import { AGENTS } from "../../../recorders/agents.js";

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
