import { expect, onTestFinished, test, vi } from "vitest";
import { matching } from "./time-limit.js";

test("a regular expression that backtracks for ever is stopped and named", () => {
  expect(() => matching("(a+)+b", () => /(a+)+b/.test("a".repeat(200)), 20)).toThrow(
    'The regular expression "(a+)+b" ran for more than 0.02 s.',
  );
});

test("time in which the process did not run is not held against it", () => {
  let runs = 0;
  const sleepsOnce = () => (runs++ === 0 ? Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0) : "done");
  const still = process.cpuUsage();
  vi.spyOn(process, "cpuUsage").mockImplementation((before) => (before ? { user: 0, system: 0 } : still));
  onTestFinished(() => vi.restoreAllMocks());
  expect(matching("a", sleepsOnce, 20)).toBe("done");
});
