import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, renameSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seconds } from "../../../reports/wording.js";
import { checkAftermath, checkRecording, isAsReference, isStopped } from "./aftermath.js";
import { startRecording } from "./desk.js";
import { coverTmp, system } from "./enclosure.js";
import { describe, type Fault, TOO_LATE } from "./fault.js";

const PAGE = 4096;

/** Puts a folder, with what it holds, on a small disk with so many bytes free. Gives the way to make room again. */
export function fillDisk(folder: string, free: number): () => void {
  renameSync(folder, `${folder}.before`);
  mkdirSync(folder);
  system("mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder);
  cpSync(`${folder}.before`, folder, { recursive: true });
  const { bavail, bsize } = statfsSync(folder);
  const filler = join(folder, "filler");
  writeFileSync(filler, Buffer.alloc(bavail * bsize - Math.floor(free / PAGE) * PAGE));
  return () => rmSync(filler);
}

function fullFolder(name: "corpus" | "out", about: string): Fault {
  return {
    name: `full-${name}`,
    about,
    async try(trial) {
      // None or one page: a write fails at once, or is cut short.
      const free = Math.floor(trial.chance("room") * 2) * PAGE;
      const makeRoom = fillDisk(trial.desk[name], free);
      const ending = await startRecording(trial.desk).ended;
      trial.require(
        isStopped(ending) && /ENOSPC/.test(ending.error?.cause ?? ""),
        "it did not say that the disk is full",
      );
      await checkAftermath(trial);
      makeRoom();
      await checkRecording(trial, "the next run");
      return `${free} bytes free: ${describe(ending)}`;
    },
  };
}

const fullTmp: Fault = {
  name: "full-tmp",
  about: "/tmp, which holds the agent's home, fills up during the recording",
  async try(trial) {
    const afterMs = trial.chance("moment") * (trial.reference.lifetimes.harness ?? 0);
    const small = join(trial.desk.root, "small");
    mkdirSync(small);
    system("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", small);
    chmodSync(small, 0o1777);
    coverTmp(small);
    const running = startRecording(trial.desk);
    await Promise.race([sleep(afterMs), running.ended]);
    // This ends with the error that the agent is about to get.
    spawnSync("dd", ["if=/dev/zero", "of=/tmp/filler", "bs=1M"]);
    const ending = await running.ended;
    rmSync("/tmp/filler");
    await checkAftermath(trial).finally(() => system("umount", "--lazy", "/tmp"));
    const fitted = isAsReference(trial, ending);
    trial.require(
      fitted || (isStopped(ending) && /is full|ENOSPC|No space left/.test(describe(ending))),
      "it did not say that the disk is full",
    );
    await checkRecording(trial, "the next run");
    return `${fitted ? TOO_LATE : "filled"} at ${seconds(afterMs)}: ${describe(ending)}`;
  },
};

export const DISKS: Fault[] = [
  fullFolder("corpus", "the corpus is on a full disk"),
  fullFolder("out", "the report's folder is on a full disk"),
  fullTmp,
];
