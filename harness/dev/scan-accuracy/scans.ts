/** Runs `scan` on one commit of a clone, as a user would: at the repository's root, with no options. */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { CompatError } from "../../../recorders/error.js";
import { readText } from "../../../recorders/text.js";

/** What the measurement needs of a finding in `scan --json`. It is the same in every build that can be measured. */
export interface Finding {
  file: string;
  line: number;
  text: string;
  agent: string;
  fact: string;
  lastSeen: string;
  goneIn: string;
  confidence: "likely" | "possible";
}

export interface Scanner {
  /** The `main.js` of the build to measure. */
  cli: string;
  /** Holds each clone as `owner/name`. */
  clones: string;
  /** Where to keep the output of each scan, and to take it from if it is already there. */
  results?: string;
}

/** The commit is checked out beside its clone, as `owner/name@commit`, and stays there for the next run. */
function checkOut(clones: string, repository: string, commit: string): string {
  const clone = resolve(clones, repository);
  const tree = `${clone}@${commit}`;
  if (existsSync(tree)) return tree;
  try {
    execFileSync("git", ["-C", clone, "worktree", "add", "--force", "--detach", tree, commit], { stdio: "pipe" });
  } catch (cause) {
    throw new CompatError("usage", `Could not check out ${commit} from ${clone}.`, {
      cause,
      hint: `Clone https://github.com/${repository} there, and fetch refs/pull/*/head if it lacks the commit.`,
    });
  }
  return tree;
}

function findingsIn(output: string): Finding[] | undefined {
  try {
    return JSON.parse(output).findings;
  } catch {
    return undefined;
  }
}

/** Throws if the scan gives no result, which must not pass for a scan that found nothing. */
export function scanCommit({ cli, clones, results }: Scanner, repository: string, commit: string): Finding[] {
  const kept = results && resolve(results, `${repository}@${commit}.json`);
  const earlier = kept && existsSync(kept) ? findingsIn(readText(kept)) : undefined;
  if (earlier) return earlier;

  const { stdout, stderr } = spawnSync(process.execPath, [resolve(cli), "scan", ".", "--json"], {
    cwd: checkOut(clones, repository, commit),
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const findings = findingsIn(stdout);
  if (!findings) {
    throw new CompatError("check", `scan gave no result for ${repository} at ${commit}.`, { cause: stderr || stdout });
  }
  if (kept) {
    mkdirSync(dirname(kept), { recursive: true });
    writeFileSync(kept, stdout);
  }
  return findings;
}
