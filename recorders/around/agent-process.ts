/** An agent on pipes, for a sweep. Nothing that it prints goes on the timeline. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { parseOrKeep } from "../../profiles/json.js";
import { CompatError } from "../error.js";
import type { Pipe } from "../headless-client.js";
import type { Program } from "../terminals/terminal.js";

/** No finding rests on this. A wait that reaches it ends the run in an error. */
const DEADLINE_MS = 180_000;
/** For conditions that the agent's output does not announce, such as a file. */
const POLL_MS = 50;

/** The agent ended before it did what was awaited. */
export class AgentEnded extends CompatError {
  constructor(what: string, stderr: string) {
    super("check", `The agent ended during the wait for ${what}.`, { cause: stderr.trim().slice(-600) || undefined });
  }
}

export interface AgentProcess extends Pipe {
  pid: number;
  stderr(): string;
  onOutput(listener: (record: unknown) => void): void;
  kill(signal: NodeJS.Signals): void;
  /** Closes standard input, and gives the exit code or the signal's name once the agent has ended. */
  end(): Promise<number | string>;
}

export function startProcess({ argv: [binary = "", ...args], cwd, env }: Program): AgentProcess {
  const child = spawn(binary, args, { cwd, env });
  const [input, output]: [unknown[], unknown[]] = [[], []];
  const events = new EventEmitter();
  let stderr = "";
  let ending: number | string | undefined;

  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  const lines = createInterface({ input: child.stdout }).on("line", (line) => {
    output.push(parseOrKeep(line));
    events.emit("output", output.at(-1));
  });
  // A helper that outlives the agent may keep standard error open, so only standard output is read to its end.
  Promise.all([once(child, "exit"), once(lines, "close")]).then(
    ([[code, signal]]) => setImmediate(() => (ending = code ?? signal)),
    (error) => ([ending, stderr] = ["not started", String(error)]),
  );

  const nextOutput = () =>
    new Promise<void>((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        events.off("output", wake);
        resolve();
      };
      const timer = setTimeout(wake, POLL_MS);
      events.on("output", wake);
    });

  async function waitFor<T>(what: string, find: () => T | undefined): Promise<T> {
    const deadline = performance.now() + DEADLINE_MS;
    for (; ; await nextOutput()) {
      const found = find();
      if (found !== undefined) return found;
      if (ending !== undefined) throw new AgentEnded(what, stderr);
      if (performance.now() > deadline) throw new CompatError("check", `Waited ${DEADLINE_MS / 1000} s for ${what}.`);
    }
  }

  return {
    pid: child.pid ?? Number.NaN,
    input: () => input,
    output: () => output,
    stderr: () => stderr,
    onOutput: (listener) => void events.on("output", listener),
    kill: (signal) => void child.kill(signal),
    waitFor,
    async write(record) {
      input.push(record);
      child.stdin.write(`${JSON.stringify(record)}\n`);
    },
    end() {
      child.stdin.end();
      return waitFor("the agent to exit", () => ending);
    },
  };
}
