import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { problemsIn } from "../../recorders/validate.js";
import { sandboxedCli } from "./cli.testkit.js";
import { COMMANDS } from "./commands.js";

test("every command file is listed", () => {
  const files = readdirSync(join(import.meta.dirname, "commands")).filter((file) => !file.includes(".test."));
  expect(files.sort()).toEqual(
    Object.keys(COMMANDS)
      .map((name) => `${name}.ts`)
      .sort(),
  );
});

test("help goes to standard output when asked for, and is an error otherwise", async () => {
  const { run } = sandboxedCli();
  expect(await run("--help")).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining("doctor") });
  expect(await run("help parse")).toMatchObject({ code: 0, stdout: expect.stringMatching(/--claude[\s\S]*--corpus/) });
  expect(await run("")).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("Usage:") });
});

test("help lists the commands by job, with the maintainers' last", async () => {
  const { stdout } = await sandboxedCli().run("--help");
  expect(stdout).toMatch(
    /Check your tool against releases:\n {2}(test|scan) .*Maintain a corpus.*\n {2}hash [^\n]*\n$/s,
  );
});

test.each([
  ["verfy", "Unknown command 'verfy'. Did you mean verify?"],
  ["verify --scenaro send", "Unknown option '--scenaro'. Did you mean --scenario?"],
  ["export a.tar.gz", "Required option '--out <dir>' not specified."],
  ["install", "No agent was named."],
  ["install --codex 1.2", '--codex "1.2" is not a version.'],
  ["install --codex 1.2.3 --claude 1.2.3", "Both --codex and --claude were given."],
  ["parse rpc --claude 2.1.285 -", "claude has no app-server"],
  ["hash missing", "Cannot hash missing."],
  ["cache --keep 1", "are for pruning"],
  ["record --codex 1.2.3 --size 91", "A size is COLUMNSxROWS"],
  ["record --codex 1.2.3 --scenario sned", 'No scenario matches "sned". Did you mean "send"?'],
  ["record --codex 1.2.3 --terminal screen", "Allowed choices are"],
  ["report --format pdf", "Allowed choices are"],
])("bad usage exits 2 with a hint and no stack: %s", async (line, message) => {
  const { code, stdout, stderr } = await sandboxedCli().run(line);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^error: .*\n( {2}cause: .*\n)? {2}hint: .*\n$/);
});

test("with --json an error is one document, wherever the flag stands", async () => {
  const { run } = sandboxedCli();
  for (const line of ["hash missing --json", "--json hash", "--json"]) {
    const { code, stdout } = await run(line);
    expect([code, JSON.parse(stdout)]).toMatchObject([2, { error: { kind: "usage", hint: expect.any(String) } }]);
  }
});

test("--debug adds the stack", async () => {
  expect((await sandboxedCli().run("hash missing --debug")).stderr).toMatch(/^ +at .*hash\.js/m);
});

test.each(["install", "record --terminal pty --scenario send"])("without npm, %s exits 3", async (command) => {
  const { code, stdout, stderr } = await sandboxedCli().run(`${command} --codex 0.159.2`);
  expect({ code, stdout }).toEqual({ code: 3, stdout: "" });
  expect(stderr).toContain("There is no npm on PATH");
});

test("the -- that pnpm passes on is ignored", async () => {
  const { run } = sandboxedCli();
  const emptyTree = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
  for (const line of ["hash -- . --json", "-- hash . --json"]) {
    expect(JSON.parse((await run(line)).stdout)).toEqual({ directory: ".", hash: emptyTree });
  }
});

test("parse gives one valid line per file, and goes on past one that it cannot read", async () => {
  const { cwd, run } = sandboxedCli();
  writeFileSync(join(cwd, "a.ansi"), "$ ls\n");
  const { code, stdout, stderr } = await run("parse screen --claude v2.1.285 a.ansi missing.ansi -", "$ pwd\n");
  const lines = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toMatchObject([{ file: "a.ansi", profile: { match: "recorded" }, surface: "unknown" }, { file: "-" }]);
  expect(problemsIn("parsed-screen", lines[0])).toEqual([]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Could not read missing.ansi.")]);
});

test("parse warns of a corrupt line and of a version outside the recorded ones", async () => {
  const { code, stdout, stderr } = await sandboxedCli().run(
    "parse transcript --claude 99.0.0 -",
    '{"a\n{"type":"new"}\n',
  );
  expect(JSON.parse(stdout)).toMatchObject({
    profile: { match: "nearest" },
    unknownKinds: { new: 1 },
    skippedLines: 1,
  });
  expect(problemsIn("parsed-conversation", JSON.parse(stdout))).toEqual([]);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/outside the recorded versions.*\n.*line 1 is not/)]);
});

test("a reader that has left is no error", async () => {
  const { child, ended } = sandboxedCli().start(["parse", "screen", "--claude", "2.1.285", "-"]);
  child.stdout.destroy();
  await once(child.stdout, "close");
  child.stdin.end("text");
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
});

test("Ctrl-C exits 130", async () => {
  const { child, ended } = sandboxedCli().start(["parse", "screen", "--claude", "99.0.0", "-"]);
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 130, stdout: "" });
});

test("doctor says how to mend what is missing, and the pty is enough to record", async () => {
  const { code, stdout } = await sandboxedCli().run("doctor --offline --json");
  const { canRecord, findings } = JSON.parse(stdout);
  expect([code, canRecord]).toEqual([0, true]);
  expect(findings).toContainEqual(expect.objectContaining({ name: "pty", status: "ok" }));
  expect(findings).toContainEqual(
    expect.objectContaining({ name: "tmux", status: "limited", remedy: expect.any(String) }),
  );
});

test("an empty cache lists and prunes", async () => {
  const { cwd, run } = sandboxedCli();
  expect((await run("cache")).stdout).toBe(`${join(cwd, "cache")} holds no installs.\n`);
  expect(JSON.parse((await run("cache prune --json")).stdout)).toMatchObject({ installs: [], removed: [] });
});
