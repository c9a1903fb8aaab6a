import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError, type ErrorKind, messageOf } from "../../../recorders/error.js";
import { HEADLESS } from "../../../recorders/fixture/fixture.js";
import { install, releaseInstall } from "../../../recorders/install/install.js";
import { NoBuild } from "../../../recorders/install/releases.js";
import type { Result } from "../../../reports/result.schema.js";
import { groupBy } from "../../../reports/wording.js";
import { replayFile } from "../../judge/replay/replay.js";
import { type BatchOptions, recordBatch } from "../../live/batch.js";
import { nameOf, withBuilds } from "../../live/plan.js";
import { type Cell, isRecorded, pathOf } from "./cells.js";
import { noteDeprecations } from "./deprecated.js";
import { noteReleaseTimes } from "./released.js";
import { noteUnavailable } from "./unavailable.js";

/** Runs of one release that have no fixture. */
export interface Gap {
  agent: string;
  version: string;
  runs: string[];
  kind: ErrorKind;
  reason: string;
}

export interface MatrixOutcome {
  results: Result[];
  gaps: Gap[];
  recorded: number;
  reused: number;
}

const isHeadless = (cell: Cell) => cell.scenario.terminal === false;

const labelOf = (cell: Cell) =>
  `${cell.agent} ${cell.version} ${isHeadless(cell) ? HEADLESS : cell.terminal.id} ${nameOf(cell)}`;

export async function unrecorded(cells: Cell[], corpus: string): Promise<Cell[]> {
  const missing: Cell[] = [];
  for (const cell of cells) if (!(await isRecorded(corpus, cell))) missing.push(cell);
  return missing;
}

export const byRelease = (cells: Cell[]) =>
  [...groupBy(cells, (cell) => `${cell.agent} ${cell.version}`).values()].flatMap((group) =>
    group[0] ? [{ agent: group[0].agent, version: group[0].version, cells: group }] : [],
  );

/** Records cells of one release, then lets its installs be pruned, which keeps the cache within its bound. */
export async function recordRelease(agentId: string, version: string, cells: Cell[], options: BatchOptions) {
  const agent = agentRecorder(agentId);
  const onInstall = (text: string) => options.onProgress?.({ phase: "install", text });
  const installed = await install(agent, version, onInstall);
  const leased = [installed];
  try {
    const runs = await withBuilds(cells, { agent, installed, onInstall });
    leased.push(...runs.flatMap(({ builds }) => [builds.backend, ...Object.values(builds.releases)]));
    return await recordBatch<(typeof runs)[number]>(installed, runs, { ...options, label: labelOf });
  } finally {
    leased.forEach(releaseInstall);
  }
}

/**
 * Records each cell that the corpus lacks, and replays them all. The corpus is the only record of progress, so a
 * run that was stopped, or shards that were merged, come to the same results as one that went straight through.
 */
export async function runMatrix(cells: Cell[], options: BatchOptions & { recording: boolean }): Promise<MatrixOutcome> {
  const { corpus, signal, recording } = options;
  const todo = options.force && recording ? cells : await unrecorded(cells, corpus);
  const setAside = new Map<string, Result>();
  const failures = new Map<string, CompatError>();
  options.onProgress?.({ phase: "planned", runs: recording ? todo.map(labelOf) : [] });
  for (const release of recording ? byRelease(todo) : []) {
    try {
      for (const result of await recordRelease(release.agent, release.version, release.cells, options)) {
        const same = (cell: Cell) =>
          cell.scenario.id === result.scenario &&
          cell.variant === result.variant &&
          (isHeadless(cell) ||
            `${cell.terminal.id} ${cell.terminal.version}` === `${result.terminal} ${result.terminalVersion}`);
        const cell = result.stored === "set-aside" && release.cells.find(same);
        if (cell) setAside.set(pathOf(corpus, cell), result);
      }
    } catch (error) {
      if (signal?.aborted || !(error instanceof CompatError)) throw error;
      if (error instanceof NoBuild) await noteUnavailable(corpus, release.agent, release.version, error.message);
      failures.set(`${release.agent} ${release.version}`, error);
    }
  }

  if (recording) await noteDeprecations(corpus, byRelease(todo));
  for (const agent of new Set(recording ? todo.map((cell) => cell.agent) : [])) await noteReleaseTimes(corpus, agent);

  // If a forced recording failed, an older fixture must not be reported in its place.
  const stale = (cell: Cell) => options.force && failures.has(`${cell.agent} ${cell.version}`);
  const lacking = new Set(await unrecorded(todo, corpus));
  const absent = todo.filter((cell) => stale(cell) || (lacking.has(cell) && !setAside.has(pathOf(corpus, cell))));
  const results: Result[] = [];
  for (const cell of cells.filter((each) => !absent.includes(each))) {
    const path = pathOf(corpus, cell);
    const errored = setAside.get(path);
    results.push(...(errored ? [errored] : await replayFile(path)));
  }
  const gaps = byRelease(absent).map(({ agent, version, cells: missing }): Gap => {
    const error = failures.get(`${agent} ${version}`);
    const reason = error ? [error.message, error.cause && messageOf(error.cause)] : ["No shard recorded them."];
    return {
      agent,
      version,
      runs: missing.map(nameOf),
      kind: error?.kind ?? "check",
      reason: reason.filter(Boolean).join(" "),
    };
  });
  return { results, gaps, recorded: todo.length - absent.length, reused: cells.length - todo.length };
}
