import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { fixturePath } from "../../../recorders/fixture/corpus.js";
import { RECORDER_REVISION } from "../../../recorders/fixture/fixture.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { mapStrings } from "../../../recorders/fixture/strings.js";
import { currentPlatform } from "../../../recorders/install/platform.js";
import { createTextRedactor } from "../../../recorders/redaction/redact.js";
import { locateTerminal } from "../../../recorders/terminals/drivers.js";
import type { TerminalBuild } from "../../../recorders/terminals/terminal.js";
import { problemsIn } from "../../../recorders/validate.js";
import { isFixtureOf } from "../../judge/identity.js";
import { type NamedRun, nameRuns } from "../../live/plan.js";
import { loadYaml } from "../../scenario/load.js";
import { listOf } from "../../scenario/query.js";
import { idClash, isScenarioFile, selectScenarios } from "../../scenario/select.js";
import { sizeOf, sizeProblem } from "../../scenario/size.js";
import type { Block } from "./config.schema.js";
import { versionsNamed } from "./versions.js";

/** The blocks of a matrix file. Its scenario files are named from the file's own folder. */
export function loadMatrix(file: string): Block[] {
  const hint = "docs/ci.md has an example, and docs/schemas/matrix.json is its schema.";
  const blocks = loadYaml(file, "matrix", (value) => problemsIn("matrix", value), hint) as Block | Block[];
  const located = (pattern: string) => (isScenarioFile(pattern) ? resolve(dirname(file), pattern) : pattern);
  return listOf(blocks).map((block) => ({
    ...block,
    ...(block.scenarios && { scenarios: block.scenarios.map(located) }),
  }));
}

/** One run of a matrix. */
export interface Cell extends NamedRun {
  agent: string;
  version: string;
  terminal: TerminalBuild;
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export function pathOf(corpus: string, { agent, version, terminal, scenario, variant }: Cell): string {
  return fixturePath(corpus, {
    agent: { id: agent, version },
    platform: currentPlatform(),
    terminal: scenario.terminal === false ? null : terminal,
    scenario,
    variant,
  });
}

function terminalNamed(name: string | undefined): Promise<TerminalBuild> {
  const [id, ...binary] = name?.split("=") ?? [];
  return locateTerminal(id, binary.join("=") || undefined);
}

function sizeNamed(text: string) {
  const problem = sizeProblem(text);
  if (problem) throw new CompatError("usage", `"${text}" is not a size.`, { hint: problem });
  return sizeOf(text);
}

/** Every run of the blocks, each once, with those of one release together. Nothing is installed for it. */
export async function cellsOf(blocks: Block[], onWarning?: (text: string) => void): Promise<Cell[]> {
  const releases = new Map<string, Map<string, Cell>>();
  for (const block of blocks) {
    const scenarios = selectScenarios(block.scenarios ?? []);
    const sizes = block.sizes?.map(sizeNamed) ?? [undefined];
    const terminals = await Promise.all((block.terminals ?? [undefined]).map(terminalNamed));
    for (const [agent, words] of Object.entries(block.versions)) {
      for (const version of await versionsNamed(agentRecorder(agent), listOf(words), onWarning)) {
        const cells = releases.get(`${agent} ${version}`) ?? new Map<string, Cell>();
        releases.set(`${agent} ${version}`, cells);
        const runs = sizes.flatMap((size) => nameRuns({ agent, version }, scenarios, { size }));
        for (const cell of terminals.flatMap((terminal) => runs.map((run) => ({ ...run, agent, version, terminal })))) {
          const path = pathOf(".", cell);
          if (!isDeepStrictEqual((cells.get(path) ?? cell).scenario, cell.scenario)) throw idClash(cell.scenario.id);
          cells.set(path, cell);
        }
      }
    }
  }
  return [...releases.values()].flatMap((cells) => [...cells.values()]);
}

/** Shards are consecutive slices, so that each installs as few releases as possible. */
export function shardOf<T>(cells: T[], { index, count }: Shard): T[] {
  const edge = (nth: number) => Math.ceil((cells.length * nth) / count);
  return cells.slice(edge(index - 1), edge(index));
}

/** Whether the corpus has a valid fixture of this exact scenario, from this revision of the recorder. */
export async function isRecorded(corpus: string, cell: Cell): Promise<boolean> {
  const path = pathOf(corpus, cell);
  return existsSync(path) && (await recordsScenario(path, cell.scenario));
}

/** A manifest holds the scenario with its tokens and this machine's names taken out. */
const redacted = (scenario: Cell["scenario"]) =>
  mapStrings(scenario, createTextRedactor({ paths: { root: "" }, binaries: [] }));

export async function recordsScenario(path: string, scenario: Cell["scenario"]): Promise<boolean> {
  try {
    const { manifest } = await readFixture(path, { schemas: false });
    if (manifest.recorderRevision !== RECORDER_REVISION) return false;
    return isFixtureOf(manifest, scenario) || isFixtureOf(manifest, redacted(scenario));
  } catch (error) {
    if (error instanceof CompatError && error.kind === "check") return false;
    throw error;
  }
}
