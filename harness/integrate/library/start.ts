// Only what is public is exported here, so that its declarations need none of Node's types.
import { CompatError } from "../../../recorders/error.js";
import { keyProblems, partProblems, refuseProblems, scenarioWith } from "../host/options.js";
import type { Agent, AgentOptions, Headless, HeadlessOptions, WorkspaceOptions } from "./contract.js";
import { openHeadless } from "./headless.js";
import type { AgentRequest } from "./session.js";
import { openWorkspace, untilReady } from "./workspace.js";

const AGENT_KEYS = "agent version binary backend model setup args env config recipe".split(" ");
const WORKSPACE_KEYS = "files terminal terminalBinary size look ready timeoutMs signal onProgress".split(" ");
const HEADLESS_KEYS = [...AGENT_KEYS.filter((key) => key !== "backend"), "files", "timeoutMs", "signal", "onProgress"];

/** Starts a real agent against a scripted model. The caller closes it. */
export async function startAgent(options: AgentOptions & WorkspaceOptions): Promise<Agent> {
  refuseProblems("the options", keyProblems(options, [...AGENT_KEYS, ...WORKSPACE_KEYS]));
  const [agent] = await startReady([requestOf(options, options)], options);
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
  const requested = agents.map((options) => requestOf(options, workspace));
  return (await startReady(requested, workspace)) as { [Index in keyof Each]: Agent };
}

/** Prepares a real agent for your own code to start with no terminal, against a scripted model. The caller closes it. */
export async function startHeadless(options: HeadlessOptions): Promise<Headless> {
  refuseProblems("the options", keyProblems(options, HEADLESS_KEYS));
  const { agents, commandEnv } = await openHeadless([requestOf(options, options)], options);
  const [headless] = agents as [Headless];
  return { ...headless, env: { ...commandEnv, ...headless.env } };
}

async function startReady(requested: AgentRequest[], options: WorkspaceOptions): Promise<Agent[]> {
  const session = await openWorkspace(requested, options);
  try {
    await untilReady(session, options);
    return session.agents;
  } catch (error) {
    await session.supervisor.close();
    throw options.signal?.aborted ? options.signal.reason : error;
  }
}

function requestOf(options: AgentOptions, { files, size, look }: WorkspaceOptions): AgentRequest {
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
