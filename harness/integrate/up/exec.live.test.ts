import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { agentRecorder } from "../../../recorders/agents.js";
import { install } from "../../../recorders/install/install.js";
import { probeNetworkNamespace } from "../../../recorders/sandbox/network.js";
import { startTimeOf } from "../../../recorders/sandbox/processes.js";
import { PATIENCE, scratchFolder } from "../../../recorders/terminals/private-terminal.testkit.js";
import { BIN } from "../../cli/cli.testkit.js";
import { startHeadless } from "../../index.js";
import { callControl } from "../host/control.js";
import { sdkSuite } from "./sdk-project.testkit.js";

const [CLAUDE, CODEX] = [
  ["--claude", "2.1.285"],
  ["--codex", "0.159.2"],
];
const { available: hasNamespace, prefix } = await probeNetworkNamespace();

// An install writes its progress to standard error, which these tests read.
beforeAll(() => Promise.all([install(agentRecorder("claude"), CLAUDE[1]), install(agentRecorder("codex"), CODEX[1])]));

function project(model) {
  const cwd = scratchFolder();
  if (model) writeFileSync(join(cwd, "model.yaml"), JSON.stringify(model));
  return cwd;
}

const argsOf = (targets, command) => [BIN, "exec", ...targets, "--model-script", "model.yaml", "--", ...command];

function exec(cwd, targets, command, variables = {}) {
  const options = { cwd, env: { ...process.env, ...variables } };
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr });
    execFile(process.execPath, argsOf(targets, command), options, done).stdin.end();
  });
}

test("a suite on both vendors' SDKs passes: a reply, an approval, a failure and an abort", async () => {
  const cwd = project([
    { prompt: "Greet me", say: "Hello" },
    { prompt: "And again", say: "Hello again" },
    { prompt: "Touch a file", only: "claude", run: { command: "touch approved.txt", approval: true } },
    { prompt: "Touch a file", only: "codex", run: { command: "touch refused.txt", approval: true } },
    { prompt: "Touch a file", say: "Touched" },
    { prompt: "Break down", fail: "The model is out of order" },
    { prompt: "Take your time", hold: "slow" },
  ]);
  const suite = [process.execPath, "--test-reporter=tap", await sdkSuite(), BIN];
  const { code, stdout, stderr } = await exec(cwd, [...CLAUDE, ...CODEX], suite);
  expect(stdout).toMatch(/^# pass 8\n# fail 0$/m);
  expect([code, stderr]).toEqual([0, ""]);
});

test("the command keeps its environment, streams and exit code, and the agent gets none of the user's", async () => {
  const cwd = project([{ run: { command: "(env; readlink /proc/self/ns/net) > seen.txt" } }, { say: "Done" }]);
  const line = `echo "$MINE"
    FOR_THE_AGENT=set MY_TOKEN=canary ANTHROPIC_BASE_URL=http://canary claude -p Look --permission-mode default --allowedTools Bash
    claude -p "One too many" >/dev/null; codex --version; exit 7`;
  const mine = { MINE: "canary", ANTHROPIC_API_KEY: "canary" };
  const { code, stdout, stderr } = await exec(cwd, CLAUDE, ["sh", "-c", line], mine);
  expect([code, stdout]).toEqual([7, "canary\nDone\n"]);
  expect(stderr).toContain("No release of codex is pinned");
  expect(stderr).toMatch(/no step for a request of claude, with \["One too many"\]\.\n$/);
  const seen = readFileSync(join(cwd, "seen.txt"), "utf8");
  expect(seen).toContain("FOR_THE_AGENT=set");
  expect(seen).not.toContain("canary");
  if (hasNamespace) expect(seen).not.toContain(readlinkSync("/proc/self/ns/net"));
});

test.skipIf(!hasNamespace)("a binary started past the launcher ignores the user's key, and exec warns", async () => {
  const { binary } = await install(agentRecorder("claude"), CLAUDE[1]);
  const line =
    'exec env -i HOME="$AGENT_COMPAT_HOME" CLAUDE_CONFIG_DIR="$CLAUDE_CONFIG_DIR" ANTHROPIC_API_KEY=canary "$0" -p Hi';
  const { stdout, stderr } = await exec(project([]), CLAUDE, [...prefix, "sh", "-c", line, binary]);
  expect(stdout).toContain("Not logged in");
  expect(stderr).toContain("unless it is given $CLAUDE_BIN");
});

test("SIGKILL leaves neither the command, nor its agent, nor any file", async () => {
  const line = `codex exec --skip-git-repo-check Wait >/dev/null & echo $$ $! $AGENT_COMPAT_CONTROL_SOCKET; exec sleep 600`;
  const options = { cwd: project([{ hold: "slow" }]), stdio: ["ignore", "pipe", "ignore"] };
  const child = spawn(process.execPath, argsOf(CODEX, ["sh", "-c", line]), options);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [command, agent, socket] = String((await once(child.stdout, "data"))[0])
    .trim()
    .split(" ");
  await callControl(socket, "wait", { held: "slow" });
  const left = () => [startTimeOf(Number(command)), startTimeOf(Number(agent)), existsSync(socket)].filter(Boolean);
  expect(left()).toHaveLength(3);
  child.kill("SIGKILL");
  await expect.poll(left, PATIENCE).toEqual([]);
});

test("startHeadless serves a synchronous caller, takes more steps, and releases a hold", async () => {
  const codex = await startHeadless({ agent: "codex", version: "0.159.2", model: [{ say: "First" }] });
  onTestFinished(codex.close);
  const args = (prompt) => ["exec", "--skip-git-repo-check", prompt];
  const options = { cwd: project(), env: { ...process.env, ...codex.env }, stdio: ["ignore", "pipe", "ignore"] };
  expect(String(spawnSync("codex", args("One"), options).stdout)).toBe("First\n");

  await codex.script([{ hold: "slow" }, { say: "Second" }]);
  const child = spawn(codex.binary, args("Two"), options);
  await codex.waitFor({ held: "slow" });
  expect(await codex.requests()).toMatchObject([
    { prompts: ["One"], outcome: "final" },
    { prompts: ["Two"], outcome: null },
  ]);
  await codex.release("slow");
  expect(String((await once(child.stdout, "data"))[0])).toBe("Second\n");

  await expect(codex.waitFor({ shows: "Second" })).rejects.toThrow("shows is not a known key");
  await codex.close();
  expect(existsSync(codex.binary)).toBe(false);
});
