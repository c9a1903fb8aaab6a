import type { Command } from "commander";
import { CompatError } from "../../recorders/error.js";
import { shellWord } from "../../recorders/fixture/strings.js";
import { writeFixture } from "../../recorders/fixture/write.js";
import type { Hosting } from "../integrate/host/host.js";
import { type CommandRun, NotReady } from "../integrate/up/command-run.js";
import { interruptible, stoppable } from "./interrupt.js";
import { wholeNumberFrom } from "./options.js";
import { note, print, warn } from "./output.js";
import type { SharedOptions } from "./program.js";
import { addTarget, requiredTargets } from "./target.js";

export interface AgentFlags extends SharedOptions {
  timeout?: number;
  record?: string;
}

/** The flags that `up` and `exec` share. */
export function addAgentFlags(command: Command): Command {
  return addTarget(command, (agent) => `the release of ${agent} to use, or "latest"`)
    .option("--model-script <file>", "YAML or JSON: the model's steps, and your hooks, files and overlays")
    .option("--setup <command>", "a shell command, run in the workspace before each agent starts")
    .option("--binary <path>", "a build that you already have, in place of npm's")
    .option("--record <file>", "keep the agent's screens, pipes, requests and transcripts in this .tar.gz")
    .option("--timeout <seconds>", "how long any one wait may take (default: 30)", wholeNumberFrom(1));
}

export function hostedOptions<Flags extends AgentFlags>(options: Flags) {
  const { timeout, record, ...rest } = options;
  const targets = requiredTargets(options);
  if (record !== undefined && !record.endsWith(".tar.gz")) {
    throw new CompatError("usage", `--record ${record} is not the name of a .tar.gz file.`);
  }
  return {
    ...rest,
    targets,
    timeoutMs: timeout && timeout * 1000,
    follows: record === undefined ? ("screens" as const) : ("everything" as const),
    onProgress: note,
  };
}

/** Prints the run's warnings, keeps its recordings if asked, and gives its exit code. */
export async function concluded(running: Promise<CommandRun>, options: AgentFlags): Promise<number> {
  async function keep(recording: CommandRun["recording"] | undefined): Promise<void> {
    const { record } = options;
    if (record === undefined || !recording) return;
    for (const [index, { agent }] of requiredTargets(options).entries()) {
      const path = index === 0 ? record : record.replace(/\.tar\.gz$/, `.${agent}.tar.gz`);
      await writeFixture(path, recording(agent));
      note(`Recorded. See it with: agent-compat show ${shellWord(path)}`);
    }
  }
  const run = await running.catch(async (error: unknown) => {
    if (error instanceof NotReady) await keep(error.recording);
    throw error;
  });
  run.warnings.forEach(warn);
  await keep(run.recording);
  return run.code;
}

/** Runs `up`, `exec` or `serve` for a command, or for a person until Ctrl-C, and exits as the command did. */
export async function hostFor(command: string[], { json }: SharedOptions, work: (hosting: Hosting) => Promise<number>) {
  if (json && command.length > 0) {
    throw new CompatError("usage", "--json cannot go with a command, which owns standard output.");
  }
  const announce: Hosting["announce"] = (env, attach) => {
    const exports = Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`);
    // One line, since its reader cannot wait for the output to end.
    print(json ? JSON.stringify({ env, attach }) : exports.join("\n"));
    for (const words of attach) note(`Attach with: ${words.map(shellWord).join(" ")}`);
    note('With those variables set, "agent-compat control" controls it. Ctrl-C ends it.');
  };
  const guarded = command.length > 0 ? interruptible : stoppable;
  process.exitCode = await guarded<number>((signal) =>
    work({ command, signal, announce }).catch((error: unknown) => (signal.aborted ? 0 : Promise.reject(error))),
  );
}
