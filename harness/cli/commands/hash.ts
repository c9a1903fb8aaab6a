import type { Command } from "commander";
import { hashTree } from "../../../recorders/fixture/hash.js";
import { print, printJson } from "../output.js";
import type { SharedOptions } from "../program.js";

export function define(command: Command): void {
  command.argument("<dir>", "any folder").action((directory: string, options: SharedOptions) => {
    const hash = hashTree(directory);
    if (options.json) printJson({ directory, hash });
    else print(hash);
  });
}
