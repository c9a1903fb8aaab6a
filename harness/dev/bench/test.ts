// What `test` costs: the runs that it needs to find one boundary, and its time for each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestReport } from "../../../reports/test/test.schema.js";
import { indexedAgents, loadFacts } from "../../releases/history/load.js";
import { CLI, median, runNode } from "./measure.js";
import type { Row } from "./row.js";

const RELEASES = 120;
const MOST_RUNS = 12;
const MOST_MS_A_RUN = 1000;
const ROUNDS = 3;

export async function measure(scratch: string): Promise<Row[]> {
  const histories = await Promise.all(indexedAgents().map((agent) => loadFacts(agent)));
  const longest = histories.reduce((a, b) => (a.releases.length > b.releases.length ? a : b));
  const versions = longest.releases.slice(0, RELEASES).map(({ version }) => version);
  const good = versions.slice(0, Math.floor(RELEASES * 0.4));
  // The command's own time is that of the real binary's `--version`. It is counted too, so the figure is an upper bound.
  const command = ["sh", "-c", `${longest.agent} --version | grep -qwF ${good.map((each) => `-e ${each}`).join(" ")}`];
  const args = [CLI, "test", `--${longest.agent}`, `${versions[0]}..${versions.at(-1)}`, "--force", "--out", "out"];
  const search = () =>
    runNode([...args, "--", ...command], 1, { cwd: scratch, env: { AGENT_COMPAT_CACHE_LIMIT: "20GB" } });

  // The first search fills the cache.
  await search();
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push((await search()).ms);
  const report: TestReport = JSON.parse(readFileSync(join(scratch, "out/compatibility.json"), "utf8"));
  const runs = report.runs.reduce((sum, run) => sum + run.times, 0);
  const each = median(times) / runs;
  return [
    {
      work: `\`test\`: one boundary among ${report.ranges[0]?.releases.length} releases of ${longest.title}`,
      figure: { value: runs, unit: "runs" },
      target: `at most ${MOST_RUNS}`,
      met: runs <= MOST_RUNS && report.boundaries[0]?.lastGood === good.at(-1),
    },
    {
      work: "`test`: the whole time of that search, per run",
      figure: { value: each, unit: "ms" },
      target: `at most ${MOST_MS_A_RUN / 1000} s`,
      met: each <= MOST_MS_A_RUN,
    },
  ];
}
