import { type Command, InvalidArgumentError, Option } from "commander";
import type { Size } from "../../recorders/terminals/terminal.js";
import { sizeOf, sizeProblem } from "../scenario/size.js";

export function parseSize(text: string): Size {
  const problem = sizeProblem(text);
  if (problem) throw new InvalidArgumentError(problem);
  return sizeOf(text);
}

export function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^\d{1,4}\/\d{1,4}$/.test(text) ? text.split("/").map(Number) : [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("A shard is i/n, with i from 1 to n, such as 2/4.");
}

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

/** `--scenario`, whose value is a list, or undefined if it was not given. */
export function scenarioOption(): Option {
  const help = 'scenario ids, globs, files, "core" or "survey", comma-separated; may repeat (default: all)';
  return new Option("--scenario <ids>", help).argParser((text, earlier: string[] | undefined) => {
    const patterns = text.split(",").map((pattern) => pattern.trim());
    if (patterns.includes("")) throw new InvalidArgumentError("It has an empty name.");
    return [...(earlier ?? []), ...patterns];
  });
}

/** The parser of an option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []) => [...earlier, text];

/** `--area`, which takes a list with commas and may be repeated. */
export function areaOption(areas: readonly string[], description: string): Option {
  const known = [...new Set(areas)];
  return new Option("--area <areas>", `${description}: ${known.join(", ")}`).argParser(
    (value, earlier: string[] = []) => {
      const given = value.split(",").map((area) => area.trim().toLowerCase().replace("behavior", "behaviour"));
      if (given.some((area) => !known.includes(area)))
        throw new InvalidArgumentError(`Choose from ${known.join(", ")}.`);
      return [...earlier, ...given];
    },
  );
}

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Reads a number of seconds. */
export const milliseconds = (text: string) => Math.min(wholeNumberFrom(1)(text) * 1000, LONGEST_TIMER_MS);

export interface RunOptions {
  jobs?: number;
  /** In milliseconds. */
  timeout?: number;
}

/** The options of every command that runs scenarios live. */
export function addRunOptions(command: Command): Command {
  return command
    .option("--jobs <n>", "how many scenarios run at once (default: 3 a core, at most 8)", wholeNumberFrom(1))
    .option("--timeout <seconds>", "how long any one wait in a scenario may take (default: 30)", milliseconds);
}
