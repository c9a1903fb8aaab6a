import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { erase, familyOf } from "./footprint.js";
import { startTimeOf } from "./processes.js";

it("counts descendants and the orphans of a member's group as family, and no one else", () => {
  const rows = [
    { pid: 5, parent: 30, group: 5 },
    { pid: 10, parent: 1, group: 10 },
    { pid: 20, parent: 10, group: 10 },
    { pid: 21, parent: 10, group: 10 },
    { pid: 30, parent: 20, group: 30 },
    { pid: 40, parent: 1, group: 30 },
  ];
  expect(familyOf(rows, ({ pid }) => pid === 20).map(({ pid }) => pid)).toEqual([5, 20, 30, 40]);
});

it("spares a process that has a known pid but another start time", async () => {
  const child = spawn("sleep", ["600"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const { pid } = child;
  const startTime = startTimeOf(pid);
  erase({ supervisor: -1, namespace: null, traces: [{ pid, startTime: `${startTime}0` }] });
  expect(startTimeOf(pid)).toBe(startTime);
  erase({ supervisor: -1, namespace: null, traces: [{ pid, startTime }] });
  expect(startTimeOf(pid)).toBeNull();
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
});
