// Whole processes: `scan` on a real repository, which is this one. Nearly all of it is about the agents' screens and
// records, so it has more to check than most tools of its size.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { EXIT_CODES } from "../../../recorders/error.js";
import { packagePath } from "../../../recorders/package-path.js";
import { CLI, interleaved, medianCost, runNode, WITH_MEMORY } from "./measure.js";
import type { Row } from "./row.js";
import { peakMemory, timesBaseline } from "./row.js";

const LINES = 100_000;
const MOST_SECONDS = 3;
const MOST_MEGABYTES = 500;
/** Ten times the work, with room for the noise of a single run. */
const MOST_GROWTH = 12;

/** Copies this repository's own source, tests and manual, over and over, until the folder has so many lines. */
function writeProject(folder: string, lines: number): string {
  const paths = ["profiles", "recorders", "reports", "harness", "scenarios", "docs"]
    .flatMap((top) =>
      readdirSync(packagePath(top), { recursive: true, encoding: "utf8" }).map((path) => join(top, path)),
    )
    .filter((path) => /\.(ts|py|sh|yaml|md)$/.test(path) && !path.includes("compatibility"))
    .sort();
  for (let copy = 0, written = 0; written < lines; copy++) {
    for (const path of paths) {
      if (written >= lines) break;
      const text = readFileSync(packagePath(path), "utf8");
      mkdirSync(dirname(join(folder, String(copy), path)), { recursive: true });
      writeFileSync(join(folder, String(copy), path), text);
      written += text.split("\n").length - 1;
    }
  }
  return folder;
}

export async function measure(scratch: string): Promise<Row[]> {
  const scan = async (lines: number, rounds: number) => {
    const project = writeProject(join(scratch, String(lines)), lines);
    const ours = () => runNode([...WITH_MEMORY, CLI, "scan", "--no-ignore", project], EXIT_CODES.check);
    return medianCost((await interleaved(rounds, { ours })).ours);
  };
  const [small, large] = [await scan(LINES, 3), await scan(10 * LINES, 1)];
  const smallTime = { what: "100,000 lines", value: small.ms / 1000 };
  return [
    {
      work: "`scan` of 100,000 lines",
      figure: { value: small.ms / 1000, unit: "s" },
      target: `within ${MOST_SECONDS} s`,
      met: small.ms <= MOST_SECONDS * 1000,
    },
    peakMemory("Its peak memory", small.megabytes, MOST_MEGABYTES),
    timesBaseline("`scan` of 1,000,000 lines", { value: large.ms / 1000, unit: "s" }, smallTime, MOST_GROWTH),
    peakMemory("Its peak memory", large.megabytes, MOST_MEGABYTES, { what: "100,000 lines", value: small.megabytes }),
  ];
}
