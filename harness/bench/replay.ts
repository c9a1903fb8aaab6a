// Whole processes, with `--json`, which has the most to keep and to print.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { findFixtures } from "../../recorders/fixture/corpus.js";
import { CLI, CORPUS, medianCost, runNode, WITH_MEMORY } from "./process.js";
import { interleaved } from "./rounds.js";
import type { Row } from "./row.js";

const BARE = join(import.meta.dirname, "bare-archives.js");
const ROUNDS = 3;
const COPIES = 10;
const LEAST_RATE = 100;
/** How much worse than at the corpus's own size still counts as the same. */
const SLACK = 0.25;

const replay = (folder: string) => runNode([...WITH_MEMORY, CLI, "replay", folder, "--json"]);

export async function measure(scratch: string): Promise<Row[]> {
  const count = findFixtures([CORPUS]).length;
  const costs = await interleaved(ROUNDS, { ours: () => replay(CORPUS), bare: () => runNode([BARE, CORPUS]) });
  const once = medianCost(costs.ours);
  for (let copy = 0; copy < COPIES; copy++) cpSync(CORPUS, join(scratch, String(copy)), { recursive: true });
  const tenfold = await replay(scratch);

  const rate = (count * 1000) / once.ms;
  const tenfoldRate = (COPIES * count * 1000) / tenfold.ms;
  return [
    {
      work: `\`replay\` of the corpus, ${count} fixtures`,
      figure: { value: rate, unit: "fixtures/s" },
      baseline: { what: "gunzip and `JSON.parse`", value: (count * 1000) / medianCost(costs.bare).ms },
      target: `at least ${LEAST_RATE} a second`,
      met: rate >= LEAST_RATE,
    },
    {
      work: `Its rate at ${COPIES} times the size`,
      figure: { value: tenfoldRate, unit: "fixtures/s" },
      baseline: { what: "the corpus once", value: rate },
      target: `the same: at least ${1 - SLACK}x, and ${LEAST_RATE} a second`,
      met: tenfoldRate >= Math.max(LEAST_RATE, (1 - SLACK) * rate),
    },
    {
      work: `Its peak memory at ${COPIES} times the size`,
      figure: { value: tenfold.megabytes, unit: "MB" },
      baseline: { what: "the corpus once", value: once.megabytes },
      target: `the same: at most ${1 + SLACK}x`,
      met: tenfold.megabytes <= (1 + SLACK) * once.megabytes,
    },
  ];
}
