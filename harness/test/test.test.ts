import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFixture } from "../../recorders/fixture/read.js";
import { startTimeOf } from "../../recorders/sandbox/processes.js";
import { PATIENCE } from "../../recorders/terminals/private-terminal.testkit.js";
import { problemsIn } from "../../recorders/validate.js";
import { sandboxedCli } from "../cli/cli.testkit.js";
import { parseJunit } from "./junit-results.js";
import { standInProject } from "./test.testkit.js";

const OUT = ".agent-compat/test";
const verdicts = ({ runs }) => runs.map(({ version, verdict }) => `${version.slice(4)} ${verdict}`).join(", ");
const places = ({ boundaries }) => boundaries.map(({ test, lastGood, firstBad }) => [test, lastGood, firstBad]);

test("a test's boundary is found and confirmed, with recordings, a note, a badge and JUnit XML", async () => {
  const failure = `[ $n -ge 5 ] && failure="<failure message='No reply in $PWD/a and $HOME/b/c'/>"`;
  const xml = `<testsuite><testcase name='send | *it*'>$failure</testcase><testcase name='read'/></testsuite>`;
  const project = standInProject(7, `${failure}; echo "${xml}" >r.xml; [ $n -lt 5 ]`, ["9.0.3"]);
  const flags = "--claude 9.0.1..9.0.7 --junit r.xml";
  const command = ["sh", join(project.cwd, "check.sh")];
  const { code, ...report } = await project.json(flags, command);
  expect([code, places(report)]).toEqual([1, [["send | *it*", "9.0.4", "9.0.5"]]]);
  expect(project.runs()).toEqual([1, 7, 4, 6, 5, 4, 5]);
  expect(problemsIn("test", report)).toEqual([]);
  expect(report.runs.map(({ recording }) => recording !== null)).toEqual([false, true, true, true, true]);
  const { timeline } = await readFixture(join(project.cwd, report.runs[2].recording));
  expect(timeline).toContainEqual(expect.objectContaining({ type: "child.line", record: 5 }));
  expect(report.boundaries[0].difference.rows).toEqual(["- (stdout) 4", "+ (stdout) 5"]);

  const note = project.read(`${OUT}/compatibility.md`);
  expect(note).toContain("Claude Code 9.0.5 breaks send | \\*it\\*. The last good release is 9.0.4.");
  expect(note).toContain("| `send \\| *it*` | pass | **fail** |");
  expect(note).toContain("2 releases of Claude Code in the range were not run");
  for (const name of ["compatibility.md", "compatibility.json", "junit.xml"]) {
    expect(project.read(`${OUT}/${name}`)).not.toMatch(/\/tmp\/|\/private\//);
  }
  expect(project.read(`${OUT}/claude.svg`)).toContain("passes on 9.0.4, fails on 9.0.7");
  expect(parseJunit(project.read(`${OUT}/junit.xml`)).filter(({ verdict }) => verdict === "fail")).toHaveLength(6);

  const again = await project.run(flags, command);
  expect(again.stdout.split("\n")[0]).toBe("Claude Code 9.0.5 breaks send | *it*. The last good release is 9.0.4.");
  expect(again.stdout).toContain("send | *it*: No reply in a and …/c");
  expect([again.code, project.runs().length]).toEqual([1, 7]);
});

test("releases that were not run are not called passing, and a changed tool is run again", async () => {
  const project = standInProject(9, "touch made-by-the-run-$n");
  const first = await project.run("--claude 9.0.1..9.0.9");
  expect([first.code, first.stdout.split("\n")[0]]).toEqual([
    0,
    "The command passes on both ends of Claude Code 9.0.1 to 9.0.9. The other 7 releases were not run.",
  ]);
  await project.run("--claude 9.0.1..9.0.9");
  expect(project.runs()).toEqual([1, 9]);
  appendFileSync(join(project.cwd, "made-by-the-run-1"), "and edited since\n");
  await project.run("--claude 9.0.1..9.0.9");
  expect(project.runs()).toEqual([1, 9, 1, 9]);
});

test("a failure that does not repeat is flaky, and no boundary", async () => {
  const report = await standInProject(3, "[ $n$nth != 31 ]").json("--claude 9.0.1..9.0.3");
  expect([report.code, verdicts(report), report.boundaries]).toEqual([0, "1 pass, 2 pass, 3 flaky", []]);
});

test("a command that never starts the agent is an error, found out after two runs", async () => {
  const report = await standInProject(9, "").json("--claude 9.0.1..9.0.9", ["true"]);
  expect([report.code, verdicts(report)]).toEqual([1, "1 error, 9 error"]);
  expect(report.conclusion[0]).toContain("never started Claude Code");
});

test("errors are bisected too, and a confirming run that gives no result makes nothing flaky", async () => {
  const project = standInProject(12, "");
  const errors = await project.json("--claude 9.0.1..9.0.12", [
    "sh",
    "-c",
    "[ ${AGENT_COMPAT_AGENT_VERSION#9.0.} -gt 2 ] || claude",
  ]);
  expect([errors.code, errors.runs.length < 8]).toEqual([1, true]);
  expect(errors.conclusion).toContain(
    "The errors begin with Claude Code 9.0.3. The last release with a result is 9.0.2.",
  );

  const xml = (body) => `echo '<testsuite><testcase name="t">${body}</testcase></testsuite>' >r.xml`;
  const broken = standInProject(
    2,
    `case $n$nth in 1?) ${xml("")} ;; 22) echo '<' >r.xml; exit 1 ;; *) ${xml("<failure/>")}; exit 1 ;; esac`,
  );
  expect(places(await broken.json("--claude 9.0.1..9.0.2 --junit r.xml"))).toEqual([["t", "9.0.1", "9.0.2"]]);
});

test("a boundary across releases that a list leaves out is not called exact", async () => {
  const { conclusion, boundaries } = await standInProject(4, "[ $n -lt 2 ]").json("--claude 9.0.1,9.0.4");
  expect(boundaries[0].between).toEqual(["9.0.2", "9.0.3"]);
  expect(conclusion[0]).toMatch(/^A release of Claude Code after 9.0.1 and up to 9.0.4 breaks/);
});

test("with no registry, the end that was named stays in the range", async () => {
  const project = standInProject(2, "true");
  writeFileSync(join(project.home, "bin/npm"), "#!/bin/sh\necho 'code EAI_AGAIN' >&2; exit 1\n");
  const report = await project.json("--claude 9.0.1..9.0.5");
  expect([report.code, verdicts(report)]).toEqual([3, "1 pass, 2 pass, 5 skipped"]);
  expect(report.notCovered.join()).toContain("The npm registry did not answer, so Claude Code may have more releases");
});

test("a newest release that cannot be installed is skipped, and is no all-clear", async () => {
  const report = await standInProject(3, "true", ["9.0.3"]).json("--claude 9.0.1..9.0.3");
  expect([report.code, verdicts(report)]).toEqual([3, "1 pass, 2 pass, 3 skipped"]);
});

test("a command that hangs, floods its output or writes broken JUnit costs only its own run", async () => {
  const good = `echo '<testsuite><testcase name="t"/></testsuite>' >r.xml`;
  const check = `case $n in 1) ${good}; head -c 50000000 /dev/zero ;; 2) : ;; 3) echo '<testsuite' >r.xml ;; 4) sleep 600 ;; esac`;
  const project = standInProject(4, check);
  const [{ runs }, hung] = [
    await project.json("--claude 9.0.1..9.0.3 --every --junit r.xml"),
    await project.json("--claude 9.0.4 --timeout 3 --out other"),
  ];
  expect([...runs, ...hung.runs].map(({ verdict, tests, reason }) => [verdict, tests.length, reason])).toEqual([
    ["pass", 1, null],
    ["pass", 0, "It did not write r.xml."],
    ["pass", 0, expect.stringContaining("r.xml cannot be read as JUnit XML")],
    ["fail", 0, "It was stopped after 3 s."],
  ]);
  expect(project.read(runs[0].output).length).toBeLessThan(400_000);
});

test.each(["SIGINT", "SIGKILL"])(
  "%s leaves nothing running, and the next search goes on from there",
  async (signal) => {
    const stall = `setsid sleep 600 & echo $$ $! $AGENT_COMPAT_RUN >"$0.tmp"; mv "$0.tmp" ../stalled; exec sleep 600`;
    const project = standInProject(3, `if [ $n$nth = 21 ]; then ${stall}; fi; [ $n -lt 3 ]`);
    const { child, ended } = project.start("--claude 9.0.1..9.0.3");
    const stalled = join(project.home, "stalled");
    await expect.poll(() => existsSync(stalled), PATIENCE).toBe(true);
    const [shell, daemon, folder] = readFileSync(stalled, "utf8").trim().split(" ");
    child.kill(signal);
    await ended;
    const left = () => [startTimeOf(Number(shell)), startTimeOf(Number(daemon)), existsSync(folder)].filter(Boolean);
    await expect.poll(left, PATIENCE).toEqual([]);
    if (signal === "SIGINT") expect(project.read(`${OUT}/compatibility.md`)).toContain("The search was interrupted.");
    expect(places(await project.json("--claude 9.0.1..9.0.3"))).toEqual([[null, "9.0.2", "9.0.3"]]);
    expect(project.runs()).toEqual([1, 3, 2, 2, 2, 3]);
  },
);

test("merged shards confirm a boundary that falls between them, and say when one is missing", async () => {
  const project = standInProject(4, "[ $n -lt 3 ]");
  for (const index of [1, 2]) await project.run(`--claude 9.0.1..9.0.4 --shard ${index}/2 --out shards/${index}`);
  expect(project.runs()).toEqual([1, 2, 2, 3, 4, 3]);
  const merged = await project.json("--out all --merge shards shards/1", []);
  expect([merged.code, places(merged), merged.runs[1].times]).toEqual([1, [[null, "9.0.2", "9.0.3"]], 2]);
  expect(existsSync(join(project.cwd, merged.runs[2].recording))).toBe(true);
  const partial = await project.json("--out part --merge shards/1", []);
  expect([partial.code, partial.conclusion[0]]).toEqual([3, "Shard 2/2 is missing, so its releases were not run."]);

  appendFileSync(join(project.cwd, "check.sh"), "true\n");
  await project.run("--claude 9.0.4 --out changed");
  expect((await project.json("--merge shards changed", [])).error.message).toContain("differ in the tool's files");
});

test.each([
  ["test -- true", "No release was named"],
  ["test --claude 9.0.1", "No command was given"],
  ["test --claude 9.0.2..9.0.1 -- true", "backwards"],
  ["test --claude 9.0.1 --size 80x24 -- true", "only with --up"],
  ["test --claude 9.0.1 --model-script none.yaml -- true", "Cannot read the model script"],
  ["test --merge nowhere", "holds no results"],
])("%s is bad usage", async (line, message) => {
  expect(await sandboxedCli().run(line)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});
