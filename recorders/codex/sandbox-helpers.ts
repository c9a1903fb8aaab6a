// On Linux, Codex's sandbox makes `.git`, `.codex` and the like in /tmp for as long as a command runs. Its helper process
// removes them, unless it is killed outright, and an empty /tmp/.git then misleads every tool that runs under /tmp.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { familyOf, signalProcess } from "../sandbox/footprint.js";
import { processTable, startTimeOf } from "../sandbox/processes.js";

const HELPER = "codex-linux-sandbox";
/** Within the time that a supervisor gives a recipe to close. */
const EXIT_DEADLINE_MS = 1500;
const POLL_MS = 10;

function isHelper(pid: number): boolean {
  try {
    return basename(readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")[0] ?? "") === HELPER;
  } catch {
    return false;
  }
}

/** Asks the helpers that descend from these processes to end, and gives them time to clear up. */
export async function endSandboxHelpers(ancestors: readonly number[]): Promise<void> {
  if (process.platform !== "linux") return;
  const helpers = familyOf(processTable(), ({ pid }) => ancestors.includes(pid)).filter(({ pid }) => isHelper(pid));
  for (const helper of helpers) signalProcess(helper, "SIGTERM");
  const deadline = performance.now() + EXIT_DEADLINE_MS;
  while (helpers.some(({ pid, startTime }) => startTimeOf(pid) === startTime) && performance.now() < deadline) {
    await delay(POLL_MS);
  }
}
