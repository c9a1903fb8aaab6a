import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import type { AgentRecorder, Installed } from "../../recorders/agent.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import { storeVersionFile } from "../../recorders/fixture/corpus.js";
import { useBinary } from "../../recorders/install/binary.js";
import { install } from "../../recorders/install/install.js";
import { resolveVersion } from "../../recorders/install/releases.js";
import { startSupervisor } from "../../recorders/supervisor/client.js";
import { locateTerminal } from "../../recorders/terminals/drivers.js";
import type { Size } from "../../recorders/terminals/terminal.js";
import type { Result } from "../../reports/result.schema.js";
import { subjectFor } from "../controller/driver.js";
import { notCovered } from "../replay/coverage.js";
import { selectScenarios } from "../scenario/select.js";
import { keep } from "./keep.js";
import { type PlannedRun, planRuns } from "./plan.js";
import { runScenario } from "./run-scenario.js";

export type Progress =
  | { phase: "install"; text: string }
  | { phase: "planned"; runs: string[] }
  | { phase: "started"; run: string }
  | { phase: "finished"; run: string; results: Result[] };

export interface RecordOptions {
  agent: string;
  version: string;
  /** Ids, globs, files or `core`. None means the whole catalogue. */
  scenarios: string[];
  terminal?: string;
  terminalBinary?: string;
  size?: Size;
  backend?: string;
  binary?: string;
  jobs?: number;
  force?: boolean;
  /** How long any one wait may take. */
  timeoutMs?: number;
  corpus: string;
  /** Where a run that ends in `error` is kept. */
  out: string;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export const DEFAULT_TIMEOUT_MS = 30_000;
/** A run spends about half its time waiting for a screen to stay still. Each takes up to 400 MB of memory. */
const defaultJobs = () => Math.min(8, availableParallelism() * 2);

const nameOf = ({ scenario, variant }: PlannedRun) => (variant ? `${scenario.id}.${variant}` : scenario.id);

async function obtain(agent: AgentRecorder, options: RecordOptions, onInstall: (text: string) => void) {
  const { binary, version } = options;
  if (binary !== undefined) return useBinary(agent, binary, version === "latest" ? undefined : version);
  return install(agent, await resolveVersion(agent, version), onInstall);
}

async function storeVersionFiles(installed: Installed, corpus: string): Promise<void> {
  const supervisor = await startSupervisor({ terminal: null, look: "quiet", onEvent: () => {} });
  try {
    for (const [name, content] of Object.entries(await supervisor.versionFiles({ installed }))) {
      await storeVersionFile(corpus, installed.agent, installed.version, name, content);
    }
  } finally {
    await supervisor.close();
  }
}

/** Installs a release, runs the scenarios that apply to it, and stores their fixtures. */
export async function record(options: RecordOptions): Promise<{ results: Result[]; notCovered: string[] }> {
  const { onProgress = () => {}, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const agent = agentRecorder(options.agent);
  const scenarios = selectScenarios(options.scenarios);
  const terminal = await locateTerminal(options.terminal, options.terminalBinary);
  const onInstall = (text: string) => onProgress({ phase: "install", text });
  const installed = await obtain(agent, options, onInstall);
  const runs = await planRuns({ agent, installed, scenarios, size: options.size, backend: options.backend, onInstall });
  if (runs.length === 0) {
    throw new CompatError("usage", `No selected scenario applies to ${agent.title} ${installed.version}.`, {
      cause: scenarios.map(({ id, only }) => `${id} is only for ${only ?? "other variants"}`).join("; "),
    });
  }
  onProgress({ phase: "planned", runs: runs.map(nameOf) });

  const subject = subjectFor(agent.id, installed.version);
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(options.signal ? [options.signal] : [])]);
  const limit = pLimit(options.jobs ?? defaultJobs());
  const task = <T>(work: () => Promise<T[]>) =>
    limit(async () => (signal.aborted ? [] : work())).catch((error) => {
      failed.abort(error);
      return [];
    });
  const recordOne = async (run: PlannedRun) => {
    onProgress({ phase: "started", run: nameOf(run) });
    const { fixture, evidence } = await runScenario({ ...run, agent, subject, terminal, timeoutMs }, signal);
    const results = await keep(fixture, evidence, subject, options);
    onProgress({ phase: "finished", run: nameOf(run), results });
    return results;
  };
  const tasks = runs.map((run) => task(() => recordOne(run)));
  if (agent.versionFiles) tasks.push(task(() => storeVersionFiles(installed, options.corpus).then(() => [])));
  const results = (await Promise.all(tasks)).flat();
  signal.throwIfAborted();
  return { results, notCovered: notCovered(results) };
}
