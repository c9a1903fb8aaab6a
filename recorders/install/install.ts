// An install is built in a work folder and renamed into place, so it is whole or absent whenever a process dies. The
// lock only keeps a second process from repeating the download.
import { existsSync, mkdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentRecorder, Installed } from "../agent.js";
import { CompatError } from "../error.js";
import { writeAtomically } from "../fixture/atomic.js";
import { sha256OfFile } from "../fixture/hash.js";
import {
  cacheLimit,
  dropLease,
  installDirectory,
  inWorkFolder,
  pruneInstalls,
  RECORD_FILE,
  readRecord,
  takeLease,
} from "./cache.js";
import { installsCancelled } from "./cancel.js";
import { packagePlatform, requireUnix } from "./platform.js";
import { resolveVersion } from "./releases.js";

/** How long the lock of a killed process holds up the next one. Its owner renews it every second. */
const STALE_LOCK_MS = 5000;
const LOCK_POLL_MS = 200;

/** The cached binary of a release, fetched first if need be. It is safe from pruning until released or this process ends. */
export async function install(
  agent: AgentRecorder,
  requested: string,
  onProgress: (text: string) => void = () => {},
  cancel?: AbortSignal,
): Promise<Installed> {
  requireUnix(`Running ${agent.title}`);
  const signal = AbortSignal.any([installsCancelled, ...(cancel ? [cancel] : [])]);
  const version = await resolveVersion(agent, requested);
  const platform = packagePlatform();
  const directory = installDirectory(agent.id, version, platform);
  const cached = await leaseInstall(directory);
  if (cached) return cached;

  const maxBytes = cacheLimit();
  const installed = await inWorkFolder(async (work) => {
    const unlock = await lock(join(dirname(work), `${agent.id}-${version}-${platform}`), signal, () =>
      onProgress(`Waiting for another run that is installing ${agent.title} ${version}`),
    );
    try {
      const theirs = await leaseInstall(directory);
      if (theirs) return theirs;
      const { download } = await import("./download.js");
      const staged = join(work, "install");
      const record = await download({ agent, version, platform, work, staged, signal, onProgress });
      const stamp = stampOf(join(staged, record.binary));
      writeFileSync(join(staged, RECORD_FILE), JSON.stringify({ ...record, stamp }));
      return (await leaseInstall(directory)) ?? (await moveIn(staged, directory, join(work, "damaged")));
    } finally {
      await unlock();
    }
  });
  await pruneInstalls({ maxBytes });
  return installed;
}

/** Lets an install be pruned again. A process that goes through many releases calls this to keep the cache bounded. */
export function releaseInstall(installed: Installed): void {
  dropLease(installed.binary);
}

async function moveIn(staged: string, directory: string, trash: string): Promise<Installed> {
  mkdirSync(dirname(directory), { recursive: true });
  if (existsSync(directory)) renameSync(directory, trash);
  renameSync(staged, directory);
  const installed = await leaseInstall(directory);
  if (installed) return installed;
  throw new CompatError("environment", `${directory} was removed as it was installed.`, { hint: "Try again." });
}

/** Leases the install in a folder, if there is one and its binary is still the one that was hashed. */
async function leaseInstall(directory: string): Promise<Installed | null> {
  takeLease(directory);
  const record = readRecord(directory);
  const binary = join(directory, record?.binary ?? "");
  const stamp = record && stampOf(binary);
  if (!record || (stamp !== record.stamp && sha256OfFile(binary) !== record.sha256)) {
    dropLease(directory);
    return null;
  }
  const file = join(directory, RECORD_FILE);
  try {
    // Copying a cache, as CI does, changes the times. Saving the new one avoids hashing the binary on every run.
    if (stamp !== record.stamp) await writeAtomically(file, JSON.stringify({ ...record, stamp }));
    utimesSync(file, new Date(), new Date());
  } catch {
    // A read-only cache still works.
  }
  return { agent: record.agent, version: record.version, integrity: record.integrity, sha256: record.sha256, binary };
}

function stampOf(binary: string): string {
  const { size, mtimeMs } = statSync(binary);
  return `${size}@${mtimeMs}`;
}

async function lock(path: string, signal: AbortSignal, onWait: () => void): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  const options = { realpath: false, stale: STALE_LOCK_MS, update: 1000, onCompromised: () => {} };
  for (let attempt = 0; ; attempt++) {
    try {
      const unlock = await lockfile.lock(path, options);
      return () => unlock().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      if (attempt === 0) onWait();
      await sleep(LOCK_POLL_MS, undefined, { signal });
    }
  }
}
