/** What a run has put on the machine, and its removal. */
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { SYSTEM_PATH } from "./environment.js";
import type { ProcessRow } from "./processes.js";
import { networkNamespaceOf, processesWithVariable, processTable, startTimeOf } from "./processes.js";

export interface KnownProcess {
  pid: number;
  startTime: string;
}

/** Holds the run's folder in the environment of the user's command, and so of any daemon that the command leaves. */
export const RUN_VARIABLE = "AGENT_COMPAT_RUN";

/** A process, a file, or all processes with this value of `RUN_VARIABLE`. */
export type Trace = KnownProcess | { path: string } | { mark: string };

export interface Footprint {
  /** The supervisor's pid, which also names its process group. */
  supervisor: number;
  /** The run's own network namespace. The harness holds it open, so that the kernel cannot reuse its name. */
  namespace: string | null;
  traces: Trace[];
}

/** A process stuck in the kernel outlives SIGKILL, and must not keep the files from being removed. */
const EXIT_DEADLINE_MS = 5000;

/** The given processes, with their descendants and the members of any process group that one of them leads. */
export function familyOf(table: ProcessRow[], isRoot: (row: ProcessRow) => boolean): ProcessRow[] {
  const pids = new Set(table.filter(isRoot).map((row) => row.pid));
  for (const pid of pids) {
    for (const row of table) if (row.parent === pid || row.group === pid) pids.add(row.pid);
  }
  return table.filter((row) => pids.has(row.pid));
}

/** The run's live processes, except the caller. */
export function processesOf({ supervisor, namespace, traces }: Footprint): ProcessRow[] {
  const marks = traces.flatMap((trace) => ("mark" in trace ? `${RUN_VARIABLE}=${trace.mark}` : []));
  const isOurs = (row: ProcessRow) =>
    row.group === supervisor ||
    traces.some((trace) => "pid" in trace && trace.pid === row.pid && trace.startTime === row.startTime) ||
    (namespace !== null && networkNamespaceOf(row.pid) === namespace);
  const table = processTable();
  const marked = new Set(marks.flatMap((mark) => processesWithVariable(table, mark)));
  return familyOf(table, (row) => marked.has(row.pid) || isOurs(row)).filter((row) => row.pid !== process.pid);
}

/** Signals a process, unless it has ended or its pid has passed to another. Says whether it did. */
export function signalProcess({ pid, startTime }: KnownProcess, signal: NodeJS.Signals): boolean {
  try {
    return startTimeOf(pid) === startTime && process.kill(pid, signal);
  } catch {
    return false;
  }
}

function endProcesses(footprint: Footprint): void {
  // All are stopped before any is killed: a child forked meanwhile can be found only while its parent lives.
  const stopped = new Map<number, KnownProcess>();
  for (let more = true; more; ) {
    const found = processesOf(footprint).filter((row) => !stopped.has(row.pid) && signalProcess(row, "SIGSTOP"));
    for (const row of found) stopped.set(row.pid, row);
    more = found.length > 0;
  }
  for (const each of stopped.values()) signalProcess(each, "SIGKILL");

  const deadline = performance.now() + EXIT_DEADLINE_MS;
  const pause = new Int32Array(new SharedArrayBuffer(4));
  for (const { pid, startTime } of stopped.values()) {
    while (startTimeOf(pid) === startTime && performance.now() < deadline) Atomics.wait(pause, 0, 0, 2);
  }
}

function remove(path: string): void {
  const options = { recursive: true, force: true, maxRetries: 3, retryDelay: 20 };
  try {
    rmSync(path, options);
  } catch {
    // A scenario may leave a folder that its owner cannot write to.
    spawnSync("chmod", ["-R", "u+rwX", path], { env: { PATH: SYSTEM_PATH } });
    rmSync(path, options);
  }
}

/** Ends the run's processes and removes its files. Synchronous, so that the caller starts nothing meanwhile. */
export function erase(footprint: Footprint): void {
  endProcesses(footprint);
  const failures: unknown[] = [];
  for (const trace of footprint.traces) {
    try {
      if ("path" in trace) remove(trace.path);
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
