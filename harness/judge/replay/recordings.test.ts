// Most fixtures repeat their neighbours, so this checks a sample. `recordings.corpus.test.ts` checks them all.
import compare from "semver/functions/compare.js";
import { expect, test } from "vitest";
import { AGENTS } from "../../../recorders/agents.js";
import { groupBy } from "../../../reports/wording.js";
import { subjectFor } from "../../controller/driver.js";
import { behaviourHashOf } from "../identity.js";
import { committed, recorded } from "./corpus.testkit.js";
import { testRecordings } from "./recordings.testkit.js";

/** Between them these show most screens, a question, an approval, and each way in which a turn ends. */
const ON_EVERY_PROFILE = [
  "screen-tour.default-91x29",
  "question-async",
  "question-shapes",
  "approval-command",
  "turn-failed",
];

/**
 * A fixture differs in a way that matters if it has other steps, the oldest or newest layout and records, another
 * terminal, or is at an end of a row of the version table, which switches the readers' traits.
 */
function sample() {
  const all = committed().sort((a, b) => compare(a.version, b.version));
  const runOf = ({ scenario, variant }) => [scenario, variant].filter(Boolean).join(".");
  const groups = (places, keyOf) => [...groupBy(places, (place) => `${place.agent} ${keyOf(place)}`).values()];
  const ends = (places) => [places[0], places.at(-1)];
  const isUsual = ({ terminal, terminalVersion }) => terminal === "headless" || terminalVersion === "3.3a";
  const usual = all.filter(isUsual);
  const telling = usual.filter((place) => ON_EVERY_PROFILE.includes(runOf(place).replace(/\.default-look$/, "")));
  const profileOf = ({ agent, version }) => subjectFor(agent, version).profile.id;
  return new Set([
    ...groups(usual, runOf).flatMap(ends),
    ...groups(telling, (place) => `${profileOf(place)} ${runOf(place)}`).flatMap(ends),
    ...groups(
      all.filter((place) => !isUsual(place)),
      ({ terminal, scenario }) => `${terminal} ${scenario}`,
    ).map((places) => places.at(-1)),
  ]);
}

testRecordings(
  [...sample()],
  [
    ["claude", "*", 0],
    ["codex", "<0.155.0", 0.27],
    ["codex", ">=0.155.0", 0.02],
  ],
);

test("the behaviour hash changes where Claude Code stops writing turn_duration", async () => {
  const { shapes } = AGENTS.find(({ id }) => id === "claude");
  const [before, after] = await Promise.all(
    ["2.1.302", "2.1.358"].map((version) => recorded("claude", "turn-failed", version)),
  );
  const writesIt = ({ fixture }) => shapes(fixture.timeline).some((shape) => shape.includes("turn_duration"));
  expect([writesIt(before), writesIt(after)]).toEqual([true, false]);
  expect(behaviourHashOf(after.fixture)).not.toBe(behaviourHashOf(before.fixture));
});
