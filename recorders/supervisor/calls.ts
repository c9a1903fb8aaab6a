/** What a supervisor does for each call. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { CompatError } from "../error.js";
import { pollUntil } from "../poll.js";
import { isAnyBusy } from "../sandbox/processes.js";
import type { Program, Size, Terminal } from "../terminals/terminal.js";
import { type Children, createChildren } from "./children.js";
import type { SupervisorCalls } from "./contract.js";
import { type Instance, launchContext, prepareInstance } from "./instance.js";
import type { Run } from "./run.js";
import { runProgram } from "./run.js";
import { type WatchedPane, watchPane } from "./watched-pane.js";

const EXIT_DEADLINE_MS = 15_000;
/** The pauses grow because each check uses processor time that the busy agent is waiting for. */
const BUSY_PAUSES_MS = [10, 20, 40, 80, 120, 160];

const nameOf = (instance: string | undefined) => (instance === undefined ? "The agent" : `The agent "${instance}"`);

async function startTerminal(run: Run, adopted: number[], name = "term"): Promise<Terminal> {
  const build = run.terminal;
  if (!build) throw new CompatError("usage", "This run has no terminal, so it cannot open a pane.");
  const driver = await run.terminalDriver(build.id);
  const directory = join(run.paths.sockets, name);
  mkdirSync(directory, { mode: 0o700 });
  return driver.start({
    build,
    directory,
    env: { ...run.env },
    truecolor: run.look === "truecolor",
    emit: run.emit,
    adopt(pid) {
      adopted.push(pid);
      run.adopt(pid);
    },
  });
}

function paneOf({ title, pane }: Instance): WatchedPane {
  if (pane) return pane;
  throw new CompatError("usage", `${title} has no terminal in this run.`);
}

async function kill(run: Run, instance: Instance, signal: NodeJS.Signals): Promise<void> {
  const { title, launch } = instance;
  const pane = paneOf(instance);
  await pane.refresh();
  run.adoptDescendants();
  pane.signal(signal);
  if (!(await pollUntil(async () => !(await pane.refresh()).alive, EXIT_DEADLINE_MS))) {
    throw new CompatError("check", `${title} was still running ${EXIT_DEADLINE_MS / 1000} s after ${signal}.`);
  }
  await launch.flush();
}

export function supervisorCalls(run: Run): SupervisorCalls {
  const instances = new Map<string | undefined, Instance | "starting">();
  const children = new Map<Instance, Children>();
  const terminalPids: number[] = [];
  let terminal: Promise<Terminal> | undefined;
  let servers = 1;

  // Registered first, so that it closes after every agent's recipe.
  run.onClose(async () => {
    // The terminal would wait for the agent to shut down cleanly, and nothing records that.
    for (const instance of instances.values()) if (instance !== "starting") instance.pane?.signal("SIGKILL");
    await (await terminal)?.close();
  });

  function find(instance: string | undefined): Instance {
    const found = instances.get(instance);
    if (typeof found === "object") return found;
    throw new CompatError("usage", `${nameOf(instance)} has not been started.`);
  }

  /** Starts the program in a new pane, and gives the pane's address. */
  async function openPane(instance: Instance, program: Program, size: Size): Promise<Record<string, string>> {
    terminal ??= startTerminal(run, terminalPids);
    const opened = await (await terminal).open(program, size);
    instance.pane = watchPane(opened, { emit: instance.emit, adopt: run.adopt, lose: run.lose });
    instance.launch.started((await instance.pane.refresh()).pid);
    return opened.address;
  }

  /** Ends an instance's program and starts this one in a new pane, on a new server if asked. */
  async function reopen(moved: Instance, program: Program, newServer: boolean): Promise<void> {
    if (newServer && instances.size > 1) {
      throw new CompatError("usage", "The terminal's server cannot be replaced while another agent runs in it.");
    }
    await kill(run, moved, "SIGKILL");
    const size = await paneOf(moved).leave();
    if (newServer) {
      await (await terminal)?.close();
      terminal = startTerminal(run, terminalPids, `term${++servers}`);
    }
    await openPane(moved, program, size);
  }

  return {
    async start(spec) {
      if (instances.has(spec.instance)) throw new CompatError("usage", `${nameOf(spec.instance)} is already started.`);
      instances.set(spec.instance, "starting");
      // The terminal starts while the agent is configured. If it fails, that is reported when its pane is wanted.
      if (spec.size) terminal ??= startTerminal(run, terminalPids);
      terminal?.catch(() => {});
      try {
        const started = await prepareInstance(run, spec);
        const { program, address } = started.launch;
        const paneAddress = spec.size && (await openPane(started, program, spec.size));
        instances.set(spec.instance, started);
        return { address: { ...paneAddress, ...address }, program, facts: started.facts };
      } catch (error) {
        instances.delete(spec.instance);
        throw error;
      }
    },

    input: async ({ instance, input, by, expect }) => paneOf(find(instance)).input(input, by, expect),

    async rpc({ instance, message, by }) {
      const { launch, title } = find(instance);
      if (!launch.rpc) throw new CompatError("usage", `${title} has no app-server connection in this run.`);
      await launch.rpc(message, by);
    },

    async sync({ instance, patient }) {
      const { launch, launcher, pane } = find(instance);
      // Checked before the capture, which itself wakes the terminal. A process that was idle then had nothing to draw.
      const isBusy = () => isAnyBusy([pane?.pid(), ...launch.helpers(), ...terminalPids].flatMap((pid) => pid || []));
      const before = pane?.frame();
      let busy = isBusy();
      for (const pause of patient ? BUSY_PAUSES_MS : []) {
        if (!busy || pane?.frame() !== before) break;
        busy = await delay(pause).then(isBusy);
      }
      await launch.flush();
      await launcher?.flush();
      await pane?.refresh();
      return { busy };
    },

    async admitExternalClients({ instance, muted = false }) {
      const found = find(instance);
      return { address: { ...found.launch.address, ...(await paneOf(found).admitExternalClients(muted)) } };
    },

    adopt: async ({ pid }) => run.adopt(pid),
    release: async ({ instance, hold }) => find(instance).model.release(hold),
    extendScript: async ({ instance, steps }) => find(instance).model.extend(steps),
    receivedRequests: async ({ instance }) => find(instance).model.received.map(({ summary, ...request }) => request),
    async connectModel({ instance, listenAt, detour }) {
      const { model } = find(instance);
      if (listenAt) await model.listenAt(listenAt);
      if (detour) model.routeThrough(detour);
    },
    resize: async ({ instance, size }) => paneOf(find(instance)).resize(size),
    kill: async ({ instance, signal }) => kill(run, find(instance), signal),

    async respawn({ instance, argv, in: place = "same-pane" }) {
      const found = find(instance);
      const program = { ...found.launch.program, ...(argv && { argv }) };
      run.adoptDescendants();
      if (place === "same-pane") found.launch.started((await paneOf(found).respawn(program)).pid);
      else await reopen(found, program, place === "new-server");
    },

    async action({ instance, name, input }) {
      const { launch, title, emit } = find(instance);
      const action = Object.hasOwn(launch.actions, name) ? launch.actions[name] : undefined;
      if (!action) {
        throw new CompatError("usage", `${title} has no action "${name}".`, {
          hint: `Its actions are: ${Object.keys(launch.actions).join(", ") || "none"}.`,
        });
      }
      const result = (await action(input)) ?? null;
      emit({ type: "action", name, result });
      return result;
    },

    run({ instance, argv }) {
      const env = instances.has(instance) ? find(instance).launch.program.env : run.env;
      return runProgram(run, { argv, cwd: run.paths.workspace, env });
    },

    async child({ instance, ...call }) {
      const found = find(instance);
      const perform = children.get(found) ?? createChildren(run, found);
      children.set(found, perform);
      await perform(call);
    },

    async versionFiles({ installed }) {
      // No turn is run, so the model's address is one that refuses everything.
      const context = launchContext(run, { installed, options: {} }, run.proxyUrl);
      return (await run.agentRecorder(installed.agent).versionFiles?.(context)) ?? {};
    },
  };
}
