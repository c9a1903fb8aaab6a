import { copyFileSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandboxedCli, writeArchive } from "./cli.testkit.js";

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
  ["--codex 0.11.0", "Its versions of codex are 0.9.0, 0.10.0."],
  ["--claude latest", "There is no fixture of claude in fixtures."],
  ["--scenario send,sned", 'matches "sned". Did you mean "send"?'],
  ["--corpus nowhere", "The corpus nowhere does not exist."],
])("what matches nothing is an error: %s", async (args, message) => {
  const ran = await (await cliWithCorpus()).run(`verify ${args}`);
  expect(ran).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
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
