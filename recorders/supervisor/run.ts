/** Starts programs beside the agent, as part of the run. */

import { type ChildProcess, spawn } from "node:child_process";
import type { AgentRecorder, LaunchContext, RunPaths } from "../agent.js";
import { CompatError } from "../error.js";
import type { Program, TerminalDriver } from "../terminals/terminal.js";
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
  /** Has every process that the user's command starts ended with the run, wherever in the process tree it goes. */
  adoptMarked(): void;
  removeLater(path: string): void;
  /** Registers something to close before the run's processes are killed. The latest is closed first. */
  onClose(close: () => Promise<void>): void;
}

/** A program's output ends with it, unless it left a background job holding the pipes. */
const DRAIN_MS = 250;

export function spawnProgram(run: Run, { argv: [program = "", ...args], cwd, env }: Program): ChildProcess {
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  if (child.pid !== undefined) run.adopt(child.pid);
  return child;
}

export function runProgram(run: Run, program: Program): ReturnType<LaunchContext["run"]> {
  return new Promise((resolve, reject) => {
    const child = spawnProgram(run, program);
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
      });
    }
    const finish = (code: number | null) => resolve({ code, ...output });
    child.on("close", finish);
    // The immediate lets output that is already in the pipes be read, however late the timer fired.
    child.on("exit", (code) => setTimeout(() => setImmediate(finish, code), DRAIN_MS));
    child.on("error", (cause) => {
      const hint = `Check that it is executable, and named by its full path or found in ${program.env.PATH}.`;
      reject(new CompatError("environment", `Could not run ${program.argv[0]}.`, { cause, hint }));
    });
  });
}
