import { join } from "node:path";
import { expect, test } from "vitest";
import { diffDocument } from "../../reports/diff/json.js";
import { selectFixtures } from "../corpus/select.js";
import { compareReleases } from "./compare.js";
import { diffReleases } from "./diff.js";
import { loadRelease } from "./release.js";

const corpus = join(import.meta.dirname, "../../fixtures");

async function changesIn(agent, range) {
  const { diff, unreadable } = await diffReleases({ agent, range, corpus });
  expect(unreadable).toEqual([]);
  expect(diff.compared).toEqual(expect.arrayContaining(["send", "status"]));
  const { changes } = diffDocument(diff);
  const rowsOf = ({ excerpts }) => excerpts.flatMap(({ rows }) => rows).join("\n");
  return { changes, rowsOf, saying: (words) => changes.find(({ summary }) => summary.includes(words)) };
}

test("Codex 0.160.0 to 0.177.3: the tabbed /status and the preempting steer", async () => {
  const { saying, rowsOf } = await changesIn("codex", "0.160.0..0.177.3");
  const status = saying("The keyboard goes to `panel (status)`, where it went to `composer`");
  expect(status?.grade).toBe("breaking");
  expect(rowsOf(status)).toMatch(/^\+ +Overview +Configuration +Session$/m);
  expect(saying("now preempts")?.grade).toBe("breaking");
});

test("Claude Code 2.1.302 to 2.1.358: the question layout, the paste wrapper and the missing turn_duration", async () => {
  const { saying, rowsOf } = await changesIn("claude", "2.1.302..2.1.358");
  expect(rowsOf(saying("With a question open"))).toMatch(/^-.*Chat about this$[\s\S]*^\+.*Type something else$/m);
  expect(saying("the wrapper `<pasted_content>`")?.grade).toBe("breaking");
  expect(saying("`system/turn_duration` is missing")).toMatchObject({
    grade: "breaking",
    scenarios: expect.arrayContaining(["approval-command", "turn-failed"]),
  });
});

test("Codex 0.159.0 to 0.159.2: a new model in the picker, and no false alarm", async () => {
  const { changes, rowsOf } = await changesIn("codex", "0.159.0..0.159.2");
  expect(changes.map(({ grade, area }) => `${grade} ${area}`)).toEqual(["notable screen", "notable screen"]);
  for (const change of changes) expect(rowsOf(change)).toMatch(/^\+ +1\. GPT-6\.1-Sol/m);
});

// The corpus holds a scenario twice for one version only where it was recorded in several terminals.
test.each([
  ["codex", "0.159.2"],
  ["claude", "2.1.285"],
])("two recordings of %s %s differ in nothing", async (agent, version) => {
  const { files } = await selectFixtures({ corpus, target: { agent, version }, scenarios: ["core"] });
  const release = await loadRelease({ agent, version, files });
  const [first, ...others] = [...new Set(release.runs.map((run) => run.terminal))].map((terminal) => ({
    ...release,
    runs: release.runs.filter((run) => run.terminal === terminal),
  }));
  expect(others.length).toBeGreaterThan(0);
  for (const other of others) expect(diffDocument(compareReleases(first, other)).changes).toEqual([]);
});

test.each([
  ["codex", "0.146.0..0.146.1", "a blinking bullet and stale cells", ["screen-tour", "new-and-resume"]],
  ["codex", "0.157.0..0.157.1", "the fields of a later backend", ["mixed-versions", "backend-replaced"]],
  ["claude", "2.1.263..2.1.266", "a plan's name and a wrapped socket", ["approval-edit", "screen-tour"]],
])("%s %s: %s are no change", async (agent, range, _, scenarios) => {
  const { changes } = diffDocument((await diffReleases({ agent, range, corpus, scenarios })).diff);
  expect(changes.filter(({ area }) => area !== "schema")).toEqual([]);
});
