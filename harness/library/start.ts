// Only what is public is exported here, so that its declarations need none of Node's types.
import { CompatError } from "../../recorders/error.js";
import type { Agent, AgentOptions, WorkspaceOptions } from "./contract.js";
import { keyProblems, partProblems, refuseProblems, scenarioWith } from "./parts.js";
import { openWorkspace, type Wanted } from "./workspace.js";

const AGENT_KEYS = "agent version binary backend model setup args env config recipe".split(" ");
const WORKSPACE_KEYS = "files terminal terminalBinary size look ready timeoutMs signal onProgress".split(" ");

/** Starts a real agent against a scripted model. The caller closes it. */
export async function startAgent(options: AgentOptions & WorkspaceOptions): Promise<Agent> {
  refuseProblems("the options", keyProblems(options, [...AGENT_KEYS, ...WORKSPACE_KEYS]));
  const [agent] = await openWorkspace([wantedOf(options, options)], options);
  return agent as Agent;
}

/** Starts several agents in one workspace, each with a model of its own. Closing any closes all. */
export async function startAgents<const Each extends readonly AgentOptions[]>(
  agents: Each,
  workspace: WorkspaceOptions = {},
): Promise<{ -readonly [Index in keyof Each]: Agent }> {
  if (!Array.isArray(agents) || agents.length === 0) throw new CompatError("usage", "Give a list of agents to start.");
  for (const options of agents) refuseProblems("the agent's options", keyProblems(options, AGENT_KEYS));
  refuseProblems("the workspace's options", keyProblems(workspace, WORKSPACE_KEYS));
  const wanted = agents.map((options) => wantedOf(options, workspace));
  return (await openWorkspace(wanted, workspace)) as { [Index in keyof Each]: Agent };
}

function wantedOf(options: AgentOptions, { files, size, look }: WorkspaceOptions): Wanted {
  const { model, setup, args, env, config, recipe } = options;
  // As JSON, which is how it reaches the supervisor: whatever is undefined is left out.
  const parts = JSON.parse(
    JSON.stringify({ model, setup, files, size, look, launch: [{ args, env, config, recipe }] }),
  );
  refuseProblems("the options", partProblems(parts, ["launch", 0]));
  if (typeof options.version !== "string") {
    throw new CompatError("usage", 'The options name no version. Give an exact release, or "latest".');
  }
  return { ...options, scenario: () => scenarioWith(parts) };
}
