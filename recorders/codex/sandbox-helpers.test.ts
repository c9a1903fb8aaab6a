import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../fixture/fixture.testkit.js";
import { endSandboxHelpers } from "./sandbox-helpers.js";

/** Goes by this name, and removes its folder when it is asked to end. */
async function standIn(name) {
  const folder = join(scratchFolder(), ".git");
  mkdirSync(folder);
  const script = `trap 'rmdir "$0"; exit' TERM; echo; read`;
  const child = spawn("/bin/bash", ["-c", script, folder], { argv0: name });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return { child, folder };
}

test.runIf(process.platform === "linux")("only the run's own sandbox helpers are asked to clear up", async () => {
  const [ours, usersOwn, backend] = await Promise.all(
    ["/a/codex-linux-sandbox", "codex-linux-sandbox", "codex"].map(standIn),
  );
  const ended = once(ours.child, "exit");
  await endSandboxHelpers([ours.child.pid, backend.child.pid]);
  await ended;
  expect([ours, usersOwn, backend].map(({ folder }) => existsSync(folder))).toEqual([false, true, true]);
});
