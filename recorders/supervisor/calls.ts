/** What a supervisor does for each call. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { CompatError } from "../error.js";
import { isBusy } from "../sandbox/processes.js";
import type { Program, Terminal } from "../terminals/terminal.js";
import type { SupervisorCalls } from "./contract.js";
import { type Instance, launchContext, startInstance } from "./instance.js";
import { runProgram } from "./programs.js";
import type { Run } from "./run.js";
import { watchPane } from "./watched-pane.js";

const EXIT_DEADLINE_MS = 15_000;
const EXIT_POLL_MS = 10;
/** Looking takes the processor that a busy agent is waiting for. */
const BUSY_PAUSES_MS = [10, 20, 40, 80, 120, 160];

const nameOf = (instance: string | undefined) => (instance === undefined ? "The agent" : `The agent "${instance}"`);

async function startTerminal(run: Run, adopted: number[], name = "term"): Promise<Terminal> {
  const build = run.terminal;
  if (!build) throw new CompatError("usage", "This run has no terminal, so it cannot start an agent.");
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

async function kill(run: Run, { title, pane, launch }: Instance, signal: NodeJS.Signals): Promise<void> {
  await pane.refresh();
  run.adoptDescendants();
  pane.signal(signal);
  const deadline = performance.now() + EXIT_DEADLINE_MS;
  while ((await pane.refresh()).alive) {
    if (performance.now() > deadline) {
      throw new CompatError("check", `${title} was still running ${EXIT_DEADLINE_MS / 1000} s after ${signal}.`);
    }
    await delay(EXIT_POLL_MS);
  }
  await launch.flush();
}

export function supervisorCalls(run: Run): SupervisorCalls {
  const instances = new Map<string | undefined, Instance | "starting">();
  const terminalPids: number[] = [];
  let terminal: Promise<Terminal> | undefined;
  let servers = 1;

  // Registered first, so that it closes after every agent's recipe.
  run.onClose(async () => {
    // Left to the terminal, an agent would be given time to shut down, which nobody is there to see.
    for (const instance of instances.values()) if (instance !== "starting") instance.pane.signal("SIGKILL");
    await (await terminal)?.close();
  });

  function find(instance: string | undefined): Instance {
    const found = instances.get(instance);
    if (typeof found === "object") return found;
    throw new CompatError("usage", `${nameOf(instance)} has not been started.`);
  }

  /** Ends an instance's program and starts this one in a new pane, on a new server if asked. */
  async function reopen(moved: Instance, program: Program, newServer: boolean): Promise<void> {
    if (newServer && instances.size > 1) {
      throw new CompatError("usage", "The terminal's server cannot be replaced while another agent runs in it.");
    }
    await kill(run, moved, "SIGKILL");
    const size = await moved.pane.leave();
    if (newServer || !terminal) {
      await (await terminal)?.close();
      terminal = startTerminal(run, terminalPids, `term${++servers}`);
    }
    const opened = await (await terminal).open(program, size);
    moved.pane = watchPane(opened, { emit: moved.emit, adopt: run.adopt, lose: run.lose });
  }

  return {
    async start(spec) {
      if (instances.has(spec.instance)) throw new CompatError("usage", `${nameOf(spec.instance)} is already started.`);
      instances.set(spec.instance, "starting");
      // The terminal starts while the agent is configured. If it fails, that is reported when its pane is wanted.
      terminal ??= startTerminal(run, terminalPids);
      terminal.catch(() => {});
      try {
        const started = await startInstance(run, terminal, spec);
        instances.set(spec.instance, started);
        return { address: started.address, facts: started.facts };
      } catch (error) {
        instances.delete(spec.instance);
        throw error;
      }
    },

    input: async ({ instance, input, by, expect }) => find(instance).pane.input(input, by, expect),

    async rpc({ instance, message, by }) {
      const { launch, title } = find(instance);
      if (!launch.rpc) throw new CompatError("usage", `${title} has no app-server connection in this run.`);
      await launch.rpc(message, by);
    },

    async sync({ instance, patient }) {
      const { launch, pane } = find(instance);
      // Read first: what was idle before the capture had nothing left to draw, and the capture itself wakes the terminal.
      const isAnyBusy = () => [pane.pid(), ...launch.helpers(), ...terminalPids].some((pid) => pid && isBusy(pid));
      const before = pane.frame();
      let busy = isAnyBusy();
      for (const pause of patient ? BUSY_PAUSES_MS : []) {
        if (!busy || pane.frame() !== before) break;
        busy = await delay(pause).then(isAnyBusy);
      }
      await launch.flush();
      await pane.refresh();
      return { busy };
    },

    async admitGuests({ instance, muted = false }) {
      const { launch, pane } = find(instance);
      return { address: { ...launch.address, ...(await pane.admitGuests(muted)) } };
    },

    release: async ({ instance, hold }) => find(instance).model.release(hold),
    extendScript: async ({ instance, steps }) => find(instance).model.extend(steps),
    resize: async ({ instance, size }) => find(instance).pane.resize(size),
    kill: async ({ instance, signal }) => kill(run, find(instance), signal),

    async respawn({ instance, argv, in: place = "same-pane" }) {
      const found = find(instance);
      const program = { ...found.launch.program, ...(argv && { argv }) };
      run.adoptDescendants();
      if (place === "same-pane") await found.pane.respawn(program);
      else await reopen(found, program, place === "new-server");
      found.launch.started((await found.pane.refresh()).pid);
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

    run: ({ argv }) => runProgram(run, { argv, cwd: run.paths.workspace, env: run.env }),

    async versionFiles({ installed }) {
      // No turn is run, so the model's address is one that refuses everything.
      const context = launchContext(run, { installed, options: {} }, run.proxyUrl);
      return (await run.agentRecorder(installed.agent).versionFiles?.(context)) ?? {};
    },
  };
}
