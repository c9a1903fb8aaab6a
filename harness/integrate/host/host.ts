// What `up`, `exec` and `serve` share: they hand a command its variables, or print them for a person, and wait.
import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { CompatError } from "../../../recorders/error.js";
import { CONTROL_VARIABLE, type ControlMethods, listenForControl } from "./control.js";

/** A command that is asked to end is killed after this long. */
const GRACE_MS = 5000;

const CAPTURED: SpawnOptions = { stdio: ["ignore", "pipe", "pipe"], detached: true };

export interface Hosting {
  /** None means a person, who ends it with a signal. */
  command: string[];
  signal: AbortSignal;
  /** Called, when there is no command, once everything listens. */
  announce(env: Record<string, string>, attach: string[][]): void;
  /** Takes all that the command prints. The command then has no input, and does not get the terminal's Ctrl-C. */
  onOutput?(bytes: Buffer): void;
}

interface Hosted {
  env: Record<string, string>;
  methods: ControlMethods;
  /** A private folder for the control socket. A run's own is removed by its supervisor even if this process is killed. */
  folder: string;
  /** The commands with which a person can join. */
  attach?: string[][] | undefined;
  onStart?(pid: number): void;
}

/** Never under TMPDIR, since a socket's path must fit in 104 bytes. */
export function socketFolder(): { path: string; remove(): void } {
  const path = mkdtempSync(join(realpathSync("/tmp"), "ac-serve-"));
  const erase = () => rmSync(path, { recursive: true, force: true });
  const forget = onExit(erase);
  return {
    path,
    remove() {
      forget();
      erase();
    },
  };
}

async function runCommand({ command, signal, onOutput }: Hosting, variables: object, onStart: Hosted["onStart"]) {
  const [program = "", ...args] = command;
  // An empty variable is one to leave out.
  const cleared = Object.entries(variables).map(([name, value]) => [name, value || undefined]);
  const env = { ...process.env, ...Object.fromEntries(cleared) };
  const child = spawn(program, args, onOutput ? { env, ...CAPTURED } : { env, stdio: "inherit" });
  if (onOutput) for (const stream of [child.stdout, child.stderr]) stream?.on("data", onOutput);
  if (child.pid !== undefined) onStart?.(child.pid);
  const end = () => {
    child.kill("SIGTERM");
    setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
  };
  signal.addEventListener("abort", end);
  try {
    const [code, endedBy] = await once(child, "exit");
    return code ?? 128 + constants.signals[endedBy as NodeJS.Signals];
  } catch (cause) {
    const hint = "Name a program and its arguments after --. For a line of shell, use: -- sh -c 'LINE'";
    throw new CompatError("usage", `Could not run "${program}".`, { cause, hint });
  } finally {
    signal.removeEventListener("abort", end);
  }
}

/** Gives the command's exit code. */
export async function host(hosted: Hosted, hosting: Hosting): Promise<number> {
  const { command, signal, announce } = hosting;
  const socket = join(hosted.folder, "control.sock");
  const control = await listenForControl(socket, hosted.methods);
  const env = { ...hosted.env, [CONTROL_VARIABLE]: socket };
  try {
    signal.throwIfAborted();
    if (command.length > 0) return await runCommand(hosting, env, hosted.onStart);
    announce(env, hosted.attach ?? []);
    await once(signal, "abort");
    return 0;
  } finally {
    control.close();
  }
}
