import { InvalidArgumentError, Option } from "commander";
import type { Size } from "../../recorders/terminals/terminal.js";
import { sizeOf, sizeProblem } from "../scenario/size.js";

export function parseSize(text: string): Size {
  const problem = sizeProblem(text);
  if (problem) throw new InvalidArgumentError(problem);
  return sizeOf(text);
}

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

/** `--scenario`, whose value is a list, or undefined if it was not given. */
export function scenarioOption(): Option {
  const help = 'scenario ids, globs, files or "core", comma-separated; may repeat (default: all)';
  return new Option("--scenario <ids>", help).argParser((text, earlier: string[] | undefined) => {
    const patterns = text.split(",").map((pattern) => pattern.trim());
    if (patterns.includes("")) throw new InvalidArgumentError("It has an empty name.");
    return [...(earlier ?? []), ...patterns];
  });
}
