/** Runs the user's command across releases: resolves the ranges, resumes, searches each, and writes the report. */
import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { AGENTS, agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import { hashFiles, sha256, sha256OfFile } from "../../recorders/fixture/hash.js";
import { shellWord } from "../../recorders/fixture/strings.js";
import { currentPlatform } from "../../recorders/install/platform.js";
import { locateTerminal } from "../../recorders/terminals/drivers.js";
import type { TestedRange } from "../../reports/test/test.schema.js";
import { progressLine } from "../../reports/test/text.js";
import { counted } from "../../reports/wording.js";
import { TOOL } from "../corpus/tool.js";
import { keyProblems, refuseProblems } from "../integrate/host/options.js";
import { requestsFor } from "../integrate/up/agents.js";
import { runSearch } from "../releases/bisect/run-search.js";
import { defaultFolder, prepareFolder } from "../releases/report/write.js";
import type { TestOptions, TestReport } from "./contract.js";
import { attemptOf, readProgress, resultsIn, writeProgress } from "./progress.js";
import type { CommandResult, Progress } from "./progress.schema.js";
import { rangesInShard, rangesOf } from "./ranges.js";
import { writeReport } from "./report.js";
import { runRelease, sentenceOf } from "./run-release.js";
import { toolFiles, toolName } from "./tool-tree.js";
import { createPathRemover } from "./without-paths.js";

const KEYS = [
  ...["releases", "command", "modelScript", "setup", "up", "junit", "every", "force", "shard", "out"],
  ...["terminal", "size", "ready", "timeoutMs", "timeLimitMs", "signal", "onProgress"],
];

const NOTHING_RUN = {
  seconds: 0,
  requests: 0,
  readScreen: false,
  tests: [],
  recording: null,
  output: null,
  sha256: null,
};

export const testFolder = (out?: string) => prepareFolder(out ?? join(dirname(defaultFolder("test")), "test"));

/** Bad options are refused here, so that they do not turn up as an error on each release. */
async function check(options: TestOptions): Promise<void> {
  refuseProblems("the options", keyProblems(options, KEYS));
  const { releases, command, shard, timeLimitMs = 1 } = options;
  if (Object.keys(releases ?? {}).length === 0) {
    const hint = `Give ${AGENTS.map(({ id }) => `--${id} A..B`).join(" or ")}.`;
    throw new CompatError("usage", "No release was named.", { hint });
  }
  if (!Array.isArray(command) || command.length === 0 || command.some((word) => typeof word !== "string")) {
    throw new CompatError("usage", "No command was given.", { hint: "Name a program and its arguments, after --." });
  }
  if (shard && !(shard.index >= 1 && shard.index <= shard.count)) {
    throw new CompatError("usage", "A shard's index is from 1 to its count.");
  }
  if (!(timeLimitMs > 0)) throw new CompatError("usage", "timeLimitMs must be a positive number of milliseconds.");
  if (!options.up && (options.terminal || options.size || options.ready === false)) {
    throw new CompatError("usage", "A terminal, a size and --no-ready go only with --up.");
  }
  requestsFor({ ...options, targets: [] }, options.size);
  if (options.up) await locateTerminal(options.terminal);
}

const hashOf = (path: string | undefined) =>
  path && existsSync(path) && statSync(path).isFile() ? sha256OfFile(path) : null;

/** The earlier search in this folder if the tool and the settings are the same, and else a fresh one. */
function startingPoint(options: TestOptions, out: string) {
  const { command, modelScript, setup, junit, terminal, size, ready, timeoutMs, timeLimitMs, onProgress } = options;
  const files = toolFiles(out, junit);
  const subject: Progress["subject"] = {
    name: toolName(),
    treeHash: "",
    command: command.map(createPathRemover()).map(shellWord).join(" "),
    modelScriptHash: hashOf(modelScript),
    under: options.up ? "up" : "exec",
    platform: currentPlatform(),
    agentCompat: TOOL.version,
  };
  const hashes = {
    optionsHash: sha256(JSON.stringify([TOOL.version, setup, terminal, size, ready ?? true, timeoutMs, timeLimitMs])),
    // The program, or the script that it is given, may lie outside the tree.
    commandHash: sha256(JSON.stringify([subject, command, command.slice(0, 2).map(hashOf), junit])),
  };

  const earlier = readProgress(out);
  const made = new Set(earlier?.madeByRuns);
  const own = files.filter((file) => !made.has(file));
  const isSame =
    earlier?.optionsHash === hashes.optionsHash &&
    earlier.commandHash === hashes.commandHash &&
    earlier.subject.treeHash === hashFiles(".", own) &&
    // Removing what the runs made changes nothing.
    (own.length === files.length ||
      earlier.madeHash ===
        hashFiles(
          ".",
          files.filter((file) => made.has(file)),
        ));
  if (isSame && !options.force) {
    // An error or a failed download may not happen again.
    const results = earlier.results.filter(({ verdict }) => verdict === "pass" || verdict === "fail");
    return { progress: { ...earlier, results }, files: own };
  }
  if (earlier && !options.force) onProgress?.("The tool or its command has changed, so the earlier runs do not count.");
  for (const { recording, output } of earlier?.results ?? []) {
    for (const path of [recording, output]) if (path) rmSync(join(out, path), { force: true });
  }
  for (const { agent } of earlier?.ranges ?? []) rmSync(join(out, `${basename(agent)}.svg`), { force: true });
  const fresh = {
    subject: { ...subject, treeHash: hashFiles(".", files) },
    ...hashes,
    madeByRuns: [],
    madeHash: "",
    results: [],
  };
  return { progress: fresh, files };
}

/** Runs a command on an agent's releases, and finds those at which it starts to fail. */
export async function testReleases(options: TestOptions): Promise<TestReport> {
  await check(options);
  const { every, signal, shard = null, onProgress = () => {} } = options;
  const out = testFolder(options.out);
  const ranges = await rangesOf(options);
  const start = startingPoint(options, out);
  const progress: Progress = { ...start.progress, ranges, shard, complete: false };
  const ownFiles = new Set(start.files);
  const removePaths = createPathRemover();

  const own = rangesInShard(ranges, shard);
  const reused = own.flatMap((range) => resultsIn(range, progress.results)).length;
  if (reused > 0) {
    onProgress(
      `The tool's files have not changed, so this goes on after ${counted(reused, "earlier run")}. --force starts afresh.`,
    );
  }

  function save(): Promise<void> {
    progress.madeByRuns = toolFiles(out, options.junit).filter((file) => !ownFiles.has(file));
    progress.madeHash = hashFiles(".", progress.madeByRuns);
    return writeProgress(out, progress);
  }

  async function attempt(range: TestedRange, version: string, failure: Error | undefined) {
    if (failure && !(failure instanceof CompatError)) throw failure;
    const { agent, beside, title } = range;
    const id = randomBytes(3).toString("hex");
    const earlier = resultsIn(range, progress.results).filter((each) => each.version === version);
    const { reason, tests, ...rest }: CommandResult = failure
      ? { id, agent, version, beside, verdict: "skipped", reason: sentenceOf(failure), ...NOTHING_RUN }
      : await runRelease({ range, version, id, earlier, out }, options);
    const result = {
      ...rest,
      reason: reason && removePaths(reason),
      tests: tests.map((test) => (test.message ? { ...test, message: removePaths(test.message) } : test)),
    };
    progress.results.push(result);
    onProgress(progressLine(title, result, earlier.length > 0));
    await save();
    return attemptOf(result);
  }

  async function search(range: TestedRange): Promise<void> {
    const { agent, releases } = range;
    const whole = ranges.find((each) => each.agent === agent)?.releases ?? releases;
    await runSearch({
      releases,
      every,
      confirm: true,
      confirmEnds: { oldest: releases[0] !== whole[0], newest: releases.at(-1) !== whole.at(-1) },
      downloads: { agent: agentRecorder(agent), signal, onProgress },
      earlier: resultsIn(range, progress.results).map(attemptOf),
      attempt: (version, failure) => attempt(range, version, failure),
    });
  }

  try {
    await writeProgress(out, progress);
    for (const range of own) await search(range);
    progress.complete = true;
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  await save();
  const unfinished = progress.complete ? [] : ["The search was interrupted. The same command goes on from here."];
  const report = await writeReport({ ...progress, ranges: own }, unfinished, out);
  signal?.throwIfAborted();
  return report;
}
