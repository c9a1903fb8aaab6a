import * as parse from "./commands/parse.js";
import { run as runAny } from "./run.js";

export const run = (args: readonly string[]): Promise<void> => runAny(args, { parse });
