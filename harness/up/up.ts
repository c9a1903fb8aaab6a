import { dirname } from "node:path";
import type { Input } from "../../profiles/screen/keys.js";
import { CompatError, messageOf } from "../../recorders/error.js";
import type { ModelStep } from "../../recorders/model/script.schema.js";
import { locateTerminal, terminalDriver } from "../../recorders/terminals/drivers.js";
import { eventsOf, quote } from "../checks/evidence.js";
import type { Target } from "../corpus/select.js";
import type { Agent, WorkspaceOptions } from "../library/contract.js";
import { scenarioWith } from "../library/parts.js";
import { openWorkspace, type Wanted } from "../library/workspace.js";
import { listOf } from "../scenario/query.js";
import { runsOf } from "../scenario/resolve.js";
import type { ControlMethods } from "./control.js";
import { type Hosting, host } from "./host.js";
import { loadScript } from "./script-file.js";

export interface UpOptions extends Omit<WorkspaceOptions, "signal" | "files">, Hosting {
  targets: Target[];
  modelScript?: string;
  setup?: string;
  binary?: string;
  onWarning(text: string): void;
}

/** Where agents differ, the plain name is the first's. Each also has its own, as AGENT_COMPAT_<AGENT>_<NAME>. */
function environmentOf(agents: Agent[]): Record<string, string> {
  const named = agents.flatMap(({ agent, env }) =>
    Object.entries(env)
      .filter(([name]) => name.endsWith("_PANE") || name.endsWith("_VERSION"))
      .map(([name, value]) => [name.replace(/^AGENT_COMPAT_(AGENT_)?/, `AGENT_COMPAT_${agent.toUpperCase()}_`), value]),
  );
  return Object.assign({}, ...agents.map(({ env }) => env).reverse(), Object.fromEntries(named));
}

function methodsFor(agents: Agent[]): ControlMethods {
  const on =
    (work: (agent: Agent, params: Record<string, unknown>) => unknown) =>
    ({ agent: id, ...params }: Record<string, unknown>) => {
      const agent = agents.find((each) => (id === undefined ? agents.length === 1 : each.agent === id));
      if (agent) return work(agent, params);
      throw new CompatError("usage", `Name the agent: ${agents.map((each) => each.agent).join(" or ")}.`);
    };
  return {
    send: on((agent, { text }) => agent.send(text as string)),
    input: on((agent, { inputs }) => agent.input(...listOf((inputs ?? null) as Input[]))),
    script: on((agent, { steps }) => agent.script(steps as ModelStep[])),
    release: on((agent, { hold }) => agent.release(hold as string)),
    wait: on((agent, condition) => agent.waitFor(condition)),
    screen: on((agent) => agent.screen()),
    conversations: on((agent) => agent.conversations()),
    events: on((agent) => agent.events()),
  };
}

async function unscriptedRequests(agent: Agent): Promise<string[]> {
  const timeline = await agent.events();
  const strays = eventsOf(timeline, "model.end").filter(({ outcome }) => outcome === "unscripted");
  return eventsOf(timeline, "model.request")
    .filter(({ request }) => strays.some((end) => end.request === request))
    .map(({ fresh }) => `The script had no step for a request of ${agent.agent}, with ${quote(fresh)}.`);
}

/** Starts the agents, runs the command beside them, tears down, and gives the command's exit code. */
export async function up(options: UpOptions): Promise<number> {
  const { targets, binary, size, signal } = options;
  if (binary !== undefined && targets.length > 1) throw new CompatError("usage", "--binary takes one agent only.");
  const script = options.modelScript === undefined ? {} : loadScript(options.modelScript);
  if (script.setup && options.setup)
    throw new CompatError("usage", "Both --setup and the script name a setup command.");
  const whole = scenarioWith({ setup: options.setup, ...script, size });
  const scenario: Wanted["scenario"] = (installed) => runsOf(whole, installed)[0]?.scenario ?? whole;
  const build = await locateTerminal(options.terminal, options.terminalBinary);
  const { attachCommand } = await terminalDriver(build.id);

  const agents = await openWorkspace(
    targets.map((target) => ({ ...target, binary, scenario })),
    options,
  );
  const [first] = agents as [Agent];
  try {
    const attach = attachCommand && agents.map(({ env }) => attachCommand(build, env));
    // Inside the run's folder, so that the supervisor removes it even if this process is killed.
    const folder = dirname(first.workspace);
    const code = await host({ env: environmentOf(agents), methods: methodsFor(agents), folder, attach }, options);
    for (const agent of signal.aborted ? [] : agents) {
      // A test may have ended the terminal on purpose, and its exit code still stands.
      const warnings = await unscriptedRequests(agent).catch((error) => [messageOf(error)]);
      for (const warning of warnings) options.onWarning(warning);
    }
    return code;
  } finally {
    await first.close();
  }
}
