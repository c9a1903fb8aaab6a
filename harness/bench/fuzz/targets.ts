import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { parse as parseYaml } from "yaml";
import { CLASSIFIERS } from "../../../profiles/agents.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { packTar } from "../../../recorders/fixture/tar.js";
import { sealFixture } from "../../../recorders/fixture/write.js";
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { problemsIn } from "../../../recorders/validate.js";
import { eventsOf } from "../../checks/evidence.js";
import { recordStreams } from "../../checks/readings.js";
import { subjectFor } from "../../controller/driver.js";
import { maskFor } from "../../diff/masks.js";
import { screensOf } from "../../diff/screens.js";
import { type InputKind, parserFor } from "../../parse/parse.js";
import { loadScenario } from "../../scenario/load.js";
import { fillIn, runsOf } from "../../scenario/resolve.js";
import type { Dice } from "./dice.js";
import { changedValue, mutatedBytes, mutatedFrame, mutatedText, mutatedValue } from "./mutations.js";
import { useEveryWay } from "./uses.js";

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
  prepare(sample: Sample, dice: Dice): Promise<Trial | null> | Trial | null;
}

async function parsed({ manifest: { agent } }: Sample, kind: InputKind, bytes: Buffer): Promise<void> {
  const { profile } = subjectFor(agent.id, agent.version);
  const { reading } = await parserFor(kind, profile)({ name: kind, bytes: [bytes] });
  const line = JSON.stringify({ file: kind, profile: { id: profile.id, match: profile.match }, ...reading });
  const [problem] = problemsIn(kind === "screen" ? "parsed-screen" : "parsed-conversation", JSON.parse(line));
  if (problem) throw new Error(`The reading breaks its schema: ${problem.path.join(".")} ${problem.message}`);
}

function screen(sample: Sample, dice: Dice): Trial | null {
  const frames = eventsOf(sample.timeline, "frame");
  if (frames.length === 0) return null;
  const frame = dice.pick(frames);
  const ansi = mutatedFrame(frame.ansi, dice);
  const bytes = Buffer.from(ansi);
  async function run() {
    await parsed(sample, "screen", bytes);
    // Within a fixture it has a size and a cursor too, and `diff` masks it.
    const { agent } = sample.manifest;
    subjectFor(agent.id, agent.version).profile.readScreen({ ...frame, ansi });
    screensOf({ ...sample, timeline: [{ ...frame, ansi }] }, maskFor(sample));
  }
  return { bytes, run };
}

const records = (kind: "transcript" | "rpc") => (sample: Sample, dice: Dice) => {
  const streams = recordStreams(sample.timeline, sample.timeline.length).filter(({ source }) =>
    source.startsWith(kind),
  );
  if (streams.length === 0) return null;
  const changed = [mutatedValue(mutatedValue(dice.pick(streams).records, dice), dice)].flat();
  const text = changed.map((record) => `${JSON.stringify(record)}\n`).join("");
  const bytes = Buffer.from(dice.below(4) === 0 ? mutatedText(text, dice) : text);
  async function run() {
    await parsed(sample, kind, bytes);
    for (const classify of Object.values(CLASSIFIERS)) for (const record of changed) classify(record);
  }
  return { bytes, run };
};

/** Damage to the gzip or the tar layer. */
function archive({ path }: Sample, dice: Dice): Trial {
  const file = readFileSync(path);
  const inner = dice.below(4) > 0;
  const bytes = inner ? gzipSync(mutatedBytes(gunzipSync(file), dice), { level: 1 }) : mutatedBytes(file, dice);
  return { bytes, run: readFixture };
}

/** Changed content under sound hashes, as anyone can make it. */
async function fixture(sample: Sample, dice: Dice): Promise<Trial> {
  let { manifest, timeline } = sample;
  if (dice.below(3) === 0) {
    const part = dice.pick(["scenario", "scenario", "variables", "agent", "terminal"] as const);
    manifest = { ...manifest, [part]: changedValue(manifest[part], dice) };
  } else {
    const type = dice.pick([...new Set(timeline.map((event) => event.type))]);
    const at = dice.pick(timeline.flatMap((event, index) => (event.type === type ? index : [])));
    // An event that breaks its schema gets no further than the archive's reader.
    const tries = Array.from({ length: 4 }, () => changedValue(timeline[at], dice));
    const event = tries.find((each) => problemsIn("timeline-event", JSON.parse(JSON.stringify(each))).length === 0);
    timeline = timeline.with(at, (event ?? tries[0]) as TimelineEvent);
  }
  const packed = await packTar([
    ["manifest.json", `${JSON.stringify(sealFixture(manifest, timeline).manifest, null, 2)}\n`],
    ["timeline.jsonl", timeline.map((event) => `${JSON.stringify(event)}\n`).join("")],
  ]);
  return { bytes: gzipSync(packed, { level: 1 }), run: (path) => useEveryWay(path, sample) };
}

function scenario({ manifest: { agent, variables } }: Sample, dice: Dice): Trial {
  const names = readdirSync(SCENARIOS, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".yaml"));
  const text = readFileSync(join(SCENARIOS, dice.pick(names.sort())), "utf8");
  const asValue = () => JSON.stringify(changedValue(parseYaml(text, { merge: true }), dice));
  return {
    bytes: Buffer.from(dice.below(2) === 0 ? mutatedText(text, dice) : asValue()),
    run: async (path) =>
      runsOf(loadScenario(path), { agent: agent.id, version: agent.version }).map((run) =>
        fillIn(run.scenario, variables),
      ),
  };
}

export const TARGETS = {
  screen: { limitMs: 1000, prepare: screen },
  transcript: { limitMs: 1000, prepare: records("transcript") },
  rpc: { limitMs: 1000, prepare: records("rpc") },
  archive: { limitMs: 1000, prepare: archive },
  fixture: { limitMs: 8000, prepare: fixture },
  scenario: { limitMs: 2000, prepare: scenario },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;
