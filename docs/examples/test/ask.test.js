import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const ask = (mode) => execFileSync("python3", ["ask.py", mode, "What is six times seven?"], { encoding: "utf8" });

test.each(["terminal", "headless"])("%s", { timeout: 60_000 }, (mode) => {
  expect(ask(mode).trim()).toBe("It is 42.");
});
