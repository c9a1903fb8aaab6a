import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findFixtures, readVersionFile, storeFixture, storeVersionFile } from "../../../recorders/fixture/corpus.js";
import { sealFixture } from "../../../recorders/fixture/write.js";
import { currentPlatform } from "../../../recorders/install/platform.js";
import { serveRegistry } from "../../../recorders/install/registry.testkit.js";
import { sandboxedCli, writeArchive } from "../../cli/cli.testkit.js";
import { recorded } from "../../judge/replay/corpus.testkit.js";
import { cellsOf, isRecorded, loadMatrix, pathOf } from "./cells.js";
import { deprecatedIn, noteDeprecations } from "./deprecated.js";
import { runMatrix } from "./matrix.js";
import { mergeShards } from "./merge.js";
import { noteUnavailable, unavailableIn } from "./unavailable.js";

function folder() {
  const path = mkdtempSync(join(tmpdir(), "agent-compat-matrix-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

/** A corpus with one fixture, and the cell that it stands for. */
async function corpusWith(changes) {
  const { manifest, timeline } = (await recorded("claude", "send")).fixture;
  const fixture = sealFixture({ ...manifest, platform: currentPlatform(), ...changes(manifest) }, timeline);
  const { agent, terminal, scenario, variant } = fixture.manifest;
  const corpus = folder();
  await storeFixture(corpus, fixture);
  return { corpus, cell: { agent: agent.id, version: agent.version, terminal, scenario, variant } };
}

test("a forced recording that cannot be made is a gap, whatever the corpus holds", async () => {
  const { corpus, cell } = await corpusWith(({ agent }) => ({ agent: { ...agent, version: "no-release" } }));
  const outcome = await runMatrix([cell], { corpus, out: folder(), force: true, recording: true });
  expect(outcome).toMatchObject({ results: [], recorded: 0, gaps: [{ runs: ["send"], kind: "usage" }] });
});

test("a scenario that redaction changed still counts as recorded, and another does not", async () => {
  const { corpus, cell } = await corpusWith(({ scenario }) => ({ scenario: { ...scenario, setup: "TOKEN=REDACTED" } }));
  const setup = (text) => ({ ...cell, scenario: { ...cell.scenario, setup: text } });
  expect(await isRecorded(corpus, setup("TOKEN=made-up-value"))).toBe(true);
  expect(await isRecorded(corpus, setup("Something else"))).toBe(false);
});

test("two blocks may share a scenario, but not give one id to two", async () => {
  const file = join(folder(), "mine.yaml");
  writeFileSync(file, "id: send\nabout: Another.\nsteps: [{ send: Hello }]\n");
  const block = (scenario) => ({ versions: { claude: "2.1.285" }, terminals: ["pty"], scenarios: [scenario] });
  expect(await cellsOf([block(file), block(file)])).toHaveLength(1);
  await expect(cellsOf([block("send"), block(file)])).rejects.toThrow('Two different scenarios have the id "send".');
});

test("a single archive can be merged", async () => {
  const corpus = folder();
  await mergeShards([(await recorded("claude", "send")).path], corpus);
  expect(findFixtures([corpus])).toEqual([join(corpus, "claude/2.1.285/linux-x64/tmux-3.3a/send.tar.gz")]);
});

const SCHEMA = ["codex", "1.0.0", "app.schema.json"];

async function shardWith(scenario, schema) {
  const shard = folder();
  await writeArchive(shard, "1.0.0", scenario);
  return { shard, ...(await storeVersionFile(shard, ...SCHEMA, schema)) };
}

test("of two shards' schemas the first is kept, and a difference is told", async () => {
  const [corpus, warnings] = [folder(), []];
  const shards = [await shardWith("a", "{}"), await shardWith("b", "[]")].map(({ shard }) => shard);
  await mergeShards(shards, corpus, (text) => warnings.push(text));
  expect(await readVersionFile(corpus, ...SCHEMA)).toBe("{}");
  expect(warnings).toEqual([expect.stringContaining(shards[1])]);
});

test.each(["not gzip", "not JSON"])("a schema that is %s fails verify, and stops a merge", async (fault) => {
  const { shard, path } = await shardWith("a", '{"cut');
  if (fault === "not gzip") writeFileSync(path, "two writers");
  const stdout = expect.stringMatching(/app.schema.json.gz.*1 of 1 fixture and 1 schema file failed/s);
  expect(await sandboxedCli().run(`verify ${shard}`)).toMatchObject({ code: 1, stdout });
  const corpus = folder();
  await expect(mergeShards([shard], corpus)).rejects.toMatchObject({ kind: "check" });
  expect(findFixtures([corpus])).toEqual([]);
});

test("a merge keeps each platform's note of a missing binary, which lapses once the release is recorded", async () => {
  const [corpus, ...shards] = [folder(), folder(), folder()];
  await noteUnavailable(shards[0], "codex", "1.0.0", "None for b.");
  await noteUnavailable(shards[1], "codex", "1.0.0", "None for a.");
  await mergeShards(shards, corpus);
  expect(unavailableIn(corpus)).toMatchObject([{ version: "1.0.0", reason: "None for a. None for b." }]);
  await writeArchive(corpus, "1.0.0", "a");
  expect(unavailableIn(corpus)).toEqual([]);
});

test("a deprecation is noted, outlasts a registry that fails, and goes when the vendor takes it back", async () => {
  const registry = await serveRegistry({ packages: ["@openai/codex"] });
  const corpus = folder();
  mkdirSync(join(corpus, "codex/1.0.0"), { recursive: true });
  async function noted(state) {
    Object.assign(registry, state);
    await noteDeprecations(corpus, [{ agent: "codex", version: "1.0.0" }]);
    return deprecatedIn(corpus).map(({ message }) => message);
  }
  expect(await noted({ deprecated: { "1.0.0": "Loses data." } })).toEqual(["Loses data."]);
  expect(await noted({ failing: ["@openai/codex"] })).toEqual(["Loses data."]);
  expect(await noted({ failing: [], deprecated: {} })).toEqual([]);
});

test("a scenario with no terminal is one cell, whatever the terminals and sizes", async () => {
  const block = { versions: { codex: "0.159.2" }, terminals: ["tmux", "pty"], sizes: ["80x24", "91x29"] };
  const cells = await cellsOf([{ ...block, scenarios: ["cli-surface"] }]);
  expect(cells.map((cell) => pathOf("corpus", cell))).toEqual([
    `corpus/codex/0.159.2/${currentPlatform()}/headless/cli-surface.tar.gz`,
  ]);
});

test.each([
  ["versions:\n  codex: 0.159\n", "line 2: versions.codex must be string or array"],
  ["versions: { codex: latest }\nscenarios: core\n", "line 2: scenarios must be array"],
  ["", "line 1: the matrix must be object or array"],
])("the matrix file %j is refused for its one mistake, and no other", (text, cause) => {
  const file = join(folder(), "matrix.yaml");
  writeFileSync(file, text);
  expect(() => loadMatrix(file)).toThrow(expect.objectContaining({ cause }));
});
