import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { CHECKOUT, followGuide, hasPytest, publishLocally, sh } from "./package.testkit.js";

const published = await publishLocally();
const manual = join(CHECKOUT, "docs");
afterAll(published.remove, 300_000);

async function recordsAndReplays(project, target) {
  const resultsOf = async (command) => {
    const { results } = JSON.parse(await sh(project, `node_modules/.bin/agent-compat ${command} --json`));
    return results.filter((result) => result.evidence !== "synthetic");
  };
  const [live] = await resultsOf(`record ${target} --scenario send --terminal pty`);
  expect(live).toMatchObject({ scenario: "send", verdict: "pass", evidence: "live" });
  const replayed = { verdict: "pass", evidence: "replayed", contentHash: live.contentHash };
  expect(await resultsOf("replay")).toMatchObject([replayed]);
}

// In order: the first test makes the project, and the last gives it a corpus of its own.
describe("a new project that installs the packed package", () => {
  const project = published.folder("packed");

  test("follows the library's guide to a passing test against real Codex", async () => {
    expect(await followGuide(project, "library.md", "Test against", { manual })).toMatch(/Tests +1 passed/);
  });

  test("has its types, with no others installed", async () => {
    const wrong = 'import { startAgent } from "agent-compat";\nimport { profileFor } from "agent-compat/profiles";\n';
    const uses =
      'await startAgent({ agent: "", version: "", model: [{ say: 1 }] });\nprofileFor("", "").readScreen({ ansi: "" }).activity === "busy";\n';
    writeFileSync(join(project, "wrong.mts"), wrong + uses);
    const tsc = `'${CHECKOUT}/node_modules/.bin/tsc' --noEmit --strict --module nodenext --pretty false wrong.mts || true`;
    expect((await sh(project, tsc)).match(/^\S+(?=,\d+\): error)/gm)).toEqual(["wrong.mts(3", "wrong.mts(4"]);
  });

  test("follows the guide to up against real Claude Code", async () => {
    expect(await followGuide(project, "test-runners.md", "Drive Claude Code")).toMatch(/Tidy the README.*All done/s);
  });

  test.skipIf(!hasPytest())("follows the guide to exec, under pytest", async () => {
    expect(await followGuide(project, "test-runners.md", "Test headless")).toContain("2 passed");
  });

  test("follows the guide to a scored Python parser", async () => {
    await followGuide(project, "adapters.md", "Score a Python");
    expect(JSON.parse(readFileSync(join(project, "score/score.json"), "utf8")).totals.right).toBeGreaterThan(0);
    expect(existsSync(join(project, "baseline.json"))).toBe(true);
  });

  test.each(["arm64", "x64"])("can run the helper with which node-pty starts a program on macOS %s", (arch) => {
    const helper = join(project, `node_modules/agent-compat/dist/node-pty/prebuilds/darwin-${arch}/spawn-helper`);
    expect(statSync(helper).mode & 0o100).toBe(0o100);
  });

  test("is at most 50 MB, gives the same diff as a clone, and says how to get a fixture that it lacks", async () => {
    const installed = join(project, "node_modules/agent-compat");
    expect(statSync(published.tarball).size).toBeLessThan(50e6);
    const changes = async (root) => {
      const diff = await sh(project, `node '${root}/dist/harness/cli/main.js' diff --codex 0.162.0 --json`);
      return JSON.parse(diff).changes.flatMap(({ grade, summary }) => (grade === "breaking" ? summary : []));
    };
    expect(await changes(installed)).toEqual(await changes(CHECKOUT));
    const lacked = "codex/0.162.0/linux-x64/tmux-3.3a/hook-payloads.default-look.tar.gz";
    expect(await sh(project, `node_modules/.bin/agent-compat show ${lacked} 2>&1 || true`)).toContain(
      "record --codex 0.162.0 --scenario survey",
    );
  });

  test("records and replays", () => recordsAndReplays(project, "--codex 0.159.2"));
});

test.skipIf(!hasPytest())(
  "the first page leads from an empty folder to the table that it shows, and a badge",
  async () => {
    const project = published.folder("first");
    // `test` and `scan` find the example's breaks, and so exit with 1.
    const run = (cwd, block) => sh(cwd, block.startsWith("npx agent-compat") ? `${block.trim()} || [ $? = 1 ]` : block);
    const follow = (heading) => followGuide(project, "first-test.md", heading, { manual, run });
    const [, table] = /^```text\n(.*?)^```$/ms.exec(readFileSync(join(manual, "first-test.md"), "utf8"));
    const printed = await follow("Try it");
    expect(printed).toContain(table);
    expect(printed).toMatch(/^ +\+ .*\? for shortcuts$/m);
    await follow("Publish");
    expect(readFileSync(join(project, "codex.svg"), "utf8")).toContain("passes on 0.156.1, fails on 0.159.2");
    expect(readFileSync(join(project, "compatibility.md"), "utf8")).not.toMatch(/\/tmp\/|\/private\//);
    expect(await follow("Get a quick")).toContain("bridge.py");
  },
);

test("installed from a git URL, it builds itself, records and replays", async () => {
  const project = published.folder("cloned");
  await sh(project, `npm init -y && npm install --allow-git=root 'git+file://${published.repository}'`);
  await recordsAndReplays(project, "--claude 2.1.285");
});
