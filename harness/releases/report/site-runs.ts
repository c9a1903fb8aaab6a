// The site's data on each run, and on where each release's runs show their facts.
import { plainText } from "../../../profiles/screen/screen.js";
import { agentRecorder } from "../../../recorders/agents.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import type { Documents } from "../../../reports/formats.js";
import { type RunData, runKey, type SightingsData, sightingsKey } from "../../../reports/site/data.js";
import { dataFile } from "../../../reports/site/files.js";
import { subjectFor } from "../../controller/driver.js";
import { evened, maskFor } from "../facts/masks.js";
import type { Visitor } from "../facts/release.js";
import { nameInCorpus } from "../facts/run-facts.js";
import type { DrawnRun } from "../facts/terminals.js";

/** Gives a frame's masked rows, less the empty ones. Most rows recur from frame to frame, and are masked once. */
function frameMask(fixture: Fixture): (ansi: string) => Record<number, string> {
  const { maskRows } = agentRecorder(fixture.manifest.agent.id);
  const mask = maskFor(fixture);
  const known = new Map<string, string>();
  return (ansi) => {
    const drawn = plainText(ansi).split("\n");
    const rows = maskRows(drawn.map((row) => row.trimEnd())).flatMap((row, y) => {
      const text = known.get(row) ?? evened(mask(row));
      known.set(row, text);
      return text.trim() === "" ? [] : [[y, text]];
    });
    return Object.fromEntries(rows);
  };
}

function runData(fixture: Fixture, { results }: DrawnRun): RunData {
  const { manifest, timeline } = fixture;
  const { profile } = subjectFor(manifest.agent.id, manifest.agent.version);
  const frames = timeline.flatMap((event, at) => (event.type === "frame" ? { event, at } : []));
  const masked = frameMask(fixture);
  return {
    results: results.map((result) => ({ ...result, fixture: result.fixture && nameInCorpus(result.fixture) })),
    timeline,
    readings: Object.fromEntries(frames.map(({ event, at }) => [at, profile.readScreen(event)])),
    masked: Object.fromEntries(frames.map(({ event, at }) => [at, masked(event.ansi)])),
  };
}

/** Collects the runs of one release, and writes them together when the next release begins or at `finish`. */
export function runWriter(write: (files: Documents) => Promise<void>): { visit: Visitor; finish(): Promise<void> } {
  let open: { key: string; files: Documents; sightings: SightingsData } | undefined;

  async function finish(): Promise<void> {
    if (open) await write({ ...open.files, ...dataFile(open.key, open.sightings) });
    open = undefined;
  }
  async function visit(fixture: Fixture, run: DrawnRun): Promise<void> {
    const key = sightingsKey(run.own);
    if (open?.key !== key) await finish();
    open ??= { key, files: {}, sightings: { runs: [], facts: {} } };
    Object.assign(open.files, dataFile(runKey(run.own), runData(fixture, run)));
    const { runs, facts } = open.sightings;
    const place = runs.push(runKey(run.own)) - 1;
    for (const [id, { at }] of run.facts.facts) {
      facts[id] ??= {};
      if (at !== undefined) facts[id][place] = at;
    }
  }
  return { visit, finish };
}
