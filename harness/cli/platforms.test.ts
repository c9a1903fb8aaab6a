// Windows and Alpine, as far as Node can be made to report them here.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN, sandboxedCli } from "./cli.testkit.js";

const WINDOWS = 'Object.defineProperty(process, "platform", { value: "win32" });';
const ALPINE = `import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const { readdirSync } = fs;
  fs.readdirSync = (path, options) => (path === "/lib" ? ["ld-musl-x86_64.so.1"] : readdirSync(path, options));
  syncBuiltinESMExports();
  process.report.getReport = () => ({ header: {} });`;

function runOn(system, line) {
  const { cwd } = sandboxedCli();
  const args = ["--import", `data:text/javascript,${encodeURIComponent(system)}`, BIN, ...line.split(" ")];
  const ran = spawnSync(process.execPath, args, { cwd, env: { HOME: cwd, PATH: cwd }, encoding: "utf8" });
  return { ...ran, written: readdirSync(cwd) };
}

test.each(["record --codex latest", "control status", "score --live --adapter x --codex 1.2.3"])(
  "on Windows, %s says at once what it needs",
  (line) => {
    const stderr = expect.stringMatching(/^error: "agent-compat \w+( --live)?" needs Linux, macOS or WSL/);
    expect(runOn(WINDOWS, line)).toMatchObject({ status: 3, stderr, written: [] });
  },
);

test.runIf(process.platform === "linux")("on Alpine with no tmux, record and doctor give the remedy", () => {
  const stderr = expect.stringMatching(/musl.*apk add tmux/s);
  expect(runOn(ALPINE, "record --codex 1.2.3 --scenario send")).toMatchObject({ status: 3, stderr });
  const { canRecord, findings } = JSON.parse(runOn(ALPINE, "doctor --offline --json").stdout);
  expect(canRecord).toBe(false);
  expect(findings.find(({ name }) => name === "pty").remedy).toContain("apk add tmux");
});
