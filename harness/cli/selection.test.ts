import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describePath } from "../../recorders/fixture/corpus.js";
import { CORPUS } from "../judge/replay/corpus.testkit.js";
import { BIN, sandboxedCli, writeArchive } from "./cli.testkit.js";

const SEND = "codex/0.10.0/linux-x64/pty-6.0.0/send.tar.gz";
const EVENTS = [
  { type: "frame", ansi: "\x1b[1mhello", cols: 91, rows: 29, cursor: null, title: null },
  { type: "truth", checkpoint: "ready", frame: 0, fields: {} },
];

async function cliWithCorpus() {
  const cli = sandboxedCli();
  await writeArchive(join(cli.cwd, "fixtures"), "0.9.0", "send");
  for (const id of ["send", "send-mine"]) await writeArchive(join(cli.cwd, "fixtures"), "0.10.0", id, EVENTS);
  return cli;
}

test.each([
  ["", ["0.9.0 send", "0.10.0 send", "0.10.0 send-mine"]],
  ["--codex latest", ["0.10.0 send", "0.10.0 send-mine"]],
  ["--codex v0.9.0", ["0.9.0 send"]],
  ["--scenario core", ["0.9.0 send", "0.10.0 send"]],
  ["--codex 0.10.0 --scenario *-mine,send-* --scenario send", ["0.10.0 send", "0.10.0 send-mine"]],
  [`fixtures/codex/0.9.0 fixtures/${SEND} ./fixtures/${SEND}`, ["0.9.0 send", "0.10.0 send"]],
])("selects by %j", async (args, expected) => {
  const { code, stdout } = await (await cliWithCorpus()).run(`verify --json ${args}`);
  const names = JSON.parse(stdout).verified.map(({ fixture }) =>
    fixture.replace(/^fixtures.codex.(.*?)\/.*\/(.*).tar.gz/, "$1 $2"),
  );
  expect([code, names]).toEqual([0, expected]);
});

test.each([
  ["--codex 0.11.0", "Its versions of codex are 0.9.0, 0.10.0, 0.146.0, "],
  ["--claude 2.1.1", "There is no fixture of claude 2.1.1 in fixtures or the bundled corpus."],
  ["--claude latest --corpus fixtures", "There is no fixture of claude in fixtures."],
  ["--scenario send,sned", 'matches "sned". Did you mean "send"?'],
  ["--corpus nowhere", "The corpus nowhere does not exist."],
])("what matches nothing is an error: %s", async (args, message) => {
  const ran = await (await cliWithCorpus()).run(`verify ${args}`);
  expect(ran).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

describe("the user's corpus, laid over the bundled one", () => {
  const OWN = "claude/2.1.358/linux-x64/tmux-3.3a/send.tar.gz";
  function cliWithOneRecording() {
    const cli = sandboxedCli();
    cpSync(join(CORPUS, OWN), join(cli.cwd, "fixtures", OWN));
    return cli;
  }

  test.each([
    ["", ["own 2.1.358 send"], "the corpus in fixtures."],
    ["--claude 2.1.358", ["own 2.1.358 send"], "the corpus in fixtures."],
    ["--claude 2.1.302 --scenario send", ["bundled 2.1.302 send"], "the bundled corpus."],
    [
      "--claude latest --scenario send,wrappers",
      ["bundled 2.1.358 wrappers", "own 2.1.358 send"],
      "the corpus in fixtures, and the bundled corpus for what it lacks.",
    ],
  ])("verify %s", async (args, expected, source) => {
    const { code, stdout, stderr } = await cliWithOneRecording().run(`verify --json ${args}`);
    const names = JSON.parse(stdout).verified.map(({ fixture }) => {
      const { version, scenario } = describePath(fixture);
      return `${fixture.startsWith("fixtures/") ? "own" : "bundled"} ${version} ${scenario}`;
    });
    expect([code, [...new Set(names)].sort(), stderr]).toEqual([0, expected, `Using ${source}\n`]);
  });

  test.each([
    ["diff --claude 2.1.302..2.1.358 --scenario send", 0],
    ["diff --claude 2.1.358 --scenario send", 0],
    ["diff --claude 2.1.302..2.1.358 --scenario send --corpus fixtures", 2],
    [`show ${OWN.replace("358", "302")}`, 0],
    [`replay ${OWN.replace("358", "302")}`, 0],
    [`verify ${OWN}`, 0],
    [`verify ${OWN.replace("358", "999")}`, 2],
  ])("%s exits %i", async (line, code) => {
    expect(await cliWithOneRecording().run(line)).toMatchObject({ code });
  });
});

test("a fixture outside a corpus is selected by its manifest", async () => {
  const { cwd, run } = await cliWithCorpus();
  copyFileSync(join(cwd, "fixtures", SEND), join(cwd, "bug.tar.gz"));
  expect((await run("verify bug.tar.gz --codex 0.10.0 --scenario send")).code).toBe(0);
  expect((await run("verify bug.tar.gz --codex 0.9.0")).code).toBe(2);
});

test("a damaged archive is reported, the rest go on, and the exit code is 1", async () => {
  const { cwd, run } = await cliWithCorpus();
  truncateSync(join(cwd, "fixtures", SEND), 100);
  const { code, stdout, stderr } = await run("verify");
  expect([code, stderr]).toEqual([1, "Using the corpus in fixtures.\n"]);
  expect(stdout).toMatch(new RegExp(`^fixtures/${SEND} is damaged.*\n1 of 3 fixtures failed verification.\n$`));
});

test("replay and report exit 1 on a damaged archive, and name it in their one document", async () => {
  const { cwd, run } = await cliWithCorpus();
  truncateSync(join(cwd, "fixtures", SEND), 100);
  const selection = "--codex latest --scenario send";
  const [replayed, reported] = [await run(`replay ${selection} --json`), await run(`report ${selection} --json`)];
  expect([replayed.code, JSON.parse(replayed.stdout).unreadable]).toMatchObject([1, [{ fixture: `fixtures/${SEND}` }]]);
  expect([reported.code, JSON.parse(reported.stdout).unreadable]).toMatchObject([1, [{ fixture: SEND }]]);
  expect(await run(`report ${selection} --out notes/mine.md`)).toMatchObject({ code: 1, stdout: "" });
  expect(readFileSync(join(cwd, "notes/mine.md"), "utf8")).toContain("1 fixture could not be read.");
});

test("show takes a report's name for a fixture, and writes no styles to a pipe", async () => {
  const { run } = await cliWithCorpus();
  expect((await run(`show ${SEND}`)).stdout).toContain("│ hello\n");
  expect(await run(`show ${SEND} --at 2`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has no event 2"),
  });
});

test("export repeats itself but replaces no other file unless forced", async () => {
  const { cwd, run } = await cliWithCorpus();
  const line = `export fixtures/${SEND} --out plain`;
  const file = join(cwd, "plain/checkpoints/ready.ansi");
  expect([(await run(line)).code, (await run(line)).code]).toEqual([0, 0]);
  writeFileSync(file, "mine");
  expect([(await run(line)).code, readFileSync(file, "utf8")]).toEqual([2, "mine"]);
  expect([(await run(`${line} --force`)).code, readFileSync(file, "utf8")]).toEqual([0, "\x1b[1mhello\n"]);
});

test("an export that runs out of room leaves no file", () => {
  const { cwd } = sandboxedCli();
  // Past this limit on a file's size a write fails part of the way through, as on a full disk.
  const script = `trap "" XFSZ; ulimit -f 40; exec "$@"`;
  const args = [process.execPath, BIN, "export", "claude/2.1.285/linux-x64/tmux-3.3a/send.tar.gz", "--out", "plain"];
  // Node's own coverage file would pass the limit too.
  const env = { ...process.env, NODE_V8_COVERAGE: "" };
  const { status, stderr } = spawnSync("sh", ["-c", script, "sh", ...args], { cwd, env, encoding: "utf8" });
  expect([status, readdirSync(join(cwd, "plain"))]).toEqual([3, []]);
  expect(stderr).toContain("Check that the disk has room");
});

test("a frame cannot give a CI runner a command, and its JSON keeps its value", async () => {
  const { cwd, run } = sandboxedCli();
  const ansi = "::error::one\n  ::set-output name=a::two\nsee ##[error]three";
  await writeArchive(join(cwd, "fixtures"), "0.10.0", "send", [{ ...EVENTS[0], ansi }]);
  for (const line of [`show --all ${SEND}`, `show --all --json ${SEND}`, "show missing\n::error::four"]) {
    const { stdout, stderr } = await run(line);
    expect(stdout + stderr).toMatch(/three|four/);
    expect(stdout + stderr).not.toMatch(/^\s*::(error|set-output)|##\[/m);
  }
  expect(JSON.parse((await run(`show --all --json ${SEND}`)).stdout).events[0].ansi).toBe(ansi);
});
