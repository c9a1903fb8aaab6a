// Whole processes: `parse transcript` reads the file and prints all its turns.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../recorders/agents.js";
import { MEGABYTE } from "../../recorders/fixture/fixture.js";
import { growTranscript } from "./grown-transcript.js";
import { CLI, medianCost, runNode, WITH_MEMORY } from "./process.js";
import { interleaved } from "./rounds.js";
import type { Row } from "./row.js";
import { newestRecordings } from "./samples.js";

const BARE = join(import.meta.dirname, "bare-lines.js");
const SMALL = { name: "256 MB", megabytes: 256, rounds: 3 };
const LARGE = { name: "1 GB", megabytes: 1024, rounds: 1 };
const MOST = 1.5;
const MOST_MEGABYTES = 300;
/** Linear, with room for the noise of a single run. */
const LEAST_RATE = 0.8;

export async function measure(scratch: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { id, title } of AGENTS) {
    const { version, timelines } = await newestRecordings(id);
    const file = join(scratch, "transcript.jsonl");
    const read = async ({ name, megabytes, rounds }: typeof SMALL) => {
      const size = growTranscript(file, timelines, megabytes * MEGABYTE) / MEGABYTE;
      const costs = await interleaved(rounds, {
        ours: () => runNode([...WITH_MEMORY, CLI, "parse", "transcript", `--${id}`, version, file]),
        bare: () => runNode([...WITH_MEMORY, BARE, file]),
      });
      rmSync(file);
      const [ours, bare] = [medianCost(costs.ours), medianCost(costs.bare)];
      rows.push({
        work: `Reading a ${name} transcript of ${title}`,
        figure: { value: ours.ms / 1000, unit: "s" },
        baseline: { what: "splitting lines and `JSON.parse`", value: bare.ms / 1000 },
        target: `at most ${MOST}x`,
        met: ours.ms <= MOST * bare.ms,
      });
      return { ours, bare, rate: size / (ours.ms / 1000) };
    };
    const small = await read(SMALL);
    const large = await read(LARGE);
    rows.push(
      {
        work: `Its rate at ${LARGE.name}`,
        figure: { value: large.rate, unit: "MB/s" },
        baseline: { what: `the rate at ${SMALL.name}`, value: small.rate },
        target: `linear: at least ${LEAST_RATE}x`,
        met: large.rate >= LEAST_RATE * small.rate,
      },
      {
        work: `Its peak memory at ${LARGE.name}`,
        figure: { value: large.ours.megabytes, unit: "MB" },
        baseline: { what: "splitting lines and `JSON.parse`", value: large.bare.megabytes },
        target: `under ${MOST_MEGABYTES} MB`,
        met: large.ours.megabytes < MOST_MEGABYTES,
      },
    );
  }
  return rows;
}
