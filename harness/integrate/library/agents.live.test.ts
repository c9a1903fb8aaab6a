import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PATIENCE } from "../../../recorders/terminals/private-terminal.testkit.js";
import { startAgents } from "../../index.js";
import { callControl } from "../host/control.js";
import { CHECKOUT } from "./package.testkit.js";

const hooks = (agent) => ({ Stop: [{ hooks: [{ type: "command", command: `\${workspace}/note ${agent}-hook` }] }] });

test("two agents share a workspace, each with its own script and the user's own hook and setup", async () => {
  const shared = { model: [{ hold: "thinking" }], setup: "./note $WHO-setup" };
  const agents = await startAgents(
    [
      {
        ...shared,
        agent: "claude",
        version: "2.1.285",
        env: { WHO: "claude" },
        config: { settings: { hooks: hooks("claude") } },
      },
      {
        ...shared,
        agent: "codex",
        version: "0.159.2",
        env: { WHO: "codex" },
        config: { hooks: { hooks: hooks("codex") } },
      },
    ],
    { files: { note: "#!/bin/sh\necho $1 >> ${workspace}/notes\n" } },
  );
  const [claude, codex] = agents;
  onTestFinished(claude.close);

  for (const agent of agents) {
    await agent.script([{ say: `Done by ${agent.agent}` }]);
    await agent.send("Begin");
    await agent.waitFor({ held: "thinking", running: true });
    await expect(agent.release("thinkin")).rejects.toThrow('Did you mean "thinking"?');
    await agent.release("thinking");
    await agent.waitFor({ shows: `Done by ${agent.agent}`, running: false });
    const [{ turns }] = await agent.conversations();
    expect(turns).toMatchObject([{ prompt: "Begin", finalText: `Done by ${agent.agent}` }]);
  }
  expect(readFileSync(join(codex.workspace, "notes"), "utf8")).toBe(
    "claude-setup\ncodex-setup\nclaude-hook\ncodex-hook\n",
  );

  await expect(codex.send("/status")).rejects.toThrow("The prompt was refused");
  await codex.input({ type: "a draft" });
  expect((await codex.waitFor({ shows: "a draft" })).reading.draft).toBe("a draft");
  const beyond = claude.send("One too many").then(() => claude.waitFor({ shows: "never" }));
  await expect(beyond).rejects.toThrow(/script does not answer.*One too many/s);

  await codex.close();
  expect(existsSync(claude.workspace)).toBe(false);
  await expect(claude.screen()).rejects.toThrow("closed");
});

test("up without a command stays up for a person, tells of an exit, and leaves nothing when it is killed", async () => {
  const args = [join(CHECKOUT, "dist/harness/cli/main.js"), "up", "--codex", "0.159.2", "--json"];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const { env } = JSON.parse((await once(child.stdout, "data"))[0]);
  const control = (method, params) => callControl(env.AGENT_COMPAT_CONTROL_SOCKET, method, params);

  await control("input", { inputs: [{ paste: "/quit" }, { key: "Enter" }] });
  await expect(control("wait", { shows: "never" })).rejects.toThrow("The agent exited");
  child.kill("SIGKILL");
  await expect
    .poll(() => [env.AGENT_COMPAT_WORKSPACE, env.AGENT_COMPAT_CONTROL_SOCKET].some(existsSync), PATIENCE)
    .toBe(false);
});
