import { existsSync, mkdirSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join, relative } from "node:path";
import { checkAftermath, isStopped } from "./aftermath.js";
import { binaryWithin, startCli, startRecording, targetOf } from "./desk.js";
import { fillDisk } from "./disks.js";
import { describe, type Fault, type Trial } from "./fault.js";
import { exitCodeOn, SIGNALS, signalHarness } from "./kills.js";
import { type Registry, startRegistry } from "./registry.js";

type Attempt = (trial: Trial, registry: Registry) => Promise<{ said: string; killed?: boolean; mend?(): void }>;

/** `record` meets the fault with an empty cache. Then nothing may be installed, and `install` must work. */
function download(name: string, about: string, attempt: Attempt): Fault {
  return {
    name,
    about,
    async try(given) {
      const registry = await startRegistry(given.desk);
      const cache = join(given.desk.root, "empty-cache");
      mkdirSync(cache);
      const env = { ...given.desk.env, AGENT_COMPAT_CACHE: cache, npm_config_registry: registry.url };
      const install = join(cache, relative(given.desk.cache, given.desk.install));
      const trial = { ...given, desk: { ...given.desk, cache, install, env } };
      const { send } = registry;
      try {
        const { said, killed = false, mend } = await attempt(trial, registry);
        await checkAftermath(trial, { killed });
        trial.require(!existsSync(install), "a part of the release was installed");
        mend?.();
        registry.send = send;
        const next = await startCli(trial.desk, ["install", ...targetOf(trial.desk)]).ended;
        const whole =
          next.code === 0 && readFileSync(join(install, binaryWithin(trial.desk.release)), "utf8") === registry.binary;
        trial.require(whole, `the next install did not work: ${describe(next)}`);
        await checkAftermath(trial);
        return said;
      } finally {
        registry.close();
      }
    },
  };
}

/** Has every download stop at one seeded byte, which it gives. */
function stopShort({ chance }: Trial, registry: Registry, then: (response: ServerResponse) => void): number {
  const { tarball } = registry;
  const bytes = 1 + Math.floor(chance("byte") * (tarball.length - 1));
  registry.send = (response) => {
    response
      .writeHead(200, { "content-length": tarball.length })
      .write(tarball.subarray(0, bytes), () => then(response));
  };
  return bytes;
}

const cut = download("cut-download", "the connection breaks during a download", async (trial, registry) => {
  const bytes = stopShort(trial, registry, (response) => response.destroy());
  const ending = await startRecording(trial.desk).ended;
  trial.require(isStopped(ending) && /download/.test(describe(ending)), "it did not say that the download failed");
  return { said: `cut at byte ${bytes}: ${describe(ending)}` };
});

const signalled = SIGNALS.map((signal) =>
  download(
    `${signal.slice(3).toLowerCase()}-download`,
    `${signal} to agent-compat during a download that has stalled`,
    async (trial, registry) => {
      const bytes = stopShort(trial, registry, () => running.hasEnded() || signalHarness(running, signal));
      const running = startRecording(trial.desk);
      const ending = await running.ended;
      trial.require(ending.code === exitCodeOn(signal), "it did not end as documented");
      return { said: `struck at byte ${bytes}: ${describe(ending)}`, killed: signal === "SIGKILL" };
    },
  ),
);

const full = download("full-cache", "the cache fills up during an install", async (trial, { tarball, binary }) => {
  // The tarball and what it unpacks to are on the disk together.
  const free = Math.floor(trial.chance("room") * (tarball.length + binary.length));
  const mend = fillDisk(trial.desk.cache, free);
  const ending = await startRecording(trial.desk).ended;
  trial.require(isStopped(ending) && /ENOSPC/.test(describe(ending)), "it did not say that the disk is full");
  return { said: `${free} bytes free: ${describe(ending)}`, mend };
});

export const DOWNLOADS: Fault[] = [cut, ...signalled, full];
