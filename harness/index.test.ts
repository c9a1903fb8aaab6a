import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as profiles from "../profiles/index.js";
import * as library from "./index.js";
import { CHECKOUT } from "./integrate/library/package.testkit.js";
import { CORPUS } from "./integrate/serve/clients.testkit.js";

const read = (path) => readFileSync(join(CHECKOUT, path), "utf8");

function declared(file) {
  const text = read(file);
  const listed = [...text.matchAll(/^export (?:type )?\{(.*?)\}/gms)].flatMap(([, names]) =>
    names.split(",").filter((name) => name.trim()),
  );
  const own = [...text.matchAll(/^export (?:declare \w+|type|interface) (\w+)/gm)].map(([, name]) => name);
  return [...listed, ...own].map((name) => name.replace("type ", "").trim()).sort();
}

describe("what is public", () => {
  test("the entry points", () => {
    expect(Object.keys(JSON.parse(read("package.json")).exports)).toEqual([
      ".",
      "./profiles",
      "./data",
      "./data/*.json",
      "./package.json",
    ]);
  });

  test.each([
    [
      "harness/index",
      library,
      "CompatError loadFixture loadFixtures mergeTests serveFixture startAgent startAgents startHeadless testReleases",
      "Agent AgentOptions Checkpoint Condition Fixture FixtureFilter Headless HeadlessOptions ModelRequest Input Key LoadedFixture ModelStep Screen ServeOptions Served TestOptions TestReport TimelineEvent WorkspaceOptions",
    ],
    [
      "profiles/index",
      profiles,
      "plainText profileFor recordedVersions",
      "Capture Conversation ConversationReader Profile ScreenReading Turn",
    ],
  ])("the values and types of %s", (file, module, values, types) => {
    expect(Object.keys(module).sort()).toEqual(values.split(" "));
    expect(declared(`dist/${file}.d.ts`)).toEqual(`${values} ${types}`.split(" ").sort());
  });

  test("the members of a profile", () => {
    expect(Object.keys(profiles.profileFor("codex", "v0.159.2")).join(" ")).toBe(
      "agent version id match readScreen transcriptReader streamReader rpcReader normalise",
    );
  });

  test("agent-compat/profiles works where native code cannot be loaded", () => {
    const withoutAddons = (code) =>
      execFileSync(process.execPath, ["--no-addons", "--input-type=module", "-e", code], {
        cwd: CHECKOUT,
        encoding: "utf8",
        stdio: "pipe",
      });
    const use =
      'import { profileFor } from "agent-compat/profiles"; console.log(profileFor("claude", "2.1.285").match)';
    expect(withoutAddons(use)).toBe("recorded\n");
    expect(() => withoutAddons('import "node-pty"')).toThrow(/addon/i);
  });

  test.each([
    ["library.md", "codex.test.ts"],
    ["test-runners.md", "headless/model.yaml"],
    ["test-runners.md", "headless/test_agent.py"],
  ])("%s shows %s as it is shipped", (page, example) => {
    expect(read(`docs/${page}`)).toContain(read(`docs/examples/${example}`));
  });
});

test.each([
  ["constructor", "1.0.0", "Name codex or claude"],
  ["codex", "0.159", "is not a version"],
])("there is no profile for %s %s", (agent, version, message) => {
  expect(() => profiles.profileFor(agent, version)).toThrow(message);
});

describe("loadFixtures", () => {
  test("filters, and pairs each checkpoint's truth with its frame", async () => {
    const filter = { corpus: CORPUS, agent: "claude", version: "2.1.285", terminal: "pty", scenario: "approval-comm*" };
    const [fixture, ...others] = await library.loadFixtures(filter);
    expect(others).toEqual([]);
    const [{ id, frame, truth }] = fixture.checkpoints;
    expect([id, truth.surface.value]).toEqual(["approval", "approval"]);
    expect(frame.text).toContain("touch approved.txt");
    expect(profiles.profileFor("claude", "2.1.285").readScreen(frame).surface).toBe("approval");
  });

  test.each([
    [{ version: "<0.0.1" }, "No fixture in"],
    [{ version: "newest" }, "neither a version nor a range"],
    [{ agnet: "codex" }, 'Did you mean "agent"?'],
  ])("%j is an error", async (filter, message) => {
    await expect(library.loadFixtures({ corpus: CORPUS, ...filter })).rejects.toThrow(message);
  });
});

test.each([
  [{ agent: "kodex" }, 'Unknown agent "kodex"'],
  [{ version: undefined }, "name no version"],
  [{ modle: [] }, 'Did you mean "model"?'],
  [{ model: [{ say: "a", hold: "b" }] }, "model.0 must have exactly one action"],
  [{ args: "--yolo" }, "options: args must be array"],
  [{ files: { "../a": "" } }, "inside the workspace"],
  [{ size: "big" }, "size must"],
  [{ timeoutMs: 0 }, "positive number"],
  [{ agent: "claude", backend: "1.0.0" }, "has no backend"],
])("startAgent refuses %j before it installs anything", async (options, message) => {
  const started = library.startAgent({ agent: "codex", version: "0.0.0", terminal: "pty", ...options });
  await expect(started).rejects.toMatchObject({ kind: "usage", message: expect.stringContaining(message) });
});
