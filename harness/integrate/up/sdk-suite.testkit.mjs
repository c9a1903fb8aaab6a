// A user's own test suite, on the vendors' SDKs. It knows only the variables that `exec` sets, and `control`.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { Codex } from "@openai/codex-sdk";

const [CLI] = process.argv.slice(2);
const control = (...args) => promisify(execFile)(process.execPath, [CLI, "control", ...args]);

describe("the Claude Agent SDK", { concurrency: 2 }, () => {
  async function resultOf(prompt, options = {}) {
    const pinned = { pathToClaudeCodeExecutable: process.env.CLAUDE_BIN, permissionMode: "default" };
    let result;
    for await (const message of query({ prompt, options: { ...pinned, ...options } })) result = message;
    return result;
  }

  test("a reply", async () => assert.equal((await resultOf("Greet me")).result, "Hello"));

  test("an approval", async () => {
    const asked = [];
    async function canUseTool(tool, input) {
      asked.push([tool, input.command, existsSync("approved.txt")]);
      return { behavior: "allow", updatedInput: input };
    }
    assert.equal((await resultOf("Touch a file", { canUseTool })).result, "Touched");
    assert.deepEqual(asked, [["Bash", "touch approved.txt", false]]);
    assert.ok(existsSync("approved.txt"));
  });

  test("a failure", () => assert.rejects(resultOf("Break down"), /The model is out of order/));

  test("an abort", async () => {
    const abortController = new AbortController();
    const aborted = assert.rejects(resultOf("Take your time", { abortController }), /abort/i);
    await control("wait", "--agent", "claude", "--held", "slow");
    abortController.abort();
    await aborted;
  });
});

describe("the Codex SDK", { concurrency: 2 }, () => {
  const thread = (options) =>
    new Codex({ codexPathOverride: process.env.CODEX_BIN }).startThread({ skipGitRepoCheck: true, ...options });

  test("a reply, and another on the same thread", async () => {
    const same = thread();
    assert.equal((await same.run("Greet me")).finalResponse, "Hello");
    assert.equal((await same.run("And again")).finalResponse, "Hello again");
  });

  // `codex exec` has no way to ask, so it refuses whatever needs approval.
  test("an approval", async () => {
    await thread({ approvalPolicy: "on-request" }).run("Touch a file");
    assert.ok(!existsSync("refused.txt"));
    const requests = JSON.parse((await control("requests", "--agent", "codex")).stdout);
    const { results } = requests.findLast(({ prompts }) => prompts.includes("Touch a file"));
    assert.match(results[0].output, /approval|escalat/i);
  });

  test("a failure", () => assert.rejects(thread().run("Break down"), /The model is out of order/));

  test("an abort", async () => {
    const controller = new AbortController();
    const aborted = assert.rejects(thread().run("Take your time", { signal: controller.signal }), /abort/i);
    await control("wait", "--agent", "codex", "--held", "slow");
    controller.abort();
    await aborted;
  });
});
