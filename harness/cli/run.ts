import { reportFailure } from "./failure.js";
import { handleSignals } from "./interrupt.js";
import { tolerateClosedPipes } from "./output.js";
import { type CommandModule, runProgram } from "./program.js";

/** Runs the command line as this process's whole work. A command that is not in `loaded` is loaded from its file. */
export async function run(args: readonly string[], loaded: Record<string, CommandModule> = {}): Promise<void> {
  tolerateClosedPipes();
  handleSignals();
  try {
    await runProgram(args, async (name) => loaded[name] ?? import(`./commands/${name}.js`));
  } catch (error) {
    // Read from the arguments themselves, since the error may be that they could not be parsed.
    reportFailure(error, { json: args.includes("--json"), debug: args.includes("--debug") });
  }
}
