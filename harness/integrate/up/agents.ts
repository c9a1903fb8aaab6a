// What `up` and `exec` share: one script for all their agents, one environment, and control by an agent's name.
import { CompatError, messageOf } from "../../../recorders/error.js";
import type { ModelStep } from "../../../recorders/model/script.schema.js";
import type { LauncherSpec } from "../../../recorders/supervisor/contract.js";
import type { Target } from "../../corpus/select.js";
import { runsOf } from "../../scenario/resolve.js";
import type { ControlMethods } from "../host/control.js";
import type { Hosting } from "../host/host.js";
import { loadScript, scenarioWith } from "../host/options.js";
import type { Agent, ModelTraffic, WorkspaceOptions } from "../library/contract.js";
import { requestsIn, unscriptedIn } from "../library/model.js";
import type { AgentRequest } from "../library/session.js";

export interface HostedOptions extends Pick<WorkspaceOptions, "timeoutMs" | "onProgress">, Hosting {
  targets: Target[];
  modelScript?: string;
  setup?: string;
  binary?: string;
  follows: LauncherSpec["follows"];
  /** After this long the command is ended. */
  timeLimitMs?: number;
}

export type Hosted = Pick<Agent, "agent" | "env" | "script" | "release" | "events"> & ModelTraffic;

export function requestsFor(
  { targets, binary, modelScript, setup }: Pick<HostedOptions, "targets" | "binary" | "modelScript" | "setup">,
  size?: string,
): AgentRequest[] {
  if (binary !== undefined && targets.length > 1) throw new CompatError("usage", "--binary takes one agent only.");
  const script = modelScript === undefined ? {} : loadScript(modelScript);
  if (script.setup && setup) throw new CompatError("usage", "Both --setup and the script name a setup command.");
  const whole = scenarioWith({ setup, ...script, size });
  return targets.map((target) => ({
    ...target,
    binary,
    scenario: (installed) => runsOf(whole, installed)[0]?.scenario ?? whole,
  }));
}

/** Where agents differ, the plain name is the first's. Each also has its own, as AGENT_COMPAT_<AGENT>_<NAME>. */
export function environmentOf(agents: Hosted[]): Record<string, string> {
  const named = agents.flatMap(({ agent, env }) =>
    Object.entries(env)
      .filter(([name]) => name.endsWith("_PANE") || name.endsWith("_VERSION"))
      .map(([name, value]) => [name.replace(/^AGENT_COMPAT_(AGENT_)?/, `AGENT_COMPAT_${agent.toUpperCase()}_`), value]),
  );
  return Object.assign({}, ...agents.map(({ env }) => env).reverse(), Object.fromEntries(named));
}

/** Makes a control method that works on the agent that its params name, or on the only one. */
export function onNamed<T extends Hosted>(agents: T[]) {
  return (work: (agent: T, params: Record<string, unknown>) => unknown) =>
    ({ agent: id, ...params }: Record<string, unknown>) => {
      const agent = agents.find((each) => (id === undefined ? agents.length === 1 : each.agent === id));
      if (agent) return work(agent, params);
      throw new CompatError("usage", `Name the agent: ${agents.map((each) => each.agent).join(" or ")}.`);
    };
}

const requestsOf = async (agents: Hosted[]) =>
  (await Promise.all(agents.map(async ({ agent, events }) => requestsIn(agent, await events())))).flat();

export function modelMethods(agents: Hosted[]): ControlMethods {
  const on = onNamed(agents);
  return {
    script: on((agent, { steps }) => agent.script(steps as ModelStep[])),
    release: on((agent, { hold }) => agent.release(hold as string)),
    requests: async (params) =>
      params.agent === undefined
        ? (await Promise.all(agents.map((each) => each.requests()))).flat()
        : on((agent) => agent.requests())(params),
    "model-url": on((agent) => agent.modelUrl()),
    proxy: on((agent, { url }) => agent.proxy(url as string)),
    events: on((agent) => agent.events()),
  };
}

/** Never rejects: a test may have ended the run on purpose, and its exit code still stands. */
export function unscriptedWarnings(agents: Hosted[]): Promise<string[]> {
  return requestsOf(agents).then(unscriptedIn, (error) => [messageOf(error)]);
}
