// What the committed recordings show of the profiles and the controller, release by release and as a whole.

import satisfies from "semver/functions/satisfies.js";
import { describe, expect, test } from "vitest";
import { recordedVersions } from "../../../profiles/agents.js";
import { plainText } from "../../../profiles/screen/screen.js";
import { AGENTS } from "../../../recorders/agents.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { groupBy } from "../../../reports/wording.js";
import { subjectFor } from "../../controller/driver.js";
import { nameOf, nameRuns } from "../../live/plan.js";
import { selectScenarios } from "../../scenario/select.js";
import { hasEnded, recordStreams } from "../checks/readings.js";
import { behaviourHashOf, currentScenario } from "../identity.js";
import { committed, recorded } from "./corpus.testkit.js";
import { replayFixture } from "./replay.js";
import { withAndWithoutRestarts } from "./restarts.testkit.js";

const releases = [...groupBy(committed(), ({ agent, version }) => `${agent} ${version}`)];
const replayed = new Map();
const REWINDS = ["rewind-and-fork", "delivery-after-esc.plugin"];

/** A release's fixtures with their results. Only the results are kept, for the tests of the whole corpus. */
async function open([name, places]) {
  const fixtures = [];
  for (const place of places) fixtures.push({ ...place, ...(await readFixture(place.path)) });
  if (!replayed.has(name))
    replayed.set(
      name,
      fixtures.flatMap((fixture) => replayFixture(fixture, fixture.path)),
    );
  return { fixtures, results: replayed.get(name) };
}

/** The turns that some prefix of a stream gives as ended, and that the whole stream gives otherwise. A rewound one is gone. */
function endedTooSoon(profile, { source, records }, rewinds) {
  const reader = source === "transcript" ? profile.transcriptReader() : profile.rpcReader();
  const ends = () =>
    reader
      .all()
      .flatMap(({ turns }) => turns.filter(hasEnded).map((turn) => `${turn.id} ${turn.status} ${turn.finalText}`));
  const seen = new Set(
    records.flatMap((record) => {
      reader.push(record);
      return ends();
    }),
  );
  const last = ends();
  const kept = reader.all().flatMap(({ turns }) => turns.map(({ id }) => `${id} `));
  const isRewound = (end) => rewinds && !kept.some((id) => end.startsWith(id));
  // A fork lists the turns that it inherits before their items. They had ended, with their text, in its parent.
  const isInherited = (end, at, all) =>
    end.endsWith(" null") &&
    all.slice(0, at).some((earlier) => earlier.startsWith(end.slice(0, -4)) && last.includes(earlier));
  return [...seen].filter((end, at, all) => !last.includes(end) && !isRewound(end) && !isInherited(end, at, all));
}

function unknownKindsIn(profile, timeline) {
  const reader = profile.transcriptReader();
  for (const event of timeline) if (event.type === "transcript") reader.push(event.record);
  // Several files are read as one here, which leaves rows without a parent.
  return Object.keys(reader.read().unknownKinds).filter((kind) => kind !== "(parent missing)");
}

/** The checkpoints of a running turn that read as idle once the capture has lost its styles, its title, or both. */
function falselyIdle(profile, timeline) {
  const running = timeline.filter(({ type, fields }) => type === "truth" && fields.running?.value === true);
  return running.flatMap(({ checkpoint, frame: at }) => {
    const frame = timeline[at];
    const ansi = plainText(frame.ansi);
    return Object.entries({ styles: { ansi }, title: { title: null }, both: { ansi, title: null } })
      .filter(([, lost]) => profile.readScreen({ ...frame, ...lost }).activity === "idle")
      .map(([name]) => `${checkpoint} without ${name}`);
  });
}

describe.each(releases)("%s", (name, places) => {
  test("holds in every recorded scenario, in every terminal", async () => {
    const { fixtures, results } = await open([name, places]);
    const failed = results.filter(({ verdict }) => verdict === "fail" || verdict === "error");
    expect(failed.map(({ fixture, reason }) => `${fixture}: ${reason}`)).toEqual([]);
    for (const [run, same] of groupBy(results, ({ scenario, variant }) => `${scenario} ${variant}`)) {
      expect(new Set(same.map(({ verdict }) => verdict)).size, run).toBe(1);
    }

    const [{ agent, version }] = places;
    const current = new Map(
      nameRuns({ agent, version }, selectScenarios(["*", "survey"])).map((run) => [nameOf(run), run.scenario]),
    );
    const subject = subjectFor(agent, version);
    for (const { path, manifest, timeline } of fixtures) {
      expect(currentScenario(manifest, path), `${path} is of today's scenario`).toEqual(current.get(nameOf(manifest)));

      const { restarted, undisturbed } = withAndWithoutRestarts(subject.profile, timeline);
      expect(restarted, `${path}, restarted at every event`).toEqual(undisturbed);

      const early = recordStreams(timeline, timeline.length).flatMap((stream) =>
        endedTooSoon(subject.profile, stream, REWINDS.includes(nameOf(manifest))),
      );
      expect(early, `${path}, read on every prefix`).toEqual([]);

      expect(unknownKindsIn(subject.profile, timeline), `${path} has only known record kinds`).toEqual([]);
      if (manifest.scenario.terminal !== false) expect(falselyIdle(subject.profile, timeline), path).toEqual([]);
    }
  });
});

// The ceilings are today's rates, rounded up, with every `unknown` counted. They guard against a profile getting worse.
test.each([
  ["claude", "*", 0],
  ["codex", "<0.155.0", 0.25],
  ["codex", ">=0.155.0", 0.02],
])("%s %s: no checkpoint is misread, and the share abstained on is at most %d", async (agent, range, ceiling) => {
  for (const release of releases) if (!replayed.has(release[0])) await open(release);
  const grades = [...replayed.values()]
    .flat()
    .filter((result) => result.agent === agent && satisfies(result.version, range))
    .flatMap(({ checkpoints }) => checkpoints.map(({ grade }) => grade));
  expect(grades.filter((grade) => grade === "wrong" || grade === "unsafe")).toEqual([]);
  expect(grades.filter((grade) => grade !== "right").length / grades.length).toBeLessThanOrEqual(ceiling);
});

test("the version tables call recorded exactly the releases that have the whole catalogue", () => {
  const listed = AGENTS.flatMap(({ id }) => recordedVersions(id).map((version) => `${id} ${version}`));
  const whole = releases.filter(([, places]) => {
    const runs = places.map(({ scenario, variant }) => nameOf({ scenario: { id: scenario }, variant }));
    const wanted = nameRuns(places[0], selectScenarios([])).filter(({ scenario }) => !/^terminal-/.test(scenario.id));
    return wanted.every((run) => runs.includes(nameOf(run)));
  });
  expect(whole.map(([name]) => name).sort()).toEqual(listed.sort());
});

test("the behaviour hash changes where Claude Code stops writing turn_duration", async () => {
  const { shapes } = AGENTS.find(({ id }) => id === "claude");
  const [before, after] = await Promise.all(
    ["2.1.302", "2.1.358"].map((version) => recorded("claude", "turn-failed", version)),
  );
  const writesIt = ({ fixture }) => shapes(fixture.timeline).some((shape) => shape.includes("turn_duration"));
  expect([writesIt(before), writesIt(after)]).toEqual([true, false]);
  expect(behaviourHashOf(after.fixture)).not.toBe(behaviourHashOf(before.fixture));
});
