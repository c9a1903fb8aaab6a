import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { parse as parseYaml } from "yaml";
import { CLASSIFIERS } from "../../../profiles/agents.js";
import type { RecordFormat } from "../../../profiles/record-kind.js";
import { CompatError } from "../../../recorders/error.js";
import { packTar } from "../../../recorders/fixture/archive.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { sealFixture } from "../../../recorders/fixture/write.js";
import { childrenOf, recordsOn } from "../../../recorders/timeline/children.js";
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { problemsIn } from "../../../recorders/validate.js";
import { renderDiffMarkdown } from "../../../reports/diff/markdown.js";
import { renderDiffText } from "../../../reports/diff/text.js";
import { WHOLE } from "../../../reports/diff/wording.js";
import { exportFiles } from "../../../reports/export.js";
import { renderJunit } from "../../../reports/junit.js";
import { renderMarkdown, renderStepSummary } from "../../../reports/markdown.js";
import { NO_PAINT, printable, printableJson } from "../../../reports/printable.js";
import { renderSummary } from "../../../reports/summary.js";
import { renderTimeline } from "../../../reports/timeline.js";
import { subjectFor } from "../../controller/driver.js";
import { type InputKind, parserFor } from "../../corpus/parse/parse.js";
import { serveFixture } from "../../integrate/serve/serve.js";
import { assembleReport } from "../../judge/assemble.js";
import { eventsOf } from "../../judge/checks/evidence.js";
import { recordStreams } from "../../judge/checks/readings.js";
import { takeCensus } from "../../releases/census/census.js";
import { compareReleases } from "../../releases/diff/pair.js";
import { loadRelease } from "../../releases/facts/release.js";
import { runFacts } from "../../releases/facts/run-facts.js";
import { loadScenario } from "../../scenario/load.js";
import { fillIn, runsOf } from "../../scenario/resolve.js";
import { changedValue, mutatedBytes, mutatedFrame, mutatedText, mutatedValue, type Random } from "./mutations.js";

function requirePrintable(...outputs: string[]): void {
  for (const output of outputs.map(printableJson)) {
    if (printable(output) !== output) throw new Error("A control character reached the output.");
  }
}

/** What `show`, `export`, `serve`, `census`, `replay`, `report` and `diff` do with a fixture. `original` is what it was made from. */
async function runEveryReader(path: string, original: { path: string }): Promise<void> {
  const fixture = await readFixture(path);
  requirePrintable(renderTimeline(fixture, { all: true }));
  if (Object.keys(exportFiles(fixture)).some((name) => !/^(?:\w+\/)?[\w-]+\.\w+$/.test(name))) {
    throw new Error("An exported file has a name that is not plain.");
  }
  try {
    await (await serveFixture(fixture)).close();
  } catch (error) {
    if (!(error instanceof CompatError)) throw error;
  }

  // A census knows a fixture by its name.
  const named = `${path}.tar.gz`;
  copyFileSync(path, named);
  await takeCensus([named]).finally(() => rmSync(named));

  const { id: agent, version } = fixture.manifest.agent;
  const after = await loadRelease({ agent, version, files: [path] });
  if (after.unreadable[0]) throw new CompatError("check", after.unreadable[0].reason);
  const results = after.runs.flatMap((run) => run.results);
  const report = assembleReport({ results, notCovered: [], corpus: null, unreadable: [] });
  requirePrintable(renderSummary(report), renderMarkdown(report), renderStepSummary(report), renderJunit(report));
  const before = await loadRelease({ agent, version, files: [original.path] });
  const diff = compareReleases(before, after);
  requirePrintable(renderDiffText(diff, NO_PAINT, WHOLE), renderDiffMarkdown(diff, WHOLE));
}

const SCENARIOS = join(import.meta.dirname, "../../../../scenarios");

export interface Sample extends Fixture {
  path: string;
}

/** An input, and what our code does with it once it is in the file `path`. */
export interface Trial {
  bytes: Buffer;
  run(path: string): Promise<unknown>;
}

interface Target {
  /** A case that takes more processor time is a finding. */
  limitMs: number;
  /** Null if the sample has nothing of this kind. */
  prepare(sample: Sample, random: Random): Promise<Trial | null> | Trial | null;
}

async function parsed({ manifest: { agent } }: Sample, kind: InputKind, bytes: Buffer): Promise<void> {
  const { profile } = subjectFor(agent.id, agent.version);
  const { reading } = await parserFor(kind, profile)({ name: kind, bytes: [bytes] });
  const line = JSON.stringify({ file: kind, profile: { id: profile.id, match: profile.match }, ...reading });
  const [problem] = problemsIn(kind === "screen" ? "parsed-screen" : "parsed-conversation", JSON.parse(line));
  if (problem) throw new Error(`The reading breaks its schema: ${problem.path.join(".")} ${problem.message}`);
}

function screen(sample: Sample, random: Random): Trial | null {
  const frames = eventsOf(sample.timeline, "frame");
  if (frames.length === 0) return null;
  const frame = random.pick(frames);
  const ansi = mutatedFrame(frame.ansi, random);
  const bytes = Buffer.from(ansi);
  async function run() {
    await parsed(sample, "screen", bytes);
    // Within a fixture it has a size and a cursor too, and `diff` masks it.
    const { agent } = sample.manifest;
    subjectFor(agent.id, agent.version).profile.readScreen({ ...frame, ansi });
    runFacts({ ...sample, timeline: [{ ...frame, ansi }] }, "sample.tar.gz");
  }
  return { bytes, run };
}

function streamsOf({ timeline }: Sample, kind: RecordFormat): { records: unknown[] }[] {
  if (kind === "stream") return childrenOf(timeline).map((child) => ({ records: recordsOn(child, "stdout") }));
  return recordStreams(timeline, timeline.length).filter(({ source }) => source.startsWith(kind));
}

const records = (kind: RecordFormat) => (sample: Sample, random: Random) => {
  const streams = streamsOf(sample, kind);
  if (streams.length === 0) return null;
  const changed = [mutatedValue(mutatedValue(random.pick(streams).records, random), random)].flat();
  const text = changed.map((record) => `${JSON.stringify(record)}\n`).join("");
  const bytes = Buffer.from(random.below(4) === 0 ? mutatedText(text, random) : text);
  async function run() {
    await parsed(sample, kind, bytes);
    for (const classify of Object.values(CLASSIFIERS)) for (const record of changed) classify(record);
  }
  return { bytes, run };
};

/** Damage to the gzip or the tar layer. */
function archive({ path }: Sample, random: Random): Trial {
  const file = readFileSync(path);
  const inner = random.below(4) > 0;
  const bytes = inner ? gzipSync(mutatedBytes(gunzipSync(file), random), { level: 1 }) : mutatedBytes(file, random);
  return { bytes, run: readFixture };
}

/** Changed content with valid hashes, which anyone can make. */
async function fixture(sample: Sample, random: Random): Promise<Trial> {
  let { manifest, timeline } = sample;
  if (random.below(3) === 0) {
    const part = random.pick(["scenario", "scenario", "variables", "agent", "terminal"] as const);
    manifest = { ...manifest, [part]: changedValue(manifest[part], random) };
  } else {
    const type = random.pick([...new Set(timeline.map((event) => event.type))]);
    const at = random.pick(timeline.flatMap((event, index) => (event.type === type ? index : [])));
    // An event that breaks its schema gets no further than the archive's reader.
    const tries = Array.from({ length: 4 }, () => changedValue(timeline[at], random));
    const event = tries.find((each) => problemsIn("timeline-event", JSON.parse(JSON.stringify(each))).length === 0);
    timeline = timeline.with(at, (event ?? tries[0]) as TimelineEvent);
  }
  const packed = await packTar([
    ["manifest.json", `${JSON.stringify(sealFixture(manifest, timeline).manifest, null, 2)}\n`],
    ["timeline.jsonl", timeline.map((event) => `${JSON.stringify(event)}\n`).join("")],
  ]);
  return { bytes: gzipSync(packed, { level: 1 }), run: (path) => runEveryReader(path, sample) };
}

function scenario({ manifest: { agent, variables } }: Sample, random: Random): Trial {
  const names = readdirSync(SCENARIOS, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".yaml"));
  const text = readFileSync(join(SCENARIOS, random.pick(names.sort())), "utf8");
  const asValue = () => JSON.stringify(changedValue(parseYaml(text, { merge: true }), random));
  return {
    bytes: Buffer.from(random.below(2) === 0 ? mutatedText(text, random) : asValue()),
    run: async (path) =>
      runsOf(loadScenario(path), { agent: agent.id, version: agent.version }).map((run) =>
        fillIn(run.scenario, variables),
      ),
  };
}

export const TARGETS = {
  screen: { limitMs: 1000, prepare: screen },
  transcript: { limitMs: 1000, prepare: records("transcript") },
  stream: { limitMs: 1000, prepare: records("stream") },
  rpc: { limitMs: 1000, prepare: records("rpc") },
  archive: { limitMs: 1000, prepare: archive },
  fixture: { limitMs: 8000, prepare: fixture },
  scenario: { limitMs: 2000, prepare: scenario },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;
