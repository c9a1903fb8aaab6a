/** Starts agents in panes of one private terminal, each with a scripted model. */
import { agentRecorder } from "../../../recorders/agents.js";
import { requireWorkingTerminal } from "../../../recorders/preflight/terminal.js";
import { locateTerminal } from "../../../recorders/terminals/drivers.js";
import { subjectFor } from "../../controller/driver.js";
import { createLiveRun } from "../../live/live-run.js";
import { DEFAULT_SIZE, sizeOf } from "../../scenario/size.js";
import type { Agent, WorkspaceOptions } from "./contract.js";
import { modelTraffic } from "./gateway.js";
import { methodsOf } from "./methods.js";
import { type AgentRequest, openSession, type Session, type SessionOptions, type Slot } from "./session.js";

async function startInPane(slot: Slot, terminal: string): Promise<Agent> {
  const { supervisor, scenario, variables, timeoutMs, env, ended } = slot;
  const { agent, version } = slot.builds.installed;
  const recorder = agentRecorder(agent);
  const run = createLiveRun({
    agent: recorder,
    subject: subjectFor(agent, version),
    scenario,
    supervisor,
    // The test needs the real paths, and nothing here is stored.
    redact: (event) => event,
    readyText: recorder.tui?.readyText(supervisor.paths),
    mayEnd: true,
    timeoutMs,
  });
  slot.onEvent((event) => run.recording.append(event));
  ended.addEventListener("abort", () => run.waits.stop(ended.reason));
  env.AGENT_COMPAT_TERMINAL = terminal;
  await slot.launch(scenario.size ? sizeOf(scenario.size) : DEFAULT_SIZE);
  const { workspace } = supervisor.paths;
  return { agent, version, workspace, env, ...modelTraffic(slot), ...methodsOf(run, scenario.model ?? [], variables) };
}

/** Does not wait for the agents to take input. */
export async function openWorkspace(
  requested: AgentRequest[],
  options: WorkspaceOptions & SessionOptions,
): Promise<Session<Agent>> {
  const terminal = await locateTerminal(options.terminal, options.terminalBinary);
  await requireWorkingTerminal(terminal);
  const look = options.look ?? (options.launchers ? "default" : "quiet");
  return openSession(requested, { ...options, terminal, look }, (slot) => startInPane(slot, terminal.id));
}

export async function untilReady({ agents }: Session<Agent>, { ready }: WorkspaceOptions): Promise<void> {
  if (ready !== false) for (const agent of agents) await agent.waitFor({ ready: true });
}
