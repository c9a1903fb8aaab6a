import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hashTree } from "../../../recorders/fixture/hash.js";
import { probeNetworkNamespace } from "../../../recorders/sandbox/network.js";
import { findOnPath } from "../../../recorders/terminals/binary.js";
import { canStart } from "../../../recorders/terminals/private-terminal.testkit.js";
import { problemsIn } from "../../../recorders/validate.js";
import { sandboxedCli } from "../../cli/cli.testkit.js";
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

// `.ci/run` scores it on the whole corpus, which takes minutes.
test("our own adapter gives no wrong answer with any method, on either agent", async () => {
  const runs = ["rich-turn", "approval-mcp", "question-shapes", "interrupt", "rewind-and-fork"].map(
    (id) => `tmux-3.3a/${id}`,
  );
  const releases = ["codex/0.160.0", "claude/2.1.302"].flatMap((release) =>
    [...runs, "headless/headless-failed", "headless/headless-many-turns"].map((run) =>
      join(ROOT, "fixtures", release, "linux-x64", `${run}.tar.gz`),
    ),
  );
  const { code, stderr: _, ...score } = await scored(commandOf(...OWN_ADAPTER), releases);
  expect(missesIn(score)).toEqual([]);
  expect(code).toBe(0);
  expect(new Set(score.cases.map(({ id }) => id)).size).toBe(score.cases.length);
  expect(problemsIn("score", score)).toEqual([]);
  for (const method of ["screen", "transcript", "stream", "rpc"])
    expect(score.byMethod[method].coverage).toBeGreaterThan(0.9);
});

test("a turn is not asked for while the transcript has only queued its prompt", async () => {
  const runs = ["2.1.263", "2.1.266"].map((version) =>
    join(ROOT, `fixtures/claude/${version}/linux-x64/headless/headless-many-turns.tar.gz`),
  );
  const { cases, regressions } = await scored(commandOf(...OWN_ADAPTER), runs);
  expect(regressions).toEqual([]);
  expect(cases.filter(({ id }) => /^transcript.*open-2$/.test(id))).toMatchObject([
    { release: "claude 2.1.263", grade: "right" },
  ]);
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

  test.each([
    ["trusts-the-exit-code", "claude/2.1.285", "headless-interrupt", "sigint.turns-1"],
    ["fails-on-any-error", "codex/0.159.2", "headless-failed", "retried.open"],
  ])("of streams that %s is unsafe on %s", async (fault, release, scenario, name) => {
    const score = await scored(wrong(fault), [join(ROOT, `fixtures/${release}/linux-x64/headless/${scenario}.tar.gz`)]);
    expect(missesIn(score)).toContain(`unsafe ${scenario}/${name}`);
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

test("an older baseline of exact ids accepts the misses that it lists, and fails once an entry is stale", {
  timeout: 300_000,
}, async () => {
  const cli = sandboxedCli();
  const file = join(cli.cwd, "baseline.json");
  const run = (fault, ...args) => scored(wrong(fault), [...args, "--baseline", file], cli);
  const entry = { case: "screen/codex/0.159.2/tmux/send/working", grade: "unsafe" };
  writeFileSync(file, JSON.stringify({ accepted: [entry] }));
  const inAnotherTmux = SEND.replace("3.3a", "3.6a");
  const both = await run("always-idle", SEND, inAnotherTmux);
  expect(both.code).toBe(0);
  expect(both.cases.filter(({ accepted }) => accepted).map(({ id }) => id)).toEqual([
    entry.case,
    "screen/codex/0.159.2/tmux-3.6a/send/working",
  ]);
  expect(await run("always-idle", SEND, APPROVAL)).toMatchObject({ code: 1, stale: [] });
  expect(await run("mended", APPROVAL)).toMatchObject({ code: 0, stale: [] });
  const mended = await run("mended", SEND);
  expect(mended).toMatchObject({ code: 1, stale: [`${entry.case} (unsafe)`] });
  expect(failedChecks(mended)).toEqual(["score.baseline-current"]);
});

test("--update-baseline writes a pattern that holds on the next release", async () => {
  const cli = sandboxedCli();
  const run = (...args) => scored(wrong("always-idle"), [...args, "--baseline", "baseline.json"], cli);
  expect(await run(SEND, "--update-baseline")).toMatchObject({ code: 0, totals: { unsafe: 1 } });
  expect(JSON.parse(readFileSync(join(cli.cwd, "baseline.json"), "utf8"))).toEqual({
    accepted: [{ case: "screen/codex/*/*/send/working", grade: "unsafe" }],
    scored: expect.objectContaining({ corpus: "1128eb3" }),
  });
  expect(await run(SEND.replace("0.159.2", "0.160.0"))).toMatchObject({ code: 0, totals: { unsafe: 1 } });
});

describe("a reader that begins to abstain on one release", () => {
  const regression = { agent: "codex", from: "0.155.1", to: "0.157.0", cause: "a working screen is read as unknown" };

  test("has that as its one regression, and fails a coverage that holds only when pooled", async () => {
    const files = ["0.155.1", "0.157.0"].map((version) => SEND.replace("0.159.2", version));
    const score = await scored(wrong("breaks-in-0.157"), [...files, "--min-coverage", "80"]);
    expect(score.regressions).toMatchObject([{ ...regression, cases: ["screen/codex/0.157.0/tmux/send/working"] }]);
    expect(score.totals.coverage).toBeGreaterThan(0.8);
    expect(score.checks.filter(({ verdict }) => verdict === "fail")).toMatchObject([
      { id: "score.coverage", seen: expect.stringContaining("66.6% on codex 0.157.0") },
      { id: "score.not-blind" },
    ]);
  });

  test("fails, and is told so first, even if that release is scored alone", async () => {
    const args = ["score", "--adapter", wrong("breaks-in-0.157"), "--codex", "0.157.0", "--scenario", "send"];
    const { stdout } = await sandboxedCli().start(args).ended;
    expect(stdout.split("\n").slice(0, 4)).toEqual([
      "breaks-in-0.157 2.0 regresses on codex 0.157.0.",
      "Failed: blind on codex 0.157.0, with 2 abstentions (score.not-blind).",
      "",
      // The quiet look was last recorded on 0.155.1, and joins the default look's shorter step.
      `codex 0.156.1 → 0.157.0: ${regression.cause} (2 cases, abstained)`,
    ]);
    expect(stdout).toContain("changed:  The footer has 2 rows, where it had 1.");
    expect(stdout).toContain("4 right, 2 abstained");
  });
});

test("the phase in which a recording caught the spinner is a miss, but no regression", async () => {
  // Which phase a recording has is chance, so many are scored.
  const versions = ["0.156.1", "0.157.0", "0.157.1", "0.158.0", "0.159.2", "0.160.0", "0.161.0", "0.162.0"];
  const files = versions.map((version) => recorded("send.default-look").replace("0.159.2", version));
  const { cases, regressions } = await scored(wrong("knows-one-bullet"), files);
  const working = cases.filter(({ id }) => id.endsWith("/working")).map(({ grade, seen }) => seen ?? grade);
  expect(new Set(working)).toEqual(new Set(["right", "idle, though right in another phase of the spinner"]));
  expect(regressions).toEqual([]);
});

test("the user's own recordings are scored together with the bundled ones", async () => {
  const cli = sandboxedCli();
  cpSync(recorded("send-narrow"), join(cli.cwd, "fixtures/codex/0.159.2/linux-x64/tmux-3.3a/send-narrow.tar.gz"));
  const { byVersion } = await scored(wrong("mended"), ["--scenario", "send-narrow"], cli);
  expect(Object.keys(byVersion)).toEqual(expect.arrayContaining(["codex 0.159.2", "codex 0.146.0"]));
});

test("--look keeps to one look, of which there is a table", async () => {
  const tour = ["--codex", "0.160.0", "--scenario", "screen-tour"];
  const { byLook } = await scored(wrong("always-idle"), tour);
  expect(Object.keys(byLook)).toEqual(["default", "quiet", "truecolor"]);
  expect((await scored(wrong("always-idle"), [...tour, "--look", "default"])).totals).toEqual(byLook.default);
});

test("a stateful detector is sent each pane's frames and inputs in order", async () => {
  const { cases } = await scored(wrong("stateful"), [SEND, SEND.replace("0.159.2", "0.160.0")]);
  expect(cases.map(({ grade }) => grade)).toEqual(Array(6).fill("right"));
});

test.each([
  ["viewer", "right"],
  ["viewer-repeats", "wrong"],
])("a %s with no turn status is graded on its messages alone: %s", async (name, grade) => {
  const { cases } = await scored(wrong(name), [SEND]);
  expect(cases).toMatchObject([{ id: expect.stringMatching(/turns-1$/), grade }]);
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
  [wrong("mended"), [SEND, "--look", "default"], "recorded in the default look"],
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
