import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sandboxedCli } from "../../cli/cli.testkit.js";
import { loadFixtures, serveFixture } from "../../index.js";
import { appServerClient, CORPUS, paneClient, recorded, serving } from "./clients.testkit.js";

const send = await recorded("send", { terminal: "tmux" });
const question = await recorded("question-async");
const approval = await recorded("approval-command");
const inHerdr = await recorded("approval-command", { terminal: "herdr" }).catch(() => null);

const sentBy = (fixture, peer, method) =>
  fixture.timeline.find((event) => event.type === "rpc" && event.peer === peer && event.message.method === method)
    .message.params;
const completions = (client) => client.heard.filter(({ method }) => method === "turn/completed");
const done = (fixture) => `Done ${fixture.manifest.variables.marker}`;

describe("as an app-server", () => {
  test("a follower hears nothing of the turn until it resumes the thread, and nothing past a pause", async () => {
    const served = await serving(send, { pauseAt: "working" });
    const client = await appServerClient(served);
    expect(served.status().waitsFor).toMatch(/^thread\/resume /);
    const threadId = await client.follow();
    await served.reach("working");
    await client.drain();
    expect(completions(client)).toEqual([]);
    expect(served.status()).toMatchObject({ pausedAt: "working", ended: false });

    served.resume();
    expect((await client.notice("turn/completed")).params.turn.status).toBe("completed");
    const { result } = await client.request("thread/turns/list", { threadId, itemsView: "full", limit: 50 });
    expect(result.data[0].items.at(-1).text).toBe(done(send));
    expect(served.status()).toMatchObject({ ended: true, refused: [] });
  });

  test("the receipt of an answer carries the client's own message id, and a second answer is refused", async () => {
    const served = await serving(question);
    const client = await appServerClient(served);
    await client.follow();
    const recordedSteer = sentBy(question, "client", "turn/steer");
    const steer = { ...recordedSteer, clientUserMessageId: "my-own" };
    expect((await client.request("turn/steer", steer)).result).toEqual({ turnId: steer.expectedTurnId });
    await client.notice("turn/completed");
    const ids = client.heard.map((message) => message.params?.item?.clientId);
    expect(ids).toContain("my-own");
    expect(ids).not.toContain(recordedSteer.clientUserMessageId);
    expect((await client.request("turn/steer", steer)).error.message).toContain("it has been made already");
  });

  test("what the recording cannot answer gets an error that says why, and moves nothing", async () => {
    const served = await serving(question);
    const client = await appServerClient(served);
    const steer = sentBy(question, "client", "turn/steer");
    const refusal = async (method, params) => (await client.request(method, params)).error.message;
    expect(await refusal("turn/steer", steer)).toMatch(/it comes later\. Next it waits for thread\/resume/);
    const threadId = await client.follow();
    const { position } = served.status();
    expect(await refusal("command/exec", { command: ["true"] })).toContain("none was recorded");
    expect(await refusal("thread/resume", { threadId: "other", excludeTurns: true })).toContain(`was "${threadId}"`);
    expect(await refusal("thread/resume", { threadId })).toContain("its excludeTurns was true");
    expect(await refusal("turn/steer", { ...steer, input: [{ type: "text", text: "No" }] })).toContain("its input was");
    client.socket.send("not json");
    expect((await client.hears(({ id }) => id === null)).error.code).toBe(-32099);
    expect(served.status().position).toBe(position);
    expect(served.status().refused).toHaveLength(6);
  });

  test("in the front end's part, a client starts the thread and the turn, and decides on the approval", async () => {
    const client = await appServerClient(await serving(approval, { peer: "tui" }));
    const threadId = (await client.request("thread/start", {})).result.thread.id;
    const input = [{ type: "text", text: "Create the first file" }];
    expect(await client.request("turn/start", { threadId, input })).toHaveProperty("result.turn.id");
    const { id } = await client.notice("item/commandExecution/requestApproval");
    client.write({ id, result: { decision: "decline" } });
    expect((await client.hears((message) => message.error)).error.message).toContain('"decision":"accept"');
    expect(completions(client)).toEqual([]);
    client.write({ id, result: { decision: "accept" } });
    expect((await client.notice("turn/completed")).params).toMatchObject({ threadId, turn: { status: "completed" } });
  });

  test.each([
    ["drop", 0],
    ["duplicate", 2],
  ])("the fault %s changes what the client hears", async (kind, times) => {
    const query = { type: "rpc", where: { "message.method": "turn/completed" } };
    const client = await appServerClient(await serving(send, { faults: [{ [kind]: query }] }));
    await client.follow();
    await client.drain();
    expect(completions(client)).toHaveLength(times);
  });

  test("in real time it goes on by itself, after the recorded gaps", async () => {
    const timeline = send.timeline.map((event) => ({ ...event, t: Math.round(event.t / 100) }));
    const served = await serving({ ...send, timeline }, { realTime: true });
    expect(served.status()).toMatchObject({ waitsFor: null, ended: false });
    await served.reach("ready");
  });

  test("a checkpoint that is not reached says what is awaited, and closing leaves no socket", async () => {
    const served = await serving(send, { timeoutMs: 1 });
    await expect(served.reach("done")).rejects.toThrow(/not reached "done"\. It waits for thread\/resume/);
    await served.close();
    expect(existsSync(served.env.AGENT_COMPAT_APP_SERVER_SOCKET)).toBe(false);
  });
});

describe.skipIf(!inHerdr)("as a Herdr pane", () => {
  test("the screen moves only on the recorded input, in any of Herdr's spellings", async () => {
    const served = await serving(inHerdr, { as: "pane" });
    const pane = paneClient(served);
    expect(await pane.call("ping")).toMatchObject({ version: inHerdr.manifest.terminal.version });
    expect(await pane.text()).not.toContain("Create the first file");
    await expect(pane.call("pane.send_input", { text: "Create the first file", keys: ["esc"] })).rejects.toMatchObject({
      code: "not_recorded",
      cause: expect.stringContaining('Next it waits for the input {"paste":"Create the first file"}'),
    });
    await pane.call("pane.send_input", { text: "Create the first file", keys: ["enter"] });
    expect(await pane.text()).toContain("touch approved.txt");
    expect((await pane.call("pane.get")).pane.agent).toBe("codex");
    await pane.call("pane.send_keys", { keys: ["1"] });
    expect(await pane.text()).toContain(done(inHerdr));
  });

  test.each([
    ["pane.read", { source: "recent" }],
    ["pane.get", { pane_id: "w9:p9" }],
    ["workspace.list", {}],
    ["pane.send_keys", { keys: ["hyper+q"] }],
  ])("%s %j is refused", async (method, params) => {
    const pane = paneClient(await serving(inHerdr, { as: "pane" }));
    await expect(pane.call(method, params)).rejects.toMatchObject({ code: "not_recorded" });
  });

  test("both keep in step: keys at the pane end the turn on the app-server", async () => {
    const served = await serving(inHerdr, { as: "both" });
    const pane = paneClient(served);
    await pane.call("pane.send_input", { text: "Create the first file", keys: ["enter"] });
    const client = await appServerClient(served);
    await client.follow();
    await client.notice("item/commandExecution/requestApproval");
    expect(await pane.text()).toContain("1. Yes");
    expect(completions(client)).toEqual([]);
    await pane.call("pane.send_text", { text: "1" });
    expect((await client.notice("turn/completed")).params.turn.status).toBe("completed");
  });
});

test.each([
  [{ pauseAt: "workin" }, 'no checkpoint "workin"'],
  [{ synthetic: "none-such" }, 'no synthetic case "none-such"'],
  [{ faults: [{ drop: { type: "hook" } }] }, "matches no event"],
  [{ faults: [{ dorp: { type: "rpc" } }] }, 'Did you mean "drop"?'],
  [{ as: "pane" }, "in tmux has no terminal API traffic"],
  [{ as: "pain" }, "must be one of: app-server, pane, both"],
])("%j is an error", async (options, message) => {
  await expect(serveFixture(send, options)).rejects.toThrow(message);
});

test("an agent without an app-server cannot be served as one", async () => {
  const [fixture] = await loadFixtures({ corpus: CORPUS, agent: "claude", version: "2.1.285", scenario: "send" });
  await expect(serveFixture(fixture, { as: "app-server" })).rejects.toThrow("has no app-server traffic");
});

describe("the command", () => {
  const main = join(import.meta.dirname, "../../../dist/harness/cli/main.js");

  test("hands a command the sockets, is steered by control, and exits as the command did", async () => {
    const { cwd, start } = sandboxedCli();
    writeFileSync(join(cwd, "faults.yaml"), "- drop: { type: transcript }\n");
    const control = `'${process.execPath}' '${main}' control`;
    const script = `${control} resume; ${control} status; ${control} reach nowhere; echo $? >&2; exit 9`;
    const args = ["serve", send.path, "--pause-at", "ready", "--faults", "faults.yaml", "--", "/bin/sh", "-c", script];
    const { code, stdout, stderr } = await start(args).ended;
    expect(code).toBe(9);
    expect(JSON.parse(stdout)).toMatchObject({ pausedAt: null, waitsFor: expect.stringContaining("thread/resume") });
    expect(stderr).toMatch(/no checkpoint "nowhere"\. It has: ready, working, done.*\n2\n/);
  });

  test("without a command it serves until a signal, and leaves nothing", async () => {
    const { child, ended } = sandboxedCli().start(["serve", send.path, "--json"]);
    const served = JSON.parse(await new Promise((resolve) => child.stdout.once("data", resolve)));
    await (await appServerClient(served)).follow();
    child.kill("SIGINT");
    expect((await ended).code).toBe(0);
    const sockets = [served.env.AGENT_COMPAT_APP_SERVER_SOCKET, served.env.AGENT_COMPAT_CONTROL_SOCKET];
    expect(sockets.filter(existsSync)).toEqual([]);
  });

  test("a command that cannot be run is bad usage", async () => {
    const { code, stderr } = await sandboxedCli().start(["serve", send.path, "--", "none-such"]).ended;
    expect([code, stderr]).toEqual([2, expect.stringContaining('Could not run "none-such"')]);
  });
});
