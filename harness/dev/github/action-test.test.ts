import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { serveRegistry } from "../../../recorders/install/registry.testkit.js";
import { runAction } from "./action.js";
import { testOrMerge } from "./action-test.js";
import { onRunner } from "./github.testkit.js";

/** Runs the step with a `test` that gives these verdicts, for releases 1.0.0, 1.1.0 and so on. */
function stepWith(folder, inputs, verdicts, code, unfinished = []) {
  const runs = verdicts.split(" ").map((verdict, at) => ({ agent: "a", version: `1.${at}.0`, verdict, tests: [] }));
  const ranges = [{ agent: "a", title: "Acme", releases: runs.map(({ version }) => version) }];
  return testOrMerge(inputs, folder, "shards", async () => {
    writeFileSync(join(folder, "compatibility.md"), `# ${verdicts}`);
    writeFileSync(
      join(folder, "compatibility.json"),
      JSON.stringify({ conclusion: ["So."], runs, ranges, unfinished }),
    );
    return { code, stdout: "" };
  });
}

test("the issue names the first bad release, and only a pass on the newest closes it", async () => {
  const { folder, github, summary } = await onRunner();
  const night = (...result) => stepWith(folder, { merge: "true", issue: "true" }, ...result);
  expect(await night("fail pass fail", 1)).toBe(1);
  expect(summary()).toBe("# fail pass fail\n\n");
  await night("fail pass fail fail", 1);
  await night("fail pass fail fail flaky", 0);
  await night("fail pass fail fail pass skipped", 3);
  await night("fail", 1, ["Shard 2/2 is missing."]);
  const title = "The tests fail from Acme 1.2.0 on";
  expect(github).toMatchObject({ issues: [{ title, state: "open" }], comments: [] });
  await night("fail pass fail fail pass", 0);
  expect(github.issues).toMatchObject([{ state: "closed" }]);
});

test("a shard passes though its last release fails, but not if it gave no result", async () => {
  const { folder } = await onRunner();
  const inputs = { test: "pytest", shard: "1/2" };
  expect(await testOrMerge(inputs, folder, "shards", async () => ({ code: 1, stdout: "" }))).toBe(1);
  expect(await stepWith(folder, inputs, "pass fail", 1)).toBe(0);
});

test.each([
  ["2/2", "--every --codex 1.0.0,1.3.0 --claude 2.0.0,2.1.0 --"],
  ["1/2", "--every --codex 1.0.0,1.2.0 --claude 2.0.0 --"],
  ["1/3", "--codex 1.0.0,1.1.0,1.2.0,1.3.0 --claude 2.0.0,2.1.0 --shard 1/3 --"],
])("shard %s runs its part of the two newest releases first", async (shard, first) => {
  const registry = await serveRegistry({ packages: ["@openai/codex", "@anthropic-ai/claude-code"], built: [] });
  registry.unbuilt = ["1.0.0", "1.1.0", "1.2.0", "1.3.0", "2.0.0", "2.1.0"];
  const run = vi.fn(async () => ({ code: 0, stdout: "" }));
  const inputs = { test: "x", codex: "1.0.0,1.1.0,1.2.0,1.3.0", claude: "2.0.0,2.1.0", newest: "2", shard };
  await testOrMerge(inputs, (await onRunner()).folder, "shards", run);
  expect(run.mock.calls[0].join(" ")).toContain(first);
});

test("the real command takes every input that the action passes on", async () => {
  const { folder, outputs } = await onRunner();
  const inputs = {
    codex: "1.0.0",
    test: "false",
    shard: "2/2",
    up: "true",
    every: "TRUE",
    newest: "5",
    terminal: "pty",
  };
  const model = join(import.meta.dirname, "../../../docs/examples/test/model.yaml");
  // The one release falls to the other shard, so nothing is installed.
  expect(
    await runAction({ ...inputs, "model-script": model, setup: "true", junit: "a.xml", timeout: "9" }, folder),
  ).toBe(0);
  expect(outputs().artifact).toBe("agent-compat-shard-2-of-2");
});

test.each([
  [{}, "nothing to do"],
  [{ test: "x", scan: "src" }, "One step can"],
  [{ test: "x", shard: "1/2", issue: "true" }, "a whole test"],
  [{ merge: "yes" }, 'is "yes"'],
])("%j is refused", (inputs, message) => expect(runAction(inputs, "out")).rejects.toThrow(message));
