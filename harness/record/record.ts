import type { AgentRecorder } from "../../recorders/agent.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import { useBinary } from "../../recorders/install/binary.js";
import { install } from "../../recorders/install/install.js";
import { locateTerminal } from "../../recorders/terminals/drivers.js";
import type { Result } from "../../reports/result.schema.js";
import { notCovered } from "../replay/coverage.js";
import { selectScenarios } from "../scenario/select.js";
import { type BatchOptions, recordBatch } from "./batch.js";
import { nameOf, type Overrides, planRuns } from "./plan.js";

export interface RecordOptions extends BatchOptions, Overrides {
  agent: string;
  version: string;
  /** Ids, globs, files or `core`. None means the whole catalogue. */
  scenarios: string[];
  terminal?: string;
  terminalBinary?: string;
  binary?: string;
}

export async function obtain(
  agent: AgentRecorder,
  options: Pick<RecordOptions, "binary" | "version">,
  onInstall: (text: string) => void,
) {
  const { binary, version } = options;
  if (binary !== undefined) return useBinary(agent, binary, version === "latest" ? undefined : version);
  return install(agent, version, onInstall);
}

/** Installs a release, runs the scenarios that apply to it, and stores their fixtures. */
export async function record(options: RecordOptions): Promise<{ results: Result[]; notCovered: string[] }> {
  const { onProgress = () => {} } = options;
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
  const results = await recordBatch(
    installed,
    runs.map((run) => ({ ...run, terminal })),
    options,
  );
  return { results, notCovered: notCovered(results) };
}
