import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sandboxedCli } from "../../cli/cli.testkit.js";

/**
 * Files as users stored them with a released version, which are never edited or recorded again. Those at the top are of
 * b409692. Each folder that is named after a commit has the baseline that it wrote for its whole corpus.
 */
export const STORED = join(import.meta.dirname, "stored");

export function cliAmongStoredFiles() {
  const cli = sandboxedCli();
  cpSync(STORED, cli.cwd, { recursive: true });
  return cli;
}

export const python = (file) => `PATH=/usr/local/bin:/usr/bin:/bin python3 ${file}`;

export const WHOLE_BASELINES = [
  ["b409692/baseline.json", "adapter.py"],
  ["1128eb3/baseline.json", "1128eb3/adapter.py"],
];

/** Scores the bundled corpus of today. */
export async function scoreBundled(cli, baseline, adapter, ...args) {
  rmSync(join(cli.cwd, "fixtures"), { recursive: true, force: true });
  const { stdout } = await cli.start(["score", "--json", "--adapter", python(adapter), "--baseline", baseline, ...args])
    .ended;
  const { cases, checks, stale } = JSON.parse(stdout);
  return { cases, stale, failed: checks.filter(({ verdict }) => verdict === "fail").map(({ seen }) => seen) };
}
