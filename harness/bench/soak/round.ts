import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { CompatError } from "../../../recorders/error.js";
import type { Report, Result } from "../../../reports/result.schema.js";
import type { Failure } from "../../cli/failure.js";
import { prepareFolder } from "../../report/write.js";

const CLI = join(import.meta.dirname, "../../cli/main.js");

/** Runs `record` once, as a user would, with its corpus, report and log in `folder`. A string says why it gave none. */
export async function recordRound(args: string[], folder: string, signal: AbortSignal): Promise<Result[] | string> {
  const places = ["--corpus", join(prepareFolder(folder), "corpus"), "--out", join(folder, "report")];
  const child = spawn(process.execPath, [CLI, "record", "--json", ...args, ...places], { stdio: "pipe" });
  const stop = () => child.kill("SIGTERM");
  signal.addEventListener("abort", stop);
  const [stdout, stderr, [code, killer]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  signal.removeEventListener("abort", stop);
  signal.throwIfAborted();
  writeFileSync(join(folder, "record.log"), stderr);
  if (!stdout.endsWith("}\n")) return `record ended with ${killer ?? `exit code ${code}`} and no report`;
  const document: Report | { error: Failure } = JSON.parse(stdout);
  if (!("error" in document)) return document.results;
  const { kind, message, cause, hint } = document.error;
  if (kind === "usage") throw new CompatError(kind, message, { cause: cause ?? undefined, hint: hint ?? undefined });
  return `${message} ${cause ?? ""}`.trim();
}
