/** The life of one supervisor and its agents, with a terminal or without: install, start each, and close all together. */
import { realpathSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import type { Installed } from "../../../recorders/agent.js";
import { AGENTS, agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { install, releaseInstall } from "../../../recorders/install/install.js";
import { atInstallerPath } from "../../../recorders/install/installer-path.js";
import { repositoryOf } from "../../../recorders/repository.js";
import { prepareCommandEnvironment } from "../../../recorders/sandbox/command-environment.js";
import { unlessGone } from "../../../recorders/sandbox/processes.js";
import { startSupervisor } from "../../../recorders/supervisor/client.js";
import type { LauncherSpec, Supervisor, SupervisorOptions } from "../../../recorders/supervisor/contract.js";
import { findOnPath } from "../../../recorders/terminals/binary.js";
import type { Size } from "../../../recorders/terminals/terminal.js";
import type { TimelineEvent, UntimedEvent } from "../../../recorders/timeline/events.schema.js";
import { DEFAULT_TIMEOUT_MS } from "../../live/batch.js";
import { type Builds, launchAgents } from "../../live/launch.js";
import { releaseWarning } from "../../live/plan.js";
import { obtain } from "../../live/record.js";
import { fillIn } from "../../scenario/resolve.js";
import type { Scenario } from "../../scenario/scenario.schema.js";
import type { AgentOptions, WorkspaceOptions } from "./contract.js";

/** An agent to start, with its part of a scenario once its exact version is known. */
export interface AgentRequest extends Pick<AgentOptions, "agent" | "version" | "binary" | "backend"> {
  scenario(installed: Installed): Scenario;
}

export interface SessionOptions extends Pick<WorkspaceOptions, "timeoutMs" | "signal" | "onProgress"> {
  /** Sets each agent up as its users have it, with a launcher. */
  launchers?: Pick<LauncherSpec, "follows"> | undefined;
}

/** One agent's share of a session. */
export interface Slot {
  /** Every call on it is addressed to this agent, and `close` ends the whole session. */
  supervisor: Supervisor;
  builds: Builds;
  /** With its variables filled in. */
  scenario: Scenario;
  variables: Record<string, string>;
  timeoutMs: number;
  /** The variables by which another program finds this agent. Complete once every agent has started. */
  env: Record<string, string>;
  /** This agent's events, with those of the further screens that its launcher has opened. */
  events: TimelineEvent[];
  /** Calls back with each event of the agent itself. */
  onEvent(listener: (event: UntimedEvent) => void): void;
  /** Aborted, with the reason, when the session is closed or lost. */
  ended: AbortSignal;
  /** Configures the agent and, given a size, starts it in a pane. */
  launch(size?: Size): Promise<void>;
}

export interface Session<Opened> extends Pick<SupervisorOptions, "terminal" | "look"> {
  agents: Opened[];
  slots: Slot[];
  supervisor: Supervisor;
  /** What a command needs besides, so that it finds the launchers and nothing of the user's agents. */
  commandEnv: Record<string, string>;
  /** The time that an event would have now. */
  now(): number;
}

async function buildsOf(requested: AgentRequest, { onProgress, launchers }: SessionOptions): Promise<Builds> {
  const { backend } = requested;
  const agent = agentRecorder(requested.agent);
  if (backend !== undefined && !agent.hasBackend) throw new CompatError("usage", `${agent.title} has no backend.`);
  const obtained = await obtain(agent, requested, onProgress);
  const warning = releaseWarning(obtained);
  if (warning) onProgress?.(`warning: ${warning}`);
  const installed = launchers ? await atInstallerPath(agent, obtained) : obtained;
  return { installed, backend: backend ? await install(agent, backend, onProgress) : installed, releases: {} };
}

const realPaths = (paths: (string | null | undefined)[]) => [
  ...new Set(paths.flatMap((path) => (path && unlessGone(() => realpathSync(path))) || [])),
];

function launcherSpec(supervisor: Supervisor, follows: LauncherSpec["follows"]): LauncherSpec {
  return {
    follows,
    inherited: { ...process.env },
    hasNamespace: supervisor.isolation.network === "namespace",
    tmux: findOnPath("tmux"),
    projects: realPaths([process.cwd(), repositoryOf(process.cwd())]),
    // A container may run under a uid that has no account.
    homes: realPaths([homedir(), unlessGone(() => userInfo().homedir)]),
  };
}

const instanceAt = (index: number) => (index === 0 ? undefined : String(index + 1));

/** A launcher names an agent's further screens `1.2`, `1.3` and so on. */
const indexOf = (instance = "1") => Number.parseInt(instance, 10) - 1;

/** `start` is given each agent's slot in turn. If it fails, all are closed before the error is thrown. */
export async function openSession<Opened>(
  requested: AgentRequest[],
  options: SessionOptions & Pick<SupervisorOptions, "terminal" | "look">,
  start: (slot: Slot) => Promise<Opened>,
): Promise<Session<Opened>> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, signal, terminal, look } = options;
  if (!(timeoutMs > 0)) throw new CompatError("usage", "timeoutMs must be a positive number of milliseconds.");
  const planned: { builds: Builds; scenario: Scenario }[] = [];
  for (const each of requested) {
    const builds = await buildsOf(each, options);
    planned.push({ builds, scenario: each.scenario(builds.installed) });
  }

  const slots: Slot[] = [];
  const listeners = new Map<string | undefined, (event: UntimedEvent) => void>();
  const began = performance.now();
  const now = () => Math.round(performance.now() - began);
  const ended = new AbortController();
  const started = await startSupervisor({
    terminal,
    look,
    onEvent({ instance, ...event }) {
      const index = indexOf(instance);
      const screen = instance !== instanceAt(index) && { instance };
      slots[index]?.events.push({ t: now(), ...event, ...screen } as TimelineEvent);
      listeners.get(instance)?.(event);
    },
  });
  const abort = () => void close().catch(() => {});
  let closing: Promise<void> | undefined;
  function close(): Promise<void> {
    signal?.removeEventListener("abort", abort);
    ended.abort(new CompatError("usage", "The agent has been closed."));
    closing ??= started.close().finally(() => {
      for (const { builds } of planned) new Set([builds.installed, builds.backend]).forEach(releaseInstall);
    });
    return closing;
  }
  void started.lost.then((reason) => ended.abort(reason));
  signal?.addEventListener("abort", abort);

  const supervisor = { ...started, close };
  const { paths } = supervisor;
  const launcher = options.launchers && launcherSpec(supervisor, options.launchers.follows);
  const variables = { workspace: paths.workspace, project: process.cwd() };

  function slotFor({ builds, scenario: given }: (typeof planned)[number], instance: string | undefined): Slot {
    const env = {
      AGENT_COMPAT_AGENT: builds.installed.agent,
      AGENT_COMPAT_AGENT_VERSION: builds.installed.version,
      AGENT_COMPAT_WORKSPACE: paths.workspace,
      AGENT_COMPAT_HOME: paths.home,
    };
    const own: Supervisor = {
      ...supervisor,
      async start(spec) {
        const agent = await supervisor.start({ ...spec, instance, launcher });
        Object.assign(env, agent.address);
        return agent;
      },
      input: (call) => supervisor.input({ ...call, instance }),
      sync: () => supervisor.sync({ instance }),
      release: (call) => supervisor.release({ ...call, instance }),
      receivedRequests: () => supervisor.receivedRequests({ instance }),
      connectModel: (call) => supervisor.connectModel({ ...call, instance }),
      extendScript: (call) => supervisor.extendScript({ ...call, instance }),
    };
    const scenario = fillIn(given, variables);
    return {
      supervisor: own,
      builds,
      scenario,
      variables,
      timeoutMs,
      env,
      events: [],
      onEvent: (listener) => void listeners.set(instance, listener),
      ended: ended.signal,
      launch: (size) => launchAgents(own, scenario, builds, size),
    };
  }

  try {
    signal?.throwIfAborted();
    const agents: Opened[] = [];
    for (const [index, plan] of planned.entries()) {
      const slot = slotFor(plan, instanceAt(index));
      slots.push(slot);
      agents.push(await start(slot));
    }
    const commandEnv = launcher ? prepareCommandEnvironment(paths, AGENTS, launcher.tmux) : {};
    return { agents, slots, supervisor, commandEnv, terminal, look, now };
  } catch (error) {
    await close();
    throw signal?.aborted ? signal.reason : error;
  }
}
