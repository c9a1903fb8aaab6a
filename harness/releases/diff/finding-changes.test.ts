import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../recorders/package-path.js";
import { plain } from "../../../reports/diff/change.js";
import { agents } from "../history/data.js";
import { loadFacts } from "../history/load.js";
import { findingStatements } from "../report/pages-findings.js";
import { when } from "../when/when.js";
import { changesBetween, diffOf } from "./compare.js";
import { observed, writeRun } from "./corpus.testkit.js";

function scratch() {
  const corpus = mkdtempSync(join(tmpdir(), "agent-compat-findings-"));
  onTestFinished(() => rmSync(corpus, { recursive: true }));
  return corpus;
}

/** The history of one recorded run on two releases. */
function pairOf(range, run) {
  const [agent, ...versions] = range.split(/ |\.\./);
  const corpus = scratch();
  const terminal = /^launch-screens|terminal$/.test(run) ? "tmux-3.3a" : "headless";
  for (const version of versions) {
    const path = `${agent}/${version}/linux-x64/${terminal}/${run}.tar.gz`;
    cpSync(packagePath(`fixtures/${path}`), join(corpus, path));
  }
  return loadFacts(agent, { corpus });
}

const said = (index) =>
  changesBetween(index, index.releases[0].version, index.releases[1].version).map(
    ({ grade, rule, summary }) => `${grade} ${rule}: ${plain(summary)}`,
  );

test.each([
  ["codex 0.146.1..0.147.0", "model-requests.shape", /^notable request-shape: .*functions\]\.description` is an empty/],
  ["codex 0.146.1..0.147.0", "model-requests.shape", /^notable tool-argument: .*autoResolutionMs` is gone/],
  ["codex 0.146.1..0.147.0", "two-at-once.session", /^breaking sharing: .*already has an active writer/],
  ["codex 0.147.0..0.148.0", "files-and-processes", /^notable file-new: .*thread_history_1.sqlite` is new under codex/],
  ["codex 0.147.0..0.148.0", "settings.keys", /^notable setting-unlisted: The setting `debug` is no longer listed/],
  ["codex 0.148.0..0.149.0", "model-requests.credentials", /^breaking credential: Given `auth.json`, .* no credential/],
  [
    "codex 0.148.0..0.149.0",
    "model-requests.credentials",
    /still gets that given `auth.json` with `requires_openai_auth`/,
  ],
  ["codex 0.148.0..0.149.0", "settings.flag", /^breaking setting-refused: .*`approval_policy = untrusted` stops/],
  ["codex 0.149.1..0.150.0", "hook-effects.terminal", /^notable hook-effect: .*`notify`.*Scripted title/],
  ["codex 0.150.1..0.151.0", "rpc-methods", /^breaking method-refused: .*`thread\/rollback` is refused/],
  ["codex 0.150.1..0.151.0", "rpc-methods", /^breaking method-refused: .*`thread\/fork` with `ephemeral` is refused/],
  ["codex 0.150.1..0.151.0", "rpc-methods", /^notable method-accepted: .*`thread\/revert` is accepted/],
  ["codex 0.154.0..0.157.0", "files-and-processes", /^breaking file-gone: .*thread_artifacts` is gone/],
  ["codex 0.168.0..0.169.0", "launch-screens.inline", /^breaking footer-rows/],
  ["claude 2.1.238..2.1.239", "launch-screens.motion", /^breaking screen-moves: .*approval is open/],
  ["claude 2.1.252..2.1.257", "settings.project", /^breaking setting-ignored: .*bypassPermissions` has no effect/],
  ["claude 2.1.267..2.1.268", "hook-effects.headless", /^notable hook-effect: New: .*`PermissionRequest` hook once/],
  [
    "claude 2.1.267..2.1.268",
    "model-requests.shape",
    /^breaking setting-ignored: By default, .*resumed, a new `--append-system/,
  ],
  ["claude 2.1.276..2.1.277", "usage-and-cost.counts", /^breaking usage-meaning: .*`total_cost_usd`.* the session/],
  ["claude 2.1.288..2.1.293", "mcp-session", /^notable mcp: .*the handshake is server\/discover, then initialize/],
])("%s, %s: %s", async (range, run, sentence) => {
  expect(said(await pairOf(range, run))).toContainEqual(expect.stringMatching(sentence));
});

test("a setting that stops working as the default model changes is said to hold for that model", () => {
  const summariesOf = (from, to) => diffOf(agents.claude, from, to).changes.map(({ summary }) => plain(summary));
  expect(summariesOf("2.1.278", "2.1.280")).toContainEqual(
    expect.stringMatching(/effortLevel = low` has no effect.*with the default model, which is now `claude-opus-5-5`/),
  );
  expect(summariesOf("2.1.252", "2.1.257")).toContainEqual(expect.stringMatching(/bypassPermissions.*took effect\.$/));
});

test("a change of meaning is found under the field's name, and stands on the agent's page", async () => {
  const index = await pairOf("claude 2.1.276..2.1.277", "usage-and-cost.counts");
  expect(when([index], "total_cost_usd").answer.join()).toMatch(/came in 2\.1\.277\. .*resume.* counts the session/);
  const onPage = findingStatements(index).filter(({ says }) => /after a resume.*`total_cost_usd`/i.test(plain(says)));
  expect(
    onPage
      .map(({ topic, says, stretches }) => [topic, plain(says).match(/counts the \w+/)[0], stretches[0].last])
      .sort(),
  ).toEqual([
    ["cost", "counts the session", "2.1.277"],
    ["cost", "counts the turn", "2.1.276"],
  ]);
});

async function madeUp(before, after) {
  const corpus = scratch();
  await writeRun(corpus, { version: "2.1.1", events: [observed("findings", before)] });
  await writeRun(corpus, { version: "2.1.2", events: [observed("findings", after)] });
  return said(await loadFacts("claude", { corpus }));
}

test.each([
  ["takes effect", "has no effect, with a warning", "breaking setting-ignored"],
  ["is the default", "stops the start", "breaking setting-refused"],
  ["takes effect", "is accepted", "notable setting-other"],
  ["takes effect", "takes effect, with a warning", "notable setting-other"],
  ["is the default", "has no effect", undefined],
])("a setting that went from %j to %j is %s", async (before, after, graded) => {
  const setting = (result) => [{ what: "setting", name: "mode", value: "fast", under: "user", result }];
  const changes = await madeUp(setting(before), setting(after));
  expect(changes.map((each) => each.split(":")[0])).toEqual(graded ? [graded] : []);
});

test("a matcher that stops matching is breaking, a file's tables go with it, and an unknown kind is passed over", async () => {
  const before = [
    { what: "hook-matcher", name: "Task", value: "a subagent" },
    { what: "file", name: "a.db" },
    { what: "table", name: "a.db", value: "rows" },
  ];
  expect(await madeUp(before, [{ what: "constructor", name: "x" }, null])).toEqual([
    "breaking hook-effect-lost: No longer so: The hook matcher `Task` matches a subagent.",
    "breaking file-gone: The file `a.db` is gone.",
  ]);
});

test("a request field that turns from a string into a list is not gone, and one that goes is", async () => {
  const field = (name) => ({ what: "request-field", name, under: "on a first turn", result: "a string" });
  const [text, blocks] = [field("content"), field("content[text].text")];
  const is = "notable request-shape: On a first turn, a request's `content` is";
  expect(await madeUp([text, blocks], [blocks])).toEqual([`${is} a list. Before, it was a string or a list.`]);
  expect(await madeUp([blocks], [text, blocks])).toEqual([`${is} a string or a list. Before, it was a list.`]);
  expect(await madeUp([text], [blocks])).toContain(`${is} a list. Before, it was a string.`);
  expect(await madeUp([text, field("contents")], [field("contents")])).toEqual([
    "notable request-shape: The request field `content` is gone.",
  ]);
});

test("a credential is not said to be still sent by a way that has lost it too", async () => {
  const given = (result) => ["A_KEY", "A_KEY with a_switch"].map((name) => ({ what: "credential", name, result }));
  const changes = (await madeUp(given("made-up-variable in authorization"), given("no credential"))).join();
  expect(changes).toContain("a gateway gets no credential");
  expect(changes).not.toContain("still so");
});

test.each([
  ["request field", (name) => ({ what: "request-field", name, result: "an object" }), "a.b"],
  ["MCP field", (value) => ({ what: "mcp-message", name: "initialize", value }), "initialize a.b"],
])("an empty %s that gains a field is not gone", async (noun, field, name) => {
  expect(await madeUp([field("a")], [field("a.b")])).toEqual([
    expect.stringContaining(`The ${noun} \`${name}\` is new.`),
  ]);
});

test("a tool that a request no longer lists is not called gone", async () => {
  const tool = (name) => ({ what: "request-tool", name });
  expect(await madeUp([tool("Read"), tool("Fetch")], [tool("Read")])).toEqual([
    "notable tools-offered: The offered tool `Fetch` is left out of the request.",
  ]);
});
