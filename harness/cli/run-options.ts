import type { Command } from "commander";
import { wholeNumberFrom } from "./values.js";

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface RunOptions {
  jobs?: number;
  /** In milliseconds. */
  timeout?: number;
}

/** The options of every command that runs scenarios live. */
export function addRunOptions(command: Command): Command {
  return command
    .option("--jobs <n>", "how many scenarios run at once", wholeNumberFrom(1))
    .option("--timeout <seconds>", "how long any one wait in a scenario may take", (text) =>
      Math.min(wholeNumberFrom(1)(text) * 1000, LONGEST_TIMER_MS),
    );
}
