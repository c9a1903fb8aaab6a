import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { startTimeOf } from "../sandbox/processes.js";
import { spawnSpareSupervisor, takeSupervisor } from "./process.js";
import { PATIENTLY } from "./terminals.testkit.js";

const built = (file) => JSON.stringify(new URL(`../../dist/recorders/${file}`, import.meta.url));

test("a spare serves one run, and the next has a supervisor of its own", async () => {
  await spawnSpareSupervisor();
  const taken = [await takeSupervisor(), await takeSupervisor()];
  expect(taken.map((child) => child.spawnargs.includes("--spare"))).toEqual([true, false]);
  const ends = taken.map((child) => once(child, "exit"));
  for (const child of taken) child.stdin.end();
  expect((await Promise.all(ends)).map(([code]) => code)).toEqual([0, 0]);
});

test("a spare that is never taken neither keeps its process alive nor outlives it", async () => {
  const script = `
    await (await import(${built("supervisor/process.js")})).spawnSpareSupervisor();
    const { processTable } = await import(${built("sandbox/processes.js")});
    console.log(JSON.stringify(processTable().filter((row) => row.parent === process.pid).map((row) => row.pid)));`;
  const pids = JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }));
  expect(pids).not.toEqual([]);
  await expect.poll(() => pids.filter((pid) => startTimeOf(pid) !== null), PATIENTLY).toEqual([]);
});
