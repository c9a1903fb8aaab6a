import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadMatrix } from "../../releases/matrix/cells.js";
import { loadScenario } from "../../scenario/load.js";
import { runsOf } from "../../scenario/resolve.js";
import { cliAmongStoredFiles, python, STORED, scoreBundled, WHOLE_BASELINES } from "./stored.testkit.js";

test("format 1 fixtures verify, and replay with the verdicts that they had", async () => {
  const { run } = cliAmongStoredFiles();
  expect(await run("verify")).toMatchObject({ code: 0, stdout: expect.stringContaining("Verified 5 fixtures") });
  const { results } = JSON.parse((await run("replay --json")).stdout);
  expect(results.map(({ scenario, verdict }) => `${scenario} ${verdict}`).sort()).toEqual([
    "approval-command pass",
    "decoys pass",
    "plugin-message unsupported",
    "question-async pass",
    "watch-streaming pass",
  ]);
});

test("an adapter of protocol 1 passes with its baseline, and fails without it", async () => {
  const { start } = cliAmongStoredFiles();
  const score = ["score", "--corpus", "fixtures", "--adapter", python("adapter.py")];
  expect(await start([...score, "--baseline", "baseline.json"]).ended).toMatchObject({ code: 0 });
  expect(await start(score).ended).toMatchObject({ code: 1 });
});

test("format 2 fixtures verify and replay", async () => {
  const { run } = cliAmongStoredFiles();
  expect(await run("verify 1128eb3")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Verified 2 fixtures"),
  });
  expect(await run("replay 1128eb3")).toMatchObject({ code: 0 });
});

// `stored.corpus.test.ts` does the same for every scenario.
test.each(WHOLE_BASELINES)(
  "%s passes on today's recordings, and fails once its tool is broken",
  async (baseline, adapter) => {
    const cli = cliAmongStoredFiles();
    const score = () =>
      scoreBundled(cli, baseline, adapter, "--codex", "0.154.0", "--scenario", "send,watch-streaming,approval-command");
    expect((await score()).failed).toEqual([]);
    const source = join(cli.cwd, adapter);
    writeFileSync(source, readFileSync(source, "utf8").replace('"blocked"', '"idle"'));
    expect((await score()).failed).toEqual([expect.stringContaining("wrong answers")]);
  },
);

test("a scenario that names agents and versions in `only` still resolves for each", () => {
  const scenario = loadScenario(join(STORED, "scenario.yaml"));
  const stepCount = (agent, version) => runsOf(scenario, { agent, version }).map((run) => run.scenario.steps.length);
  expect([stepCount("codex", "0.146.0"), stepCount("codex", "0.159.2"), stepCount("claude", "2.1.285")]).toEqual([
    [37],
    [51],
    [37],
  ]);
});

test("a matrix file opens whole", () => {
  expect(loadMatrix(join(STORED, "matrix.yaml"))).toEqual([
    { versions: { codex: "0.159.2", claude: "2.1.285" }, terminals: ["tmux", "pty"], scenarios: ["core"] },
  ]);
});
