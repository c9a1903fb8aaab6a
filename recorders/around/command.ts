/** A command that runs until it is ended, so that a sweep can look at an agent in the middle of one. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { CompatError } from "../error.js";
import { pollUntil } from "../poll.js";
import type { AgentProcess } from "./agent-process.js";
import type { Lab, Trial } from "./trial.js";

export const LONG_COMMAND = { run: { command: "touch started && sleep 600" } };

const LISTING_MS = 100;
const DEADLINE_MS = 120_000;

/** Waits for the command, and gives the processes from the agent's child down to the `sleep`. */
export async function runningCommand({ context }: Lab, trial: Trial, agent: AgentProcess) {
  await agent.waitFor("the command to start", () => existsSync(join(trial.paths.workspace, "started")) || undefined);
  let chain: { pid: number; name: string }[] | undefined;
  async function look(): Promise<boolean> {
    const argv = ["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "comm="];
    const { stdout } = await context.run({ argv, cwd: trial.paths.root, env: context.env });
    const rows = [...stdout.matchAll(/^ *(\d+) +(\d+) +(.+)$/gm)].map(([, pid, parent, name = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      name: basename(name),
    }));
    const below = (pid: number): (typeof rows)[] =>
      rows
        .filter(({ parent }) => parent === pid)
        .flatMap((row) => [[row], ...below(row.pid).map((rest) => [row, ...rest])]);
    chain = below(agent.pid).find((each) => each.at(-1)?.name === "sleep");
    return chain !== undefined;
  }
  await pollUntil(look, DEADLINE_MS, LISTING_MS);
  if (chain) return chain;
  throw new CompatError("check", "The scripted command is not among the agent's descendants.");
}
