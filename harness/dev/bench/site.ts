// The site of the whole corpus, written after `report` has filled an empty cache, as in a job that publishes both.
import { join } from "node:path";
import { CLI, CORPUS, runNode, WITH_MEMORY } from "./measure.js";
import { peakMemory, type Row, timesBaseline } from "./row.js";

const MOST_OF_REPORT = 0.25;
const MOST_MEGABYTES = 700;

export async function measure(scratch: string): Promise<Row[]> {
  const env = { AGENT_COMPAT_CACHE: join(scratch, "cache") };
  const report = (...args: string[]) =>
    runNode([...WITH_MEMORY, CLI, "report", "--corpus", CORPUS, ...args], 0, { env });
  const pages = await report("--out", join(scratch, "pages"));
  const site = await report("--format", "html", "--out", join(scratch, "site"));
  const what = "`report`, with nothing cached";
  return [
    timesBaseline(
      "Writing the site of the whole corpus, after `report`",
      { value: site.ms / 1000, unit: "s" },
      { what, value: pages.ms / 1000 },
      MOST_OF_REPORT,
    ),
    peakMemory("Its peak memory", site.megabytes, MOST_MEGABYTES, { what, value: pages.megabytes }),
  ];
}
