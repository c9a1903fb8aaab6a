// Run by a launcher, with its standard output and error on descriptors 8 and 9. It describes the launch to the
// supervisor and prints the reply. Every start of an agent waits for it, so it loads nothing but Node's own modules.
import { execFileSync } from "node:child_process";
import { fstatSync } from "node:fs";
import { connect } from "node:net";
import { isatty } from "node:tty";

export type OutputKind = "terminal" | "pipe" | "empty file" | "other";

/** One start of a launcher. */
export interface LaunchRequest {
  pid: number;
  cwd: string;
  args: string[];
  env: Record<string, string | undefined>;
  stdout: OutputKind;
  stderr: OutputKind | "same as stdout";
  /** The device of the terminal on standard output. */
  terminal: string | null;
}

const [STDOUT, STDERR] = [8, 9];

function kindOf(fd: number): OutputKind {
  const stats = fstatSync(fd);
  if (stats.isFIFO() || stats.isSocket()) return "pipe";
  if (stats.isFile() && stats.size === 0) return "empty file";
  return isatty(fd) ? "terminal" : "other";
}

const identityOf = (fd: number) => `${fstatSync(fd).dev} ${fstatSync(fd).ino}`;

const [socket = "", pid, ...args] = process.argv.slice(2);
const stdout = kindOf(STDOUT);
const request: LaunchRequest = {
  pid: Number(pid),
  cwd: process.cwd(),
  args,
  env: process.env,
  stdout,
  stderr: identityOf(STDOUT) === identityOf(STDERR) ? "same as stdout" : kindOf(STDERR),
  terminal: stdout === "terminal" ? String(execFileSync("/usr/bin/tty", { stdio: [STDOUT, "pipe"] })).trim() : null,
};
connect(socket)
  .on("error", () => {})
  .end(`${JSON.stringify(request)}\n`)
  .pipe(process.stdout);
