// What every committed recording must show of the profiles and the controller.
import satisfies from "semver/functions/satisfies.js";
import { expect, test } from "vitest";
import { plainText } from "../../../profiles/screen/screen.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { groupBy } from "../../../reports/wording.js";
import { subjectFor } from "../../controller/driver.js";
import { nameOf, nameRuns } from "../../live/plan.js";
import { selectScenarios } from "../../scenario/select.js";
import { hasEnded, recordStreams } from "../checks/readings.js";
import { currentScenario } from "../identity.js";
import { replayFixture } from "./replay.js";
import { withAndWithoutRestarts } from "./restarts.testkit.js";

const REWINDS = ["rewind-and-fork", "delivery-after-esc.plugin"];

export const byRelease = (places) => [...groupBy(places, ({ agent, version }) => `${agent} ${version}`)];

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

/** Checks some fixtures of one release, and gives their results. */
async function checkRecordings(places) {
  const [{ agent, version }] = places;
  const current = new Map(
    nameRuns({ agent, version }, selectScenarios(["*", "survey"])).map((run) => [nameOf(run), run.scenario]),
  );
  const { profile } = subjectFor(agent, version);
  const results = [];
  for (const { path } of places) {
    const fixture = await readFixture(path);
    const { manifest, timeline } = fixture;
    results.push(...replayFixture(fixture, path));
    expect(currentScenario(manifest, path), `${path} is of today's scenario`).toEqual(current.get(nameOf(manifest)));

    // With no command the controller has no state to lose.
    if (timeline.some(({ type }) => type === "command")) {
      const { restarted, undisturbed } = withAndWithoutRestarts(profile, timeline);
      expect(restarted, `${path}, restarted at every event`).toEqual(undisturbed);
    }

    const early = recordStreams(timeline, timeline.length).flatMap((stream) =>
      endedTooSoon(profile, stream, REWINDS.includes(nameOf(manifest))),
    );
    expect(early, `${path}, read on every prefix`).toEqual([]);

    expect(unknownKindsIn(profile, timeline), `${path} has only known record kinds`).toEqual([]);
    if (manifest.scenario.terminal !== false) expect(falselyIdle(profile, timeline), path).toEqual([]);
  }

  const failed = results.filter(({ verdict }) => verdict === "fail" || verdict === "error");
  expect(failed.map(({ fixture, reason }) => `${fixture}: ${reason}`)).toEqual([]);
  for (const [run, same] of groupBy(results, ({ scenario, variant }) => `${scenario} ${variant}`)) {
    expect(new Set(same.map(({ verdict }) => verdict)).size, `${run}, in every terminal`).toBe(1);
  }
  return results;
}

/**
 * Defines the tests of these fixtures. Each ceiling is an agent, a range of releases and the share of their checkpoints
 * that may be abstained on. The shares are today's, rounded up, and guard against a profile getting worse.
 */
export function testRecordings(fixtures, ceilings) {
  const releases = byRelease(fixtures);
  const checked = new Map();
  /** A release is checked once, whichever test asks first. */
  function gradesOf(name, places) {
    const grades = (results) => results.flatMap(({ checkpoints }) => checkpoints.map(({ grade }) => grade));
    if (!checked.has(name)) checked.set(name, checkRecordings(places).then(grades));
    return checked.get(name);
  }

  test.each(releases)("%s holds in each recording, and misreads no checkpoint", async (name, places) => {
    const grades = await gradesOf(name, places);
    expect(grades.filter((grade) => grade === "wrong" || grade === "unsafe")).toEqual([]);
  });

  test.each(ceilings)("%s %s: the share of checkpoints abstained on is at most %d", async (agent, range, ceiling) => {
    const grades = [];
    for (const [name, places] of releases) {
      if (places[0].agent === agent && satisfies(places[0].version, range))
        grades.push(...(await gradesOf(name, places)));
    }
    expect(grades.filter((grade) => grade !== "right").length / grades.length).toBeLessThanOrEqual(ceiling);
  });
}
