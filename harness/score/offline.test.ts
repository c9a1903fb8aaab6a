import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hashTree } from "../../recorders/fixture/hash.js";
import { probeNetworkNamespace } from "../../recorders/sandbox/network.js";
import { findOnPath } from "../../recorders/terminals/binary.js";
import { canStart } from "../../recorders/terminals/private-terminal.testkit.js";
import { problemsIn } from "../../recorders/validate.js";
import { sandboxedCli } from "../cli/cli.testkit.js";
import { commandOf, failedChecks, missesIn, OWN_ADAPTER, ROOT } from "./score.testkit.js";

const wrong = (fault) => commandOf(process.execPath, join(import.meta.dirname, "wrong-reader.testkit.mjs"), fault);
const recorded = (scenario) => join(ROOT, `fixtures/codex/0.159.2/linux-x64/tmux-3.3a/${scenario}.tar.gz`);
const [SEND, APPROVAL] = [recorded("send"), recorded("approval-command")];
/** The interpreter itself, since a version manager's shim needs the PATH that these tests clear. */
const python =
  findOnPath("python3") &&
  execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();

async function scored(adapter, args, cli = sandboxedCli()) {
  const { code, stdout, stderr } = await cli.start(["score", "--json", "--adapter", adapter, ...args]).ended;
  return { code, stderr, ...JSON.parse(stdout) };
}

test("our own adapter gives no wrong answer on the whole corpus", { timeout: 600_000 }, async () => {
  const { code, stderr: _, ...score } = await scored(commandOf(...OWN_ADAPTER), []);
  expect(missesIn(score)).toEqual([]);
  expect(code).toBe(0);
  expect(problemsIn("score", score)).toEqual([]);
  for (const method of ["screen", "transcript", "rpc"]) expect(score.byMethod[method].coverage).toBeGreaterThan(0.9);
});

describe("a wrong reader", () => {
  test("that is always idle is unsafe under a dialog and in a turn, and each miss has its frame", async () => {
    const score = await scored(wrong("always-idle"), [SEND, APPROVAL]);
    expect(missesIn(score)).toEqual([
      "unsafe approval-command/approval",
      "unsafe approval-command/second-approval",
      "unsafe send/working",
    ]);
    expect(score).toMatchObject({ code: 1, totals: { right: 4, wrong: 3, unsafe: 3 } });
    expect(score.byScenario.send).toMatchObject({ right: 2, unsafe: 1 });
    expect(score.cases[0].screen).toContain("touch approved.txt");
  });

  test("that completes early is caught on a prefix, though it reads the whole transcript right", async () => {
    const score = await scored(wrong("completes-early"), [SEND]);
    expect(score.cases.map(({ id, grade }) => [id.split("/").at(-1), grade])).toEqual([
      ["open-1", "unsafe"],
      ["turns-1", "right"],
    ]);
  });

  test("that always abstains is never wrong, and scores nothing", async () => {
    const score = await scored(wrong("always-unknown"), [SEND, APPROVAL]);
    expect(score).toMatchObject({ code: 1, totals: { right: 0, wrong: 0, coverage: 0 } });
    expect(failedChecks(score)).toEqual(["score.coverage"]);
  });
});

test.each([
  ["crashed", "exited with code 7, after saying: the parser fell over"],
  ["hung", "no reply to screen"],
  ["noise", "DEBUG reading a screen"],
  ["out-of-order", "answered id 2 while request 3 was open"],
  ["invalid", "result.surface must be one of"],
  ["error-reply", "No."],
])("%s is reported for that case, and the run goes on", async (fault, words) => {
  const score = await scored(wrong(fault), [SEND, "--timeout", fault === "hung" ? "5" : "50"]);
  expect(score.cases.map(({ grade }) => grade)).toEqual(["right", "error", "right"]);
  expect(score.cases[1].seen).toMatch(new RegExp(`^${fault}: .*${words}`));
  expect(failedChecks(score)).toEqual(["score.no-error"]);
});

test("a baseline accepts the misses that it lists, and fails once an entry is stale", {
  timeout: 300_000,
}, async () => {
  const cli = sandboxedCli();
  const file = join(cli.cwd, "baseline.json");
  const run = (fault, ...args) => scored(wrong(fault), [...args, "--baseline", file], cli);
  const entry = { case: "screen/codex/0.159.2/tmux/send/working", grade: "unsafe" };
  expect(await run("always-idle", SEND, "--update-baseline")).toMatchObject({ code: 0, totals: { unsafe: 1 } });
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({ accepted: [entry] });
  expect(await run("always-idle", SEND, APPROVAL)).toMatchObject({ code: 1, stale: [] });
  expect(await run("mended", APPROVAL)).toMatchObject({ code: 0, stale: [] });
  const mended = await run("mended", SEND);
  expect(mended).toMatchObject({ code: 1, stale: [`${entry.case} (unsafe)`] });
  expect(failedChecks(mended)).toEqual(["score.baseline-current"]);
});

test("every format names the tool, its version and its tree hash, and shows the miss", async () => {
  const cli = sandboxedCli();
  const tree = join(cli.cwd, "tool");
  mkdirSync(tree);
  writeFileSync(join(tree, "parser.go"), "package parser");
  const args = ["score", SEND, "--adapter", wrong("always-idle"), "--tree", tree, "--out", "out"];
  const { stdout } = await cli.start(args).ended;
  const written = ["md", "json", "xml", "html"].map((type) => readFileSync(join(cli.cwd, `out/score.${type}`), "utf8"));
  for (const document of [stdout, ...written]) {
    for (const part of ["always-idle", "2.0", hashTree(tree), "send/working", "Reply with the marker"]) {
      expect(document).toContain(part);
    }
  }
});

test.each([
  ["no-such-program", [], "did not answer hello"],
  [wrong("mended"), ["--baseline", "absent.json"], "There is no baseline at absent.json"],
  [wrong("mended"), ["--baseline", join(ROOT, "package.json")], "is not a baseline"],
  [wrong("mended"), ["--update-baseline"], "has no file to write"],
  [wrong("mended"), ["--jobs", "2"], "for a live score"],
  [wrong("mended"), ["--live", "--codex", "0.159.2", "--terminal", "pty"], "cannot be scored in the pty terminal"],
])("refuses bad usage %#", async (adapter, args, message) => {
  const { code, error } = await scored(adapter, args);
  expect([code, error.message]).toEqual([2, expect.stringContaining(message)]);
});

test.skipIf(!python)("the Python example reads a turn, a dialog and a rollout right", async () => {
  const score = await scored(commandOf(python, join(ROOT, "docs/examples/adapter.py")), [SEND, APPROVAL]);
  expect(score).toMatchObject({ code: 0, adapter: { tree: "adapter.py" }, totals: { abstained: 0, wrong: 0 } });
});

test.skipIf(!python || !canStart("herdr"))("Herdr's detector is scored through its example adapter", async () => {
  const cli = sandboxedCli();
  mkdirSync(join(cli.cwd, "bin"));
  const offline = commandOf(...(await probeNetworkNamespace()).prefix, process.env.HERDR_BIN ?? findOnPath("herdr"));
  writeFileSync(join(cli.cwd, "bin/herdr"), `#!/bin/sh\nexec ${offline} "$@"\n`, { mode: 0o700 });
  const score = await scored(commandOf(python, join(ROOT, "docs/examples/herdr-adapter.py")), [APPROVAL], cli);
  expect(score).toMatchObject({ adapter: { name: "herdr" }, totals: { right: 4, errors: 0 } });
});

test("our adapter answers a bad request with an error, and serves the next", () => {
  const screen = (id, params) => JSON.stringify({ id, method: "screen", params });
  const release = { agent: "codex", version: "0.159.2" };
  const lines = [
    "not JSON",
    '{"id":1,"method":"toString"}',
    screen(2, { agent: "codex" }),
    screen(3, { ...release, version: "new", text: "" }),
    '{"id":4,"method":"send","params":{"id":"m1","text":"Hello"}}',
    screen(5, { ...release, text: "$ " }),
  ];
  const [node, ...args] = OWN_ADAPTER;
  const output = execFileSync(node, args, { input: lines.join("\r\n"), encoding: "utf8" });
  const replies = output.trim().split("\n").map(JSON.parse);
  expect(replies.map(({ id, error, result }) => [id, error?.code ?? result.surface])).toEqual([
    [null, -32700],
    [1, -32601],
    [2, -32602],
    [3, -32602],
    [4, -32602],
    [5, "unknown"],
  ]);
});
