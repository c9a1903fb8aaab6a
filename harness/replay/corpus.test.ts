// What the committed recordings show of the profiles and the controller, release by release and as a whole.
import { describe, expect, test } from "vitest";
import { recordedVersions } from "../../profiles/agents.js";
import { AGENTS } from "../../recorders/agents.js";
import { behaviourHash } from "../../recorders/fixture/behaviour.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { gradeCounts, groupBy } from "../../reports/wording.js";
import { hasEnded, recordStreams } from "../checks/readings.js";
import { subjectFor } from "../controller/driver.js";
import { nameOf, nameRuns } from "../record/plan.js";
import { catalogue } from "../scenario/catalogue.js";
import { committed, recorded } from "./corpus.testkit.js";
import { replayFixture } from "./replay.js";
import { withAndWithoutRestarts } from "./restarts.testkit.js";

const releases = [...groupBy(committed(), ({ agent, version }) => `${agent} ${version}`)];
const replayed = new Map();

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

/** The turns that some prefix of a stream gives as ended, and that the whole stream gives otherwise. */
function endedTooSoon(profile, { source, records }) {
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
  return [...seen].filter((end) => !last.includes(end));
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
    const current = new Map(nameRuns({ agent, version }, catalogue()).map((run) => [nameOf(run), run.scenario]));
    const subject = subjectFor(agent, version);
    const { shapes } = AGENTS.find(({ id }) => id === agent);
    for (const { path, manifest, timeline } of fixtures) {
      expect(manifest.scenario, `${path} is of today's scenario`).toEqual(current.get(nameOf(manifest)));
      const hash = behaviourHash({ ...manifest, timeline, shapes: shapes(timeline) });
      expect(hash, `${path} has the behaviour hash of its timeline`).toBe(manifest.behaviourHash);

      const { restarted, undisturbed } = withAndWithoutRestarts(subject.profile, timeline);
      expect(restarted, `${path}, restarted at every event`).toEqual(undisturbed);

      const early = recordStreams(timeline, timeline.length).flatMap((stream) => endedTooSoon(subject.profile, stream));
      expect(early, `${path}, read on every prefix`).toEqual([]);
    }
  });
});

test("no checkpoint is misread, and at most 2% are abstained on", async () => {
  for (const release of releases) if (!replayed.has(release[0])) await open(release);
  const { right, abstained, wrong, unsafe } = gradeCounts([...replayed.values()].flat());
  expect({ wrong, unsafe }).toEqual({ wrong: 0, unsafe: 0 });
  expect(abstained / (right + abstained)).toBeLessThanOrEqual(0.02);
});

test("the version tables call recorded exactly the releases that are", () => {
  const listed = AGENTS.flatMap(({ id }) => recordedVersions(id).map((version) => `${id} ${version}`));
  expect(releases.map(([name]) => name).sort()).toEqual(listed.sort());
});

test("the behaviour hash changes where Claude Code stops writing turn_duration", async () => {
  const { shapes } = AGENTS.find(({ id }) => id === "claude");
  const [before, after] = await Promise.all(
    ["2.1.302", "2.1.358"].map((version) => recorded("claude", "turn-failed", version)),
  );
  const writesIt = ({ fixture }) => shapes(fixture.timeline).some((shape) => shape.includes("turn_duration"));
  expect([writesIt(before), writesIt(after)]).toEqual([true, false]);
  expect(after.fixture.manifest.behaviourHash).not.toBe(before.fixture.manifest.behaviourHash);
});
