/** Starts a supervisor's process, in a network namespace where there can be one. It makes nothing until it is opened. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { fileURLToPath } from "node:url";
import { probeNetworkNamespace } from "../sandbox/network.js";
import { SYSTEM_PATH } from "../sandbox/system-path.js";

const MAIN = fileURLToPath(new URL("./entry.bundle.cjs", import.meta.url));

type Child = ChildProcessWithoutNullStreams;

let spare: Child | undefined;

/** `script` is a module that calls `serve`. */
export async function spawnSupervisor(script = MAIN, ...flags: string[]): Promise<Child> {
  const network = await probeNetworkNamespace();
  const [program = "", ...args] = [...(network.available ? network.prefix : []), process.execPath, script, ...flags];
  // Its own session keeps the terminal's Ctrl+C from it. Node adds NODE_V8_COVERAGE to the environment, if it is set.
  return spawn(program, args, { cwd: "/", env: { PATH: SYSTEM_PATH }, detached: true });
}

const handlesOf = (child: Child) => [child, ...([child.stdin, child.stdout, child.stderr] as Socket[])];

/** Starts the next run's supervisor now, to load while this process does. If no run comes, it ends with this process. */
export async function spawnSpareSupervisor(): Promise<void> {
  const child = await spawnSupervisor(MAIN, "--spare");
  const forget = () => {
    if (spare === child) spare = undefined;
  };
  child.on("error", forget).on("exit", forget);
  if (child.pid === undefined) return;
  for (const handle of handlesOf(child)) handle.unref();
  spare = child;
}

export async function takeSupervisor(): Promise<Child> {
  const child = spare;
  spare = undefined;
  if (!child) return spawnSupervisor();
  for (const handle of handlesOf(child)) handle.ref();
  return child;
}
