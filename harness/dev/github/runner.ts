// What a step can say to GitHub's runner, and how it runs the command line.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { packagePath } from "../../../recorders/package-path.js";
import { annotation } from "../../../reports/scan/ci.js";
import { describeFailure } from "../../cli/failure.js";
import { printRunnerCommands } from "../../cli/output.js";

/** GitHub drops a step's whole summary if it is over 1 MiB. */
const SUMMARY_BYTES = 1_000_000;

export function variable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new CompatError("usage", `${name} is not set.`, { hint: "This runs as a step of a GitHub workflow." });
}

/** An address within the repository's pages on GitHub. */
export const repositoryUrl = (path: string): string =>
  `${variable("GITHUB_SERVER_URL")}/${variable("GITHUB_REPOSITORY")}/${path}`;

export const runUrl = (): string => repositoryUrl(`actions/runs/${variable("GITHUB_RUN_ID")}`);

/** The value must be on one line. */
export function setOutput(name: string, value: string): void {
  appendFileSync(variable("GITHUB_OUTPUT"), `${name}=${value}\n`);
}

export function annotate(level: "error" | "warning" | "notice", message: string): void {
  printRunnerCommands(annotation(level, message));
}

export function annotateFailure(error: unknown): void {
  const { message, cause, hint } = describeFailure(error);
  annotate("error", [message, cause, hint].filter(Boolean).join("\n"));
}

/** Cuts Markdown at the end of a line, closes a code block that the cut leaves open, and says where the rest is. */
export function fitted(markdown: string, bytes: number, whereAllIs: string): string {
  const lines = markdown.trimEnd().split("\n");
  let [used, kept, fence] = [0, 0, ""];
  for (const line of lines) {
    used += Buffer.byteLength(line) + 1;
    if (used > bytes) break;
    kept++;
    fence = fence === "" ? (/^`{3,}(?=[^`]*$)/.exec(line)?.[0] ?? "") : line === fence ? "" : fence;
  }
  if (kept === lines.length) return lines.join("\n");
  const remark = `**${lines.length - kept} more lines do not fit here.** All of them are in ${whereAllIs}.`;
  return [...lines.slice(0, kept), ...(fence ? [fence] : []), "", remark].join("\n");
}

/** Writes the step's summary from Markdown by file name. Each document gets an equal share of the room. */
export function summarise(documents: Record<string, string>): void {
  const entries = Object.entries(documents);
  const parts = entries.map(([name, markdown]) =>
    fitted(markdown, SUMMARY_BYTES / entries.length, `\`${name}\`, in this run's artifacts`),
  );
  appendFileSync(variable("GITHUB_STEP_SUMMARY"), parts.map((part) => `${part}\n\n`).join(""));
}

/** Runs `agent-compat`. Its standard output goes to the log, unless `--json` follows the command's name. */
export async function cli(...args: string[]): Promise<{ code: number; stdout: string }> {
  const output = args[1] === "--json" ? "pipe" : "inherit";
  const main = packagePath("dist/harness/cli/main.js");
  const child = spawn(process.execPath, [main, ...args], { stdio: ["ignore", output, "inherit"] });
  const [stdout, [code]] = await Promise.all([child.stdout ? text(child.stdout) : "", once(child, "close")]);
  return { code: code ?? EXIT_CODES.environment, stdout };
}

export type Cli = typeof cli;
