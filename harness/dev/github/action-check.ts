// The action's `scan` and `adapter`: record the releases that were named, then scan and score on them.
// Each part runs whatever became of the others, and the step's exit code is the worst of theirs.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EXIT_CODES } from "../../../recorders/error.js";
import { findFixtures } from "../../../recorders/fixture/corpus.js";
import { currentPlatform } from "../../../recorders/install/platform.js";
import { packagePath } from "../../../recorders/package-path.js";
import { locateTerminal } from "../../../recorders/terminals/drivers.js";
import { blocks, text } from "../../../reports/markdown-syntax.js";
import { renderAnnotations, renderScanMarkdown, sarifOf } from "../../../reports/scan/ci.js";
import type { Scan } from "../../../reports/scan/scan.schema.js";
import type { Failure } from "../../cli/failure.js";
import { printRunnerCommands } from "../../cli/output.js";
import { withRepositoryPaths } from "../../corpus/repository.js";
import { TOOL } from "../../corpus/tool.js";
import { versionsIn } from "../../releases/matrix/release-folders.js";
import { flagFrom, type Inputs, releasesNamed } from "./action-inputs.js";
import { annotate, type Cli, cli, repositoryUrl, summarise, variable } from "./runner.js";

/** The conditions of the bundled recordings. */
const BUNDLED = "linux-x64 tmux";

/**
 * A recording is compared only with those of the same platform and terminal. So for a scan under other conditions than
 * the bundled ones, the newest bundled release is recorded too, for the new ones to be compared with.
 */
async function targetsToRecord(inputs: Inputs): Promise<string[]> {
  const terminal = inputs.terminal || (await locateTerminal(undefined).catch(() => null))?.id;
  const needsEarlier = inputs.scan && `${currentPlatform()} ${terminal}` !== BUNDLED;
  return releasesNamed(inputs).flatMap(({ agent, releases }) => {
    const earlier = needsEarlier ? versionsIn(packagePath("fixtures"), agent.id).slice(-1) : [];
    return [`--${agent.id}`, [...earlier, releases].join()];
  });
}

async function scan(paths: string, recordings: string[], out: string, run: Cli) {
  const list = paths.split("\n").flatMap((path) => path.trim() || []);
  const { code, stdout } = await run("scan", "--json", ...recordings, "--", ...list);
  const result: Scan | { error: Pick<Failure, "message"> } = JSON.parse(stdout || '{"error":{"message":""}}');
  if ("error" in result) {
    annotate("error", `The scan failed. ${result.error.message}`);
    return { code, markdown: blocks("# Scan", `**The scan failed.** ${text(result.error.message)}`) };
  }
  const found = withRepositoryPaths(result);
  const markdown = renderScanMarkdown(found, repositoryUrl(`blob/${variable("GITHUB_SHA")}`));
  writeFileSync(join(out, "scan.md"), markdown);
  // The scan could check nothing. Uploading a SARIF file with no results would close every alert.
  if (code !== EXIT_CODES.usage) writeFileSync(join(out, "scan.sarif"), JSON.stringify(sarifOf(found, TOOL)));
  printRunnerCommands(renderAnnotations(found));
  return { code, markdown };
}

export async function check(inputs: Inputs, out: string, run: Cli = cli): Promise<number> {
  const corpus = join(out, "fixtures");
  const codes = [0];
  const summary: Record<string, string> = {};
  const wantsRecordings = releasesNamed(inputs).length > 0;

  if (wantsRecordings) {
    const what = [...(await targetsToRecord(inputs)), ...flagFrom(inputs, "scenario"), ...flagFrom(inputs, "terminal")];
    const { code } = await run("matrix", ...what, "--corpus", corpus, "--out", join(out, "report"));
    codes.push(code);
    if (code !== 0) {
      const warning = "Not every release was recorded in full, so what follows may miss a break. The log says why.";
      annotate("error", warning);
      summary.recording = `> **${warning}**`;
    }
  }
  const hasRecordings = existsSync(corpus) && findFixtures([corpus]).length > 0;

  if (inputs.scan) {
    const { code, markdown } = await scan(inputs.scan, hasRecordings ? ["--recordings", corpus] : [], out, run);
    codes.push(code);
    summary["scan.md"] = markdown;
  }
  // A score on the bundled releases would pass for one on the releases that were asked for.
  if (inputs.adapter && hasRecordings === wantsRecordings) {
    const flags = [...flagFrom(inputs, "adapter"), ...flagFrom(inputs, "baseline"), "--out", join(out, "score")];
    codes.push((await run("score", ...flags, ...(hasRecordings ? ["--corpus", corpus] : []))).code);
  }
  for (const name of ["score/score.md", "report/matrix.md"]) {
    if (existsSync(join(out, name))) summary[name] = readFileSync(join(out, name), "utf8");
  }
  summarise(summary);
  return Math.max(...codes);
}
