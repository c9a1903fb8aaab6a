// The checks of `recordings.test.ts`, on every fixture.
import { join } from "node:path";
import { expect, test } from "vitest";
import { recordedVersions } from "../../../profiles/agents.js";
import { AGENTS } from "../../../recorders/agents.js";
import { nameOf, nameRuns } from "../../live/plan.js";
import { loadMatrix } from "../../releases/matrix/cells.js";
import { selectScenarios } from "../../scenario/select.js";
import { CORPUS, committed } from "./corpus.testkit.js";
import { byRelease, testRecordings } from "./recordings.testkit.js";

testRecordings(committed(), [
  ["claude", "*", 0],
  ["codex", "<0.155.0", 0.25],
  ["codex", ">=0.155.0", 0.02],
]);

test("the version tables call recorded exactly the releases that have what the corpus's matrix asks of those", () => {
  const listed = AGENTS.flatMap(({ id }) => recordedVersions(id).map((version) => `${id} ${version}`));
  const { scenarios } = loadMatrix(join(CORPUS, "matrix.yaml")).find(({ versions }) => versions.codex === "recorded");
  const whole = byRelease(committed()).filter(([, places]) => {
    const runs = places.map(({ scenario, variant }) => nameOf({ scenario: { id: scenario }, variant }));
    return nameRuns(places[0], selectScenarios(scenarios)).every((run) => runs.includes(nameOf(run)));
  });
  expect(whole.map(([name]) => name).sort()).toEqual(listed.sort());
});
