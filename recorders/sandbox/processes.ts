/** What the system says of processes: from /proc on Linux, and from `ps` and `lsof` elsewhere. */
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readlinkSync, readSync } from "node:fs";
import { type ProcessRow, parseLsof, parsePs, parseStat } from "./process-listings.js";
import { SYSTEM_PATH } from "./system-path.js";

const HAS_PROC = process.platform === "linux";

/** A process can end between any two reads, and another user's is closed to us. Neither is a fault. */
function unlessGone<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

const entriesOf = (folder: string) => unlessGone(() => readdirSync(folder)) ?? [];
const statBuffer = Buffer.allocUnsafe(1024);
/** The state follows the id and a name of at most 15 bytes. */
const STATE_WITHIN = 32;

function statOf(folder: string): ProcessRow | null {
  const file = unlessGone(() => openSync(`${folder}/stat`, "r"));
  if (file === null) return null;
  const length = unlessGone(() => readSync(file, statBuffer)) ?? 0;
  closeSync(file);
  return parseStat(statBuffer.toString("utf8", 0, length));
}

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

/** The paths that a process holds open, each once. */
export function openFilesOf(pid: number): string[] {
  const names = HAS_PROC
    ? entriesOf(`/proc/${pid}/fd`).map((fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? "")
    : parseLsof(outputOf("lsof", ["-nP", "-Ffn", "-p", String(pid)]));
  return [...new Set(names.filter((name) => name.startsWith("/")))];
}

/** By process and thread. An agent has dozens, each read many times a second, and opening costs more than reading. */
const threadStats = new Map<number, Map<string, number | null>>();

function isRunnable(file: number | null): boolean {
  const length = file === null ? 0 : (unlessGone(() => readSync(file, statBuffer, 0, STATE_WITHIN, 0)) ?? 0);
  const state = length > 0 && String.fromCharCode(statBuffer[statBuffer.lastIndexOf(")", length - 1) + 2] ?? 0);
  return state === "R" || state === "D";
}

/** Whether a thread of the process is running, waiting to run or waiting for the disk. False without /proc. */
export function isBusy(pid: number): boolean {
  if (!HAS_PROC) return false;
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
