import type { AgentRecorder, RunPaths } from "../agent.js";
import type { TerminalDriver } from "../terminals/terminal.js";
import type { Emit } from "../timeline/events.schema.js";
import type { SupervisorOptions } from "./contract.js";

/** Where a supervisor finds its agents and terminals. */
export interface Registry {
  agentRecorder(id: string): AgentRecorder;
  terminalDriver(id: string): Promise<TerminalDriver>;
}

/** One run, as the code inside its supervisor sees it. */
export interface Run extends Registry, Omit<SupervisorOptions, "onEvent"> {
  paths: RunPaths;
  env: Record<string, string>;
  proxyUrl: string;
  emit: Emit;
  /** Tells the harness that the run cannot go on. */
  lose(error: unknown): void;
  /** Has a process ended with the run. */
  adopt(pid: number): void;
  /** Called before ending a process: with no namespace to mark them, its orphans could not be found afterwards. */
  adoptDescendants(): void;
  removeLater(path: string): void;
  /** Registers something to close before the run's processes are killed. The latest is closed first. */
  onClose(close: () => Promise<void>): void;
}
