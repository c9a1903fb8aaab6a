/**
 * Starts agents for someone else's test: installs the releases, opens one supervisor, and waits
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
import { type Seat, seatAgent } from "./seat.js";

const DEFAULT_TIMEOUT_MS = 30_000;

/** An agent to start, with its part of a scenario once its exact version is known. */
export interface Wanted extends Pick<AgentOptions, "agent" | "version" | "binary" | "backend"> {
  scenario(installed: Installed): Scenario;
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
