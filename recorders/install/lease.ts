// A process that uses an install leaves its pid there, so that no other process prunes the binary from under it.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isRunning } from "../fixture/atomic.js";

export const USERS_FOLDER = "users";

/** How many callers in this process hold each install. */
const held = new Map<string, number>();

const leaseFile = (directory: string) => join(directory, USERS_FOLDER, String(process.pid));

function users(directory: string): string[] {
  try {
    return readdirSync(join(directory, USERS_FOLDER)).filter((name) => /^[1-9]\d*$/.test(name));
  } catch {
    return [];
  }
}

export function isInUse(directory: string): boolean {
  return users(directory).some((pid) => isRunning(Number(pid)));
}

/** Holds until it is dropped or the process ends. */
export function takeLease(directory: string): void {
  held.set(directory, (held.get(directory) ?? 0) + 1);
  try {
    writeFileSync(leaseFile(directory), "");
    for (const pid of users(directory)) {
      if (!isRunning(Number(pid))) rmSync(join(directory, USERS_FOLDER, pid), { force: true });
    }
  } catch {
    // Either there is no such install, which the caller finds next, or the cache is read-only and still of use.
  }
}

/** Drops one lease on the install that `path` is, or lies in. */
export function dropLease(path: string): void {
  for (const [directory, count] of held) {
    if (!`${path}/`.startsWith(`${directory}/`)) continue;
    if (count > 1) held.set(directory, count - 1);
    else {
      held.delete(directory);
      if (users(directory).includes(String(process.pid))) rmSync(leaseFile(directory), { force: true });
    }
  }
}
