/**
 * Starts agents for someone else's test: checks the options, installs the releases, opens one supervisor, and waits
 * until each agent takes input. If any of that fails, whatever was started is closed before the error is thrown.
 */
import type { Installed } from "../../recorders/agent.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import { useBinary } from "../../recorders/install/binary.js";
import { install } from "../../recorders/install/install.js";
import { startSupervisor } from "../../recorders/supervisor/client.js";
import { locateTerminal } from "../../recorders/terminals/drivers.js";
import type { Builds } from "../record/launch.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import type { Agent, AgentOptions, WorkspaceOptions } from "./contract.js";
import { keyProblems, partProblems, refuseProblems, scenarioWith } from "./parts.js";
import { type Seat, seatAgent } from "./seat.js";

const DEFAULT_TIMEOUT_MS = 30_000;

const AGENT_KEYS = "agent version binary backend model setup args env config recipe".split(" ");
const WORKSPACE_KEYS = "files terminal terminalBinary size look ready timeoutMs signal onProgress".split(" ");

/** An agent to start, with its part of a scenario once its exact version is known. */
export interface Wanted extends Pick<AgentOptions, "agent" | "version" | "binary" | "backend"> {
  scenario(installed: Installed): Scenario;
}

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

async function buildsOf(wanted: Wanted, onProgress: WorkspaceOptions["onProgress"]): Promise<Builds> {
  const { version, binary, backend } = wanted;
  const agent = agentRecorder(wanted.agent);
  if (backend !== undefined && !agent.hasBackend) throw new CompatError("usage", `${agent.title} has no backend.`);
  const installed = await (binary === undefined
    ? install(agent, version, onProgress)
    : useBinary(agent, binary, version === "latest" ? undefined : version));
  return { installed, backend: backend ? await install(agent, backend, onProgress) : installed, releases: {} };
}

export async function openWorkspace(wanted: Wanted[], options: WorkspaceOptions): Promise<Agent[]> {
  const { look = "quiet", timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  if (!(timeoutMs > 0)) throw new CompatError("usage", "timeoutMs must be a positive number of milliseconds.");
  const terminal = await locateTerminal(options.terminal, options.terminalBinary);
  const planned = [];
  for (const each of wanted) {
    const builds = await buildsOf(each, options.onProgress);
    planned.push({ builds, scenario: each.scenario(builds.installed) });
  }

  const seats = new Map<string | undefined, Seat>();
  const supervisor = await startSupervisor({
    terminal,
    look,
    onEvent: ({ instance, ...event }) => seats.get(instance)?.hear(event),
  });
  const stop = (reason: Error) => {
    for (const seat of seats.values()) seat.stop(reason);
  };
  const abort = () => void close().catch(() => {});
  function close(): Promise<void> {
    signal?.removeEventListener("abort", abort);
    stop(new CompatError("usage", "The agent has been closed."));
    return supervisor.close();
  }
  void supervisor.lost.then(stop);
  signal?.addEventListener("abort", abort);

  try {
    signal?.throwIfAborted();
    const agents: Agent[] = [];
    for (const [index, plan] of planned.entries()) {
      const instance = index === 0 ? undefined : String(index + 1);
      const seat = seatAgent({ ...plan, supervisor: { ...supervisor, close }, instance, terminal, timeoutMs });
      seats.set(instance, seat);
      agents.push(await seat.start());
    }
    if (options.ready !== false) for (const agent of agents) await agent.waitFor({ ready: true });
    return agents;
  } catch (error) {
    await close();
    throw signal?.aborted ? signal.reason : error;
  }
}
