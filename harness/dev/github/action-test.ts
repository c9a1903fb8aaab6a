// The action's `test` and `merge`: run the user's command on releases or join shards, then report.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { EXIT_CODES } from "../../../recorders/error.js";
import { newestRun, runsIn } from "../../../reports/test/conclusion.js";
import type { TestReport } from "../../../reports/test/test.schema.js";
import { listed } from "../../../reports/wording.js";
import { parseShard, wholeNumberFrom } from "../../cli/options.js";
import { rangesInShard, rangesOf } from "../../test/ranges.js";
import { flagFrom, type Inputs, isOn, parsed, releasesNamed } from "./action-inputs.js";
import { gitHubWith } from "./api.js";
import { type Breakage, reportBreakage, reportRecovery } from "./issue.js";
import { annotate, type Cli, cli, summarise } from "./runner.js";

const NOTE = "compatibility.md";

function commandArguments(inputs: Inputs): string[] {
  return [
    ...["model-script", "setup", "junit", "timeout", "terminal"].flatMap((name) => flagFrom(inputs, name)),
    ...(isOn(inputs, "up") ? ["--up"] : []),
    ...["--", "bash", "-eo", "pipefail", "-c", inputs.test?.trim() ?? ""],
  ];
}

/**
 * A search runs only the ends of a range that passes, and several releases can come in one day. So the newest are run
 * first, into the same folder, where the search finds their results. This gives the flags that name them, if any fall to
 * this shard.
 */
async function newestReleases(inputs: Inputs): Promise<string[]> {
  const count = parsed(inputs, "newest", wholeNumberFrom(0));
  if (!count || isOn(inputs, "every")) return [];
  const releases = Object.fromEntries(releasesNamed(inputs).map((each) => [each.agent.id, each.releases]));
  const ranges = await rangesOf({ releases });
  const own = rangesInShard(ranges, parsed(inputs, "shard", parseShard));
  const newest = ranges.map(({ agent, releases: all }) => {
    const inShard = own.find((range) => range.agent === agent)?.releases ?? [];
    return { agent, oldest: all[0], wanted: all.slice(-count).filter((version) => inShard.includes(version)) };
  });
  if (newest.every(({ wanted }) => wanted.length === 0)) return [];
  return newest.flatMap(({ agent, oldest, wanted }) => {
    // While another agent varies, this one stays at the start of its list, which must be the same as in the search.
    return [`--${agent}`, [...new Set([...(ranges.length > 1 ? [oldest] : []), ...wanted])].join()];
  });
}

async function search(inputs: Inputs, out: string, run: Cli): Promise<{ code: number }> {
  const newest = await newestReleases(inputs);
  if (newest.length > 0) {
    const { code } = await run("test", "--json", "--out", out, "--every", ...newest, ...commandArguments(inputs));
    if (code === EXIT_CODES.usage) return { code };
    // It must not pass for the whole range's, should the search give none.
    rmSync(join(out, NOTE), { force: true });
  }
  const ranges = releasesNamed(inputs).flatMap(({ agent, releases }) => [`--${agent.id}`, releases]);
  const flags = [...flagFrom(inputs, "shard"), ...(isOn(inputs, "every") ? ["--every"] : [])];
  return run("test", "--out", out, ...ranges, ...flags, ...commandArguments(inputs));
}

/** What is wrong on the newest releases. Its identity stays the same when another release comes that fails alike. */
function breakageIn(report: TestReport, markdown: string): Breakage {
  const broken = report.ranges.flatMap((range) => {
    const runs = runsIn(report, range).filter(({ verdict }) => verdict !== "skipped");
    const newest = runs.at(-1);
    if (newest?.verdict !== "fail" && newest?.verdict !== "error") return [];
    const lastGood = runs.findLastIndex(({ verdict }) => verdict === "pass");
    const firstBad = runs.slice(lastGood + 1).find(({ verdict }) => verdict === newest.verdict) ?? newest;
    const tests = newest.tests.flatMap(({ name, verdict }) => (verdict === "fail" ? name : [])).sort();
    return { release: `${range.title} ${firstBad.version}`, tests };
  });
  const title = `The tests fail from ${listed(broken.map(({ release }) => release))} on`;
  return { title, markdown, identity: JSON.stringify(broken) };
}

/** `shards` is the folder that the shards' artifacts were downloaded to. */
export async function testOrMerge(inputs: Inputs, out: string, shards: string, run: Cli = cli): Promise<number> {
  const { code } = await (isOn(inputs, "merge")
    ? run("test", "--out", out, "--merge", shards)
    : search(inputs, out, run));
  if (!existsSync(join(out, NOTE))) {
    annotate("error", "agent-compat test gave no result. The log says why.");
    return code || EXIT_CODES.environment;
  }
  const markdown = readFileSync(join(out, NOTE), "utf8");
  summarise({ [NOTE]: markdown });
  // A later release in another shard may pass again, so the merge decides.
  if (inputs.shard) return code === EXIT_CODES.check ? 0 : code;

  const report: TestReport = JSON.parse(readFileSync(join(out, "compatibility.json"), "utf8"));
  if (code !== 0) annotate("error", report.conclusion.join("\n"));
  if (!isOn(inputs, "issue") || report.unfinished.length > 0) return code;
  const github = gitHubWith(inputs.token ?? "");
  if (code === EXIT_CODES.check) await reportBreakage(github, breakageIn(report, markdown));
  // A flaky result exits 0 too, and shows no recovery.
  else if (report.ranges.every((range) => newestRun(report, range)?.verdict === "pass")) await reportRecovery(github);
  return code;
}
