/** Tells the parts of a recording apart. Every process here is in the enclosure, and so a trial's own. */
import { readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessRow } from "../../../recorders/sandbox/process-listings.js";
import { processTable } from "../../../recorders/sandbox/processes.js";
import type { Desk, Running } from "./desk.js";

export const ROLES = ["harness", "supervisor", "terminal", "agent", "backend"] as const;
export type Role = (typeof ROLES)[number];

export const POLL_MS = 20;

function ask(read: () => string): string {
  try {
    return read();
  } catch {
    // It has just ended.
    return "";
  }
}

export const commandOf = (pid: number) => ask(() => readFileSync(`/proc/${pid}/cmdline`, "utf8")).split("\0");

export function rolesIn(desk: Desk, harness: number): Record<Role, ProcessRow[]> {
  const table = processTable();
  const link = ({ pid }: ProcessRow, name: string) => ask(() => readlinkSync(`/proc/${pid}/${name}`));
  const supervisor = table.filter(
    (row) => row.parent === harness && commandOf(row.pid)[1]?.endsWith("/supervisor/entry.bundle.cjs"),
  );
  const onTerminal = table.filter((row) => row.pid === row.group && link(row, "fd/0").startsWith("/dev/pts/"));
  const inPane = onTerminal.filter((row) => !onTerminal.some(({ pid }) => pid === row.parent));
  const isRelease = (row: ProcessRow) => link(row, "exe").startsWith(desk.install);
  return {
    harness: table.filter((row) => row.pid === harness),
    supervisor,
    terminal: table.filter(
      (row) => row.pid > 1 && !supervisor.includes(row) && inPane.some(({ parent }) => parent === row.pid),
    ),
    agent: inPane.filter(isRelease),
    backend: table.filter((row) => isRelease(row) && commandOf(row.pid).includes("--listen")),
  };
}

/** Follows a recording to its end, and gives the time from the first sight of each part to the last. */
export async function lifetimesIn(desk: Desk, running: Running): Promise<Partial<Record<Role, number>>> {
  const born: Partial<Record<Role, number>> = {};
  const lifetimes: Partial<Record<Role, number>> = {};
  for (; !running.hasEnded(); await sleep(POLL_MS)) {
    const roles = rolesIn(desk, running.pid);
    for (const role of ROLES.filter((each) => roles[each].length > 0)) {
      born[role] ??= performance.now();
      lifetimes[role] = performance.now() - born[role];
    }
  }
  return lifetimes;
}
