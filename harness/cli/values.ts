import { InvalidArgumentError, Option } from "commander";
import type { Size } from "../../recorders/terminals/terminal.js";
import { LARGEST_SCREEN } from "../parse/limits.js";

const SMALLEST_SCREEN: Size = { cols: 20, rows: 10 };

export function parseSize(text: string): Size {
  const match = /^([1-9]\d*)x([1-9]\d*)$/.exec(text);
  if (!match) throw new InvalidArgumentError("A size is COLUMNSxROWS, such as 91x29.");
  const [cols, rows] = [Number(match[1]), Number(match[2])];
  const [least, most] = [SMALLEST_SCREEN, LARGEST_SCREEN];
  if (cols < least.cols || rows < least.rows || cols > most.cols || rows > most.rows) {
    throw new InvalidArgumentError(`Sizes run from ${least.cols}x${least.rows} to ${most.cols}x${most.rows}.`);
  }
  return { cols, rows };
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
