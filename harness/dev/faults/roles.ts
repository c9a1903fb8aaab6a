/** Tells the parts of a recording apart. Every process in these namespaces belongs to a trial. */
import { readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessRow } from "../../../recorders/sandbox/processes.js";
import { commandOf, processTable, unlessGone } from "../../../recorders/sandbox/processes.js";
import type { Running, TestUser } from "./test-user.js";

export const ROLES = ["harness", "supervisor", "terminal", "agent", "backend"] as const;
export type Role = (typeof ROLES)[number];

export const POLL_MS = 20;

export function rolesIn(user: TestUser, harness: number): Record<Role, ProcessRow[]> {
  const table = processTable();
  const link = ({ pid }: ProcessRow, name: string) => unlessGone(() => readlinkSync(`/proc/${pid}/${name}`)) ?? "";
  const supervisor = table.filter(
    (row) => row.parent === harness && commandOf(row.pid)[1]?.endsWith("/supervisor/entry.js"),
  );
  const onTerminal = table.filter((row) => row.pid === row.group && link(row, "fd/0").startsWith("/dev/pts/"));
  const inPane = onTerminal.filter((row) => !onTerminal.some(({ pid }) => pid === row.parent));
  const isRelease = (row: ProcessRow) => link(row, "exe").startsWith(user.install);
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
export async function lifetimesIn(user: TestUser, running: Running): Promise<Partial<Record<Role, number>>> {
  const born: Partial<Record<Role, number>> = {};
  const lifetimes: Partial<Record<Role, number>> = {};
  for (; !running.hasEnded(); await sleep(POLL_MS)) {
    const roles = rolesIn(user, running.pid);
    for (const role of ROLES.filter((each) => roles[each].length > 0)) {
      born[role] ??= performance.now();
      lifetimes[role] = performance.now() - born[role];
    }
  }
  return lifetimes;
}
