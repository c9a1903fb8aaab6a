import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";

const WORK = `
import { once } from "node:events";
import { handleSignals, interruptible } from "${new URL("../../dist/harness/cli/interrupt.js", import.meta.url)}";
handleSignals();
process.stdin.resume();
await interruptible(async (signal) => {
  console.error("started");
  await once(signal, "abort");
  console.error("aborted");
  await once(process.stdin, "end");
  console.log("torn down");
  signal.throwIfAborted();
});
console.log("went on");
`;

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s aborts the work, waits for its teardown and exits %i", async (signal, code) => {
  const child = spawn(process.execPath, ["--input-type=module", "--eval", WORK]);
  const ended = Promise.all([once(child, "close"), text(child.stdout)]);
  await once(child.stderr, "data");
  child.kill(signal);
  await once(child.stderr, "data");
  child.stdin.end();
  expect(await ended).toEqual([[code, null], "torn down\n"]);
});
