import { existsSync } from "node:fs";
import type { Input } from "../../../profiles/screen/keys.js";
import { tmuxUsedFile } from "../../../recorders/sandbox/command-environment.js";
import { locateTerminal, terminalDriver } from "../../../recorders/terminals/drivers.js";
import { listOf } from "../../scenario/query.js";
import type { ControlMethods } from "../host/control.js";
import type { Agent, WorkspaceOptions } from "../library/contract.js";
import { openWorkspace, untilReady } from "../library/workspace.js";
import { type HostedOptions, modelMethods, onNamed, requestsFor } from "./agents.js";
import { type CommandRun, runBeside } from "./command-run.js";

export interface UpOptions extends Omit<WorkspaceOptions, "signal" | "files">, HostedOptions {}

function methodsFor(agents: Agent[], onUse: () => void): ControlMethods {
  const on: ReturnType<typeof onNamed<Agent>> = (work) => (params) => {
    onUse();
    return onNamed(agents)(work)(params);
  };
  return {
    send: on((agent, { text }) => agent.send(text as string)),
    input: on((agent, { inputs }) => agent.input(...listOf((inputs ?? null) as Input[]))),
    wait: on((agent, condition) => agent.waitFor(condition)),
    screen: on((agent) => agent.screen()),
    conversations: on((agent) => agent.conversations()),
    ...modelMethods(agents),
  };
}

/** Starts the agents, runs the command beside them, and tears down. */
export async function up(options: UpOptions): Promise<CommandRun> {
  const requested = requestsFor(options, options.size);
  const build = await locateTerminal(options.terminal, options.terminalBinary);
  const { attachCommand, makeDefault } = await terminalDriver(build.id);
  const session = await openWorkspace(requested, { ...options, launchers: { follows: options.follows } });
  const { agents, slots, supervisor, commandEnv } = session;

  async function prepare() {
    await untilReady(session, options);
    const [{ env: address }] = agents as [Agent];
    await makeDefault?.(build, address, commandEnv);
    const readyAt = slots.map(({ events }) => events.length);
    let controlled = false;
    // A tool may only read the pane, so any use of tmux or of the control socket counts. Herdr's socket shows no such sign.
    const reached = () =>
      slots.map(
        ({ events }, index) =>
          controlled ||
          existsSync(tmuxUsedFile(supervisor.paths.root)) ||
          address.AGENT_COMPAT_HERDR_SOCKET !== undefined ||
          events.slice(readyAt[index]).some(({ type }) => type === "model.request" || type === "child.start"),
      );
    const methods = methodsFor(agents, () => {
      controlled = true;
    });
    return { methods, reached, attach: attachCommand && agents.map(({ env }) => attachCommand(build, env)) };
  }
  return runBeside(session, prepare, options);
}
