// What the commands do with a fixture that someone made to do harm.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import tar from "tar-stream";
import { describe, expect, test } from "vitest";
import { fixturePath } from "../../recorders/fixture/corpus.js";
import { sealFixture, writeFixture } from "../../recorders/fixture/write.js";
import { commandOf, OWN_ADAPTER } from "../integrate/score/score.testkit.js";
import { recorded } from "../judge/replay/corpus.testkit.js";
import { sandboxedCli } from "./cli.testkit.js";

const { fixture: real, path: realPath } = await recorded("codex", "send");
const TITLE = "\x1b]0;title\x07";
const POISON = `${TITLE}\x1b]52;c;aGk=\x1b\\\x1b[2J\x9b6n\x1bP+q\x1b\\\r\b\x7f\u202e`;
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]/;
const treeOf = (folder) => readdirSync(folder, { recursive: true }).sort();
const inCorpus = (cwd, changes = {}) => fixturePath(join(cwd, "fixtures"), { ...real.manifest, ...changes });

async function packed(...entries) {
  const pack = tar.pack();
  for (const { content = "", ...header } of entries) pack.entry(header, content);
  pack.finalize();
  return gzipSync(await buffer(pack));
}

describe("a hostile archive", async () => {
  const manifest = { name: "manifest.json", content: '{"formatVersion":3}' };
  const ARCHIVES = Object.entries({
    escapes: await packed({ name: `../../outside${POISON}` }),
    "is a link": await packed({ name: "out", type: "symlink", linkname: "/" }, { name: "out/x" }),
    "is a duplicate": await packed(manifest, manifest),
    truncated: readFileSync(realPath).subarray(0, 999),
    "format version 3": await packed(manifest),
  });

  function hostileCorpus() {
    const cli = sandboxedCli();
    const paths = ARCHIVES.map(([, bytes], index) => {
      const path = inCorpus(cli.cwd, { scenario: { id: `bad-${index}` } });
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes);
      return path;
    });
    return { ...cli, paths };
  }

  async function expectRefusal({ cwd, start }, args, reasons) {
    const before = treeOf(cwd);
    const { code, stdout, stderr } = await start(args).ended;
    expect([1, 2]).toContain(code);
    for (const reason of reasons) expect(stdout + stderr).toContain(reason);
    expect(stdout + stderr).not.toMatch(CONTROL);
    expect(treeOf(cwd)).toEqual(before);
  }

  test.each([
    ["verify"],
    ["replay"],
    ["report"],
    ["census"],
    ["diff", "--codex", "0.159.2..0.159.2", "--against", "fixtures", "--corpus", "fixtures"],
    ["score", "--corpus", "fixtures", "--adapter", commandOf(...OWN_ADAPTER)],
  ])("is named by %s with its fault, and nothing is written", async (...args) => {
    const reasons = ARCHIVES.map(([reason]) => reason);
    await expectRefusal(hostileCorpus(), args, reasons);
  });

  test.each([["show"], ["export", "--out", "out"], ["serve"]])("is refused by %s", async (...args) => {
    const cli = hostileCorpus();
    await expectRefusal(cli, [...args, cli.paths[0]], ["escapes"]);
  });
});

describe("a sound fixture", () => {
  /** Every free text ends in control sequences. Those that the schemas fix, or that name a checkpoint, stay. */
  const FIXED = /^(type|kind|by|key|role|direction|phase|outcome|wait|peer|purpose)$/;
  const poisoned = (value) =>
    JSON.parse(JSON.stringify(value), (key, each) =>
      typeof each === "string" && !FIXED.test(key) ? each + POISON : each,
    );

  test("passes no control sequence to the output of any command", async () => {
    const { cwd, run } = sandboxedCli();
    const scenario = { ...real.manifest.scenario, about: POISON, notCovered: [{ what: POISON }] };
    const terminal = { ...real.manifest.terminal, details: { [POISON]: POISON } };
    const timeline = [
      ...poisoned(real.timeline),
      { t: 1e5, type: "observation", name: POISON, value: { [POISON]: POISON }, stable: true },
      { t: 1e5, type: "transcript", file: POISON, record: { type: POISON, payload: {} } },
    ];
    const path = inCorpus(cwd);
    await writeFixture(
      path,
      sealFixture({ ...real.manifest, ownScenario: true, scenario, terminal, recordedAt: POISON }, timeline),
    );
    await writeFixture(fixturePath(join(cwd, "clean"), real.manifest), real);
    for (const line of [
      `show ${path} --all`,
      `show ${path} --all --json`,
      `serve ${path} --pause-at nowhere`,
      "replay",
      "report --format markdown",
      "diff --codex 0.159.2..0.159.2 --corpus clean --against fixtures --all",
    ]) {
      const { stdout, stderr } = await run(line);
      expect(stdout + stderr, line).toContain("]0;title");
      expect(stdout + stderr, line).not.toMatch(CONTROL);
    }
  });

  test("whose version makes no sense is named, and turns that its own truth claims are not read", async () => {
    const { cwd, start } = sandboxedCli();
    const fields = { turns: { value: [{ hears: 7 }], source: "scenario" } };
    const odd = { ...real.timeline.findLast(({ type }) => type === "truth"), fields };
    await writeFixture(join(cwd, "a.tar.gz"), sealFixture(real.manifest, [...real.timeline, odd]));
    const agent = { ...real.manifest.agent, version: "none" };
    await writeFixture(join(cwd, "b.tar.gz"), sealFixture({ ...real.manifest, agent }, real.timeline));
    const scored = await start(["score", "a.tar.gz", "--adapter", commandOf(...OWN_ADAPTER)]).ended;
    expect(scored).toMatchObject({ code: 0, stdout: expect.stringContaining("9 right, 0 abstained, 0 wrong") });
    expect((await start(["census", "b.tar.gz"]).ended).stderr).toContain("b.tar.gz cannot be replayed.");
  });

  test("runs nothing in replay, verify and report, which need no right to start a process or write", async () => {
    const { cwd } = sandboxedCli();
    const command = `echo > ${join(cwd, "ran")}`;
    const { model, steps } = real.manifest.scenario;
    const scenario = {
      ...real.manifest.scenario,
      setup: command,
      files: { ran: "" },
      launch: [{ args: ["-c", command], env: { NODE_OPTIONS: command } }],
      model: [...model, { run: { command } }],
      steps: [...steps, { shell: command }],
    };
    await writeFixture(inCorpus(cwd), sealFixture({ ...real.manifest, scenario }, real.timeline));
    const before = treeOf(cwd);
    const confined = [
      process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
      "--allow-fs-read=*",
      "--disallow-code-generation-from-strings",
    ];
    const node = (...args) => spawnSync(process.execPath, args, { cwd, env: { HOME: cwd }, encoding: "utf8" });
    expect(node(...confined, "-e", `child_process.execSync("${command}")`).stderr).toContain("ERR_ACCESS_DENIED");
    for (const args of [["verify"], ["replay"], ["report", "--format", "markdown"]]) {
      const [free, held] = [[], confined].map((flags) => node(...flags, OWN_ADAPTER[1], ...args));
      expect(free.stdout).toMatch(/Verified 1 fixture|send/);
      expect([held.status, held.stdout]).toEqual([free.status, free.stdout]);
    }
    expect(treeOf(cwd)).toEqual(before);
  });
});
