import * as record from "./commands/record.js";
import { run as runAny } from "./run.js";

export const run = (args: readonly string[]): Promise<void> => runAny(args, { record });
