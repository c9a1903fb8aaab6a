/** Process information, from /proc on Linux, and from `ps` and `lsof` elsewhere. */
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync, readlinkSync, readSync } from "node:fs";
import { SYSTEM_PATH } from "./environment.js";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** One letter, as `ps` prints it. */
  state: string;
  /** Clock ticks since boot on Linux; a date elsewhere. */
  startTime: string;
}

/** Reads /proc/PID/stat. The second field is the program's name, which may itself hold spaces and brackets. */
export function parseStat(text: string): ProcessRow | null {
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const [state, parent, group] = fields;
  const startTime = fields[19];
  if (!state || !startTime) return null;
  return { pid: Number.parseInt(text, 10), parent: Number(parent), group: Number(group), state, startTime };
}

/** Reads the `ps` columns pid, ppid, pgid, state and lstart, without a header. */
export function parsePs(text: string): ProcessRow[] {
  return text.split("\n").flatMap((line) => {
    const [, pid, parent, group, state, started] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S)\S*\s+(\S.*)/.exec(line) ?? [];
    if (!state || !started) return [];
    const startTime = started.trim().replace(/\s+/g, " ");
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), state, startTime }];
  });
}

/** Reads `lsof -Ffn`: the names of numbered descriptors, which leaves out the working folder and mapped code. */
export function parseLsof(text: string): string[] {
  return [...text.matchAll(/^f\d+\nn(.*)$/gm)].map((match) => match[1] ?? "");
}

export function isEarlier(startTime: string, other: string): boolean {
  const moment = (text: string) => (/^\d+$/.test(text) ? Number(text) : Date.parse(`${text} UTC`));
  return moment(startTime) < moment(other);
}

const HAS_PROC = process.platform === "linux";

/** A process can end between any two reads, and another user's cannot be read. Both give null. */
export function unlessGone<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

const entriesOf = (folder: string) => unlessGone(() => readdirSync(folder)) ?? [];
/** Runnable, or in an uninterruptible wait, which is `D` on Linux and `U` on macOS. */
const BUSY_STATES = new Set("RDU");
const statOf = (folder: string) => parseStat(unlessGone(() => readFileSync(`${folder}/stat`, "utf8")) ?? "");

const hasNotEnded = (row: ProcessRow | null): row is ProcessRow => row !== null && !"ZX".includes(row.state);

function outputOf(program: string, args: string[]): string {
  // The locale and zone fix how `ps` spells a start time.
  const env = { PATH: SYSTEM_PATH, LC_ALL: "C", TZ: "UTC" };
  return spawnSync(program, args, { env, encoding: "utf8", maxBuffer: 64 << 20 }).stdout ?? "";
}

function ps(selection: string[]): ProcessRow[] {
  const columns = ["pid", "ppid", "pgid", "state", "lstart"].flatMap((name) => ["-o", `${name}=`]);
  return parsePs(outputOf("ps", [...selection, ...columns]));
}

/** Every process that has not ended. */
export function processTable(): ProcessRow[] {
  if (!HAS_PROC) return ps(["-A"]).filter(hasNotEnded);
  return entriesOf("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => statOf(`/proc/${pid}`))
    .filter(hasNotEnded);
}

/** Tells a process from a later one with the same pid. Null once it has ended, even if nobody has reaped it. */
export function startTimeOf(pid: number): string | null {
  const row = HAS_PROC ? statOf(`/proc/${pid}`) : (ps(["-p", String(pid)])[0] ?? null);
  return hasNotEnded(row) ? row.startTime : null;
}

/** The command line, on Linux. Empty once the process has ended. */
export const commandOf = (pid: number) =>
  unlessGone(() => readFileSync(`/proc/${pid}/cmdline`, "utf8"))?.split("\0") ?? [];

/** The pids of those that were started with this `NAME=value`, which holds no space. */
export function processesWithVariable(table: ProcessRow[], assignment: string): number[] {
  if (!HAS_PROC) {
    const lines = outputOf("ps", ["-AEww", "-o", "pid=", "-o", "command="]).split("\n");
    return lines.filter((line) => line.split(" ").includes(assignment)).map((line) => Number.parseInt(line, 10));
  }
  const variablesOf = (pid: number) => unlessGone(() => readFileSync(`/proc/${pid}/environ`, "latin1").split("\0"));
  return table.map(({ pid }) => pid).filter((pid) => variablesOf(pid)?.includes(assignment));
}

/** The paths that a process holds open, each once. */
export function openFilesOf(pid: number): string[] {
  const names = HAS_PROC
    ? entriesOf(`/proc/${pid}/fd`).map((fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? "")
    : parseLsof(outputOf("lsof", ["-nP", "-Ffn", "-p", String(pid)]));
  return [...new Set(names.filter((name) => name.startsWith("/")))];
}

/** A stat file gives the state after the id and a name of at most 15 bytes. */
const statBuffer = Buffer.alloc(32);

/** Open stat files, by process and thread. An agent has dozens, each read many times a second, and opening costs more than reading. */
const threadStats = new Map<number, Map<string, number | null>>();

function isRunnable(file: number | null): boolean {
  const length = file === null ? 0 : (unlessGone(() => readSync(file, statBuffer, 0, statBuffer.length, 0)) ?? 0);
  return (
    length > 0 && BUSY_STATES.has(String.fromCharCode(statBuffer[statBuffer.lastIndexOf(")", length - 1) + 2] ?? 0))
  );
}

/** Whether a thread of any of these processes is running, waiting to run or waiting for the disk. */
export function isAnyBusy(pids: number[]): boolean {
  if (HAS_PROC) return pids.some(hasRunnableThread);
  // On macOS, `ps` gives a process the state of its most active thread.
  return pids.length > 0 && ps(["-p", pids.join(",")]).some((row) => BUSY_STATES.has(row.state));
}

function hasRunnableThread(pid: number): boolean {
  const threads = entriesOf(`/proc/${pid}/task`);
  const files = threadStats.get(pid) ?? new Map<string, number | null>();
  threadStats.set(pid, files);
  for (const [thread, file] of files) {
    if (threads.includes(thread)) continue;
    if (file !== null) closeSync(file);
    files.delete(thread);
  }
  return threads.some((thread) => {
    const file = files.get(thread) ?? unlessGone(() => openSync(`/proc/${pid}/task/${thread}/stat`, "r"));
    files.set(thread, file);
    return isRunnable(file);
  });
}

/** The kernel's name for a process's network namespace. It may reuse the name once the namespace is gone. */
export function networkNamespaceOf(pid: number): string | null {
  return unlessGone(() => readlinkSync(`/proc/${pid}/ns/net`));
}
