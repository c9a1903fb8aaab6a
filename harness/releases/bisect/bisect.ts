import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { $ } from "zx";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { describePath, findFixtures } from "../../../recorders/fixture/corpus.js";
import { HEADLESS } from "../../../recorders/fixture/fixture.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { locateTerminal } from "../../../recorders/terminals/drivers.js";
import { didYouMean } from "../../../recorders/validate.js";
import type { Bisection, Trial } from "../../../reports/command-output.schema.js";
import { exportFiles } from "../../../reports/export.js";
import type { Result } from "../../../reports/result.schema.js";
import { COMPLETED } from "../../judge/checks/judge.js";
import { replayFile } from "../../judge/replay/replay.js";
import type { BatchOptions } from "../../live/batch.js";
import { type NamedRun, nameRuns } from "../../live/plan.js";
import { selectScenarios } from "../../scenario/select.js";
import { recordsScenario } from "../matrix/cells.js";
import { recordRelease } from "../matrix/matrix.js";
import { releasesIn } from "../matrix/versions.js";
import { writeNewFiles } from "../report/write.js";
import { findChange } from "./run-search.js";

/** As for `git bisect run`: this release cannot be judged. */
const SKIP_EXIT_CODE = 125;
const SHELL_FAULTS = [126, 127];

export interface BisectOptions extends Omit<BatchOptions, "corpus" | "force"> {
  agent: string;
  range: string;
  scenario: string;
  test: { checkId: string } | { command: string };
  terminal?: string | undefined;
  /** Read in this order, and never written: new recordings go under `out`, where a later bisect finds them. */
  corpora: string[];
  onTrial?(trial: Trial): void;
}

type Outcome = Omit<Trial, "version">;

function byCheck(results: Result[], checkId: string): Outcome {
  const all = results.flatMap((result) => result.checks);
  const verdicts = all.filter((check) => check.id === checkId).map((check) => check.verdict);
  if (verdicts.includes("fail")) return { outcome: "fail" };
  if (verdicts.length > 0 && !verdicts.includes("not-reached")) return { outcome: "pass" };
  const stopped = results.find((result) => result.verdict !== "pass");
  if (stopped) return { outcome: null, note: `${stopped.verdict}: ${stopped.reason}` };
  const ids = [...new Set(all.map((check) => check.id))];
  const meant = didYouMean(ids.find((id) => id.endsWith(`.${checkId}`)) ?? checkId, ids);
  throw new CompatError("usage", `The scenario has no check "${checkId}".${meant}`, {
    hint: `Its checks are ${ids.join(", ")}.`,
  });
}

async function byCommand(results: Result[], command: string, signal?: AbortSignal): Promise<Outcome> {
  const stopped = results.find((result) =>
    result.checks.some((each) => each.id === COMPLETED && each.verdict === "fail"),
  );
  if (stopped) return { outcome: null, note: `${stopped.verdict}: ${stopped.reason}` };
  for (const fixture of new Set(results.flatMap((result) => result.fixture ?? []))) {
    const folder = await mkdtemp(join(tmpdir(), "agent-compat-export-"));
    try {
      await writeNewFiles(folder, exportFiles(await readFixture(fixture)));
      const run = $({ nothrow: true, quiet: true, stdio: ["ignore", "pipe", "pipe"], ...(signal && { signal }) });
      const { exitCode, stdall } = await run`sh -c ${`${command} "$1"`} sh ${folder}`;
      signal?.throwIfAborted();
      const note = [`exit ${exitCode}`, stdall.trim().split("\n").at(-1)].filter(Boolean).join(": ");
      if (SHELL_FAULTS.includes(exitCode ?? 0))
        throw new CompatError("usage", "--run could not be started.", { cause: note });
      if (exitCode !== 0) return { outcome: exitCode === SKIP_EXIT_CODE ? null : "fail", note };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
  return { outcome: "pass" };
}

/** Finds the release at which a check changes its verdict, or a command stops exiting 0. */
export async function bisect(options: BisectOptions): Promise<Bisection> {
  const { test, out, signal } = options;
  const agent = agentRecorder(options.agent);
  const scenarios = selectScenarios([options.scenario]);
  if (scenarios.length !== 1) {
    throw new CompatError("usage", `--scenario names ${scenarios.length} scenarios.`, {
      hint: "Bisect one at a time.",
    });
  }
  const releases = await releasesIn(agent, options.range);
  const scratch = join(out, "fixtures");
  const stored = [...options.corpora, out]
    .flatMap((folder) => findFixtures([folder]))
    .flatMap((path) => {
      const place = describePath(path);
      const fits = place?.agent === agent.id && [options.terminal ?? place.terminal, HEADLESS].includes(place.terminal);
      return fits && !path.startsWith(join(out, "errors")) ? [{ path, ...place }] : [];
    });

  async function resultsOf(version: string, run: NamedRun): Promise<Result[]> {
    const alike = stored.filter((each) => each.version === version && each.scenario === run.scenario.id);
    for (const { path, variant } of alike) {
      if (variant === run.variant && (await recordsScenario(path, run.scenario))) return replayFile(path);
    }
    const cell = { ...run, agent: agent.id, version, terminal: await locateTerminal(options.terminal) };
    return recordRelease(agent.id, version, [cell], { ...options, corpus: scratch });
  }

  async function attempt(version: string): Promise<Outcome> {
    const results: Result[] = [];
    try {
      for (const run of nameRuns({ agent: agent.id, version }, scenarios))
        results.push(...(await resultsOf(version, run)));
    } catch (error) {
      if (signal?.aborted || !(error instanceof CompatError) || error.kind === "usage") throw error;
      return { outcome: null, note: error.message };
    }
    if (results.length === 0) return { outcome: null, note: "The scenario does not apply to it." };
    return "checkId" in test ? byCheck(results, test.checkId) : byCommand(results, test.command, signal);
  }

  async function trialOn(version: string): Promise<Trial> {
    const trial = { version, ...(await attempt(version)) };
    options.onTrial?.(trial);
    const failsAtOnce = "command" in test && trial.outcome === "fail" && version === releases[0];
    if (!failsAtOnce) return trial;
    throw new CompatError("usage", `--run already fails on ${version}, where the range begins.`, {
      cause: trial.note,
      hint: "Start from a release on which it exits 0.",
    });
  }

  const isNeeded = (version: string) =>
    !stored.some((each) => each.version === version && each.scenario === scenarios[0]?.id);
  const onProgress = (text: string) => options.onProgress?.({ phase: "install", text });
  return findChange(releases, trialOn, { agent, isNeeded, signal, onProgress });
}
