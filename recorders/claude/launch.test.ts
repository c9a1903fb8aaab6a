import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launch } from "./launch.js";

function run() {
  const root = mkdtempSync(join(tmpdir(), "claude-launch-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const paths = { root, home: root, workspace: root, tmp: root, sockets: root };
  const events = [];
  async function start(instance, options = {}) {
    const emit = (event) => events.push({ instance, ...event });
    const installed = { binary: "/nowhere/claude" };
    const started = await launch({ instance, installed, look: "quiet", options, paths, env: {}, modelUrl: "", emit });
    onTestFinished(started.close);
    const { argv } = started.program;
    return { ...started, settings: JSON.parse(readFileSync(argv[argv.indexOf("--settings") + 1], "utf8")) };
  }
  function write(path, text) {
    const file = join(root, ".claude", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return { events, start, write };
}

test("each transcript goes to the one instance that had its session first", async () => {
  const { events, start, write } = run();
  const agents = [await start("a"), await start("b")];
  for (const [index, agent] of agents.entries()) agent.started(index + 1);
  for (const name of ["one", "two", "cleared", "foreign", "one/subagents/agent-1"]) {
    write(`projects/p/${name}.jsonl`, `${JSON.stringify(name)}\n`);
  }
  for (const [pid, sessionId] of [
    [1, "one"],
    [2, "two"],
    [1, "cleared"],
    [2, "one"],
  ]) {
    write(`sessions/${pid}.json`, JSON.stringify({ sessionId }));
    for (const agent of agents) await agent.flush();
  }
  const rows = events
    .filter(({ type }) => type === "transcript")
    .map(({ instance, record }) => `${instance} ${record}`);
  expect(rows.sort()).toEqual(["a cleared", "a one", "a one/subagents/agent-1", "b two"]);
});

test("a half-written session file is passed over", async () => {
  const { events, start, write } = run();
  const agent = await start();
  agent.started(1);
  for (const text of ['{"pid":1}', "", '{"pid"', '{"pid":1}']) {
    write("sessions/1.json", text);
    await agent.flush();
  }
  expect(events.map(({ content }) => content)).toEqual([{ pid: 1 }]);
});

test("a scenario's hooks add to ours, which record the names of variables and no values", async () => {
  const { events, start } = run();
  const theirs = { hooks: [{ type: "command", command: "theirs" }] };
  const agent = await start(undefined, {
    config: { settings: { hooks: { Stop: [theirs] }, prefersReducedMotion: null } },
  });
  expect(agent.settings).not.toHaveProperty("prefersReducedMotion");
  const [first, ours] = agent.settings.hooks.Stop;
  expect(first).toEqual(theirs);

  const env = { ...agent.program.env, PATH: "/usr/bin:/bin", EXPORTED: 'it\'s "secret"\nexport DECOY=1' };
  // Under c8, Node adds its coverage variable to a child unless the key is there.
  execFileSync("/bin/sh", ["-c", ours.hooks[0].command], {
    env: { ...env, NODE_V8_COVERAGE: undefined },
    input: '{"hook_event_name":"Stop"}',
  });
  await agent.flush();
  expect(events).toEqual([{ type: "hook", payload: { hook_event_name: "Stop" }, variables: ["EXPORTED"] }]);
});

test.each([
  [{ config: { setings: {} } }, 'no configuration overlay "setings"'],
  [{ config: { settings: "quiet" } }, "is not a mapping"],
  [{ recipe: { hooks: "some" } }, 'no set of hooks "some"'],
  [{ recipe: { hook: "all" } }, 'no recipe switch "hook"'],
])("rejects %j", async (options, message) => {
  await expect(run().start(undefined, options)).rejects.toThrow(message);
});
