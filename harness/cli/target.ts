import { type Command, Option } from "commander";
import valid from "semver/functions/valid.js";
import { PROFILES } from "../../profiles/agents.js";
import { CompatError } from "../../recorders/error.js";
import { isTag } from "../../recorders/install/tag.js";
import type { Target } from "../corpus/select.js";

const AGENT_IDS = Object.keys(PROFILES);

/** Gives a command one flag for each agent. `describe` words the help for one of them. */
export function addTarget(command: Command, describe: (agent: string) => string, placeholder = "version"): Command {
  for (const agent of AGENT_IDS) command.addOption(new Option(`--${agent} <${placeholder}>`, describe(agent)));
  return command;
}

/** The agents' flags that were given, each with its value as typed. */
export const targetFlags = (options: object): [agent: string, value: string][] =>
  Object.entries(options).filter(([name]) => AGENT_IDS.includes(name));

/** The one target flag that was given, with its value as typed: for a command that takes a range. */
export function targetFlag(options: object): { agent: string; value: string } | undefined {
  const given = targetFlags(options);
  if (given.length > 1) {
    throw new CompatError("usage", `Both ${given.map(([name]) => `--${name}`).join(" and ")} were given.`, {
      hint: "Run the command once for each agent.",
    });
  }
  return given[0] && { agent: given[0][0], value: String(given[0][1]) };
}

/** For a command that works offline, where `latest` is the newest release that it has and no other tag means anything. */
export function optionalTarget(options: object): Target | undefined {
  const flag = targetFlag(options);
  if (!flag) return undefined;
  const version = flag.value === "latest" ? flag.value : valid(flag.value);
  if (version) return { agent: flag.agent, version };
  const offline = isTag(flag.value) ? " This command does not ask npm, so it knows no other tag." : "";
  throw new CompatError("usage", `--${flag.agent} "${flag.value}" is not a version.`, {
    hint: `Give an exact version with all three numbers, such as 1.2.3, or "latest".${offline}`,
  });
}

/** For a command that installs the release. Its version may be any npm tag. */
export function requiredTarget(options: object): Target {
  const flag = targetFlag(options);
  if (flag && isTag(flag.value)) return { agent: flag.agent, version: flag.value };
  const target = optionalTarget(options);
  if (target) return target;
  throw new CompatError("usage", "No agent was named.", {
    hint: `Add ${AGENT_IDS.map((agent) => `--${agent} VERSION`).join(" or ")}. VERSION may be an npm tag, such as "latest".`,
  });
}

/** One target for each agent's flag that was given, and at least one. */
export function requiredTargets(options: object): Target[] {
  const targets = targetFlags(options).map(([agent, value]) => requiredTarget({ [agent]: value }));
  return targets.length > 0 ? targets : [requiredTarget(options)];
}
