import { CompatError } from "../../recorders/error.js";
import type { Hosting } from "../up/host.js";
import { interruptible, stoppable } from "./interrupt.js";
import { note, print } from "./output.js";
import type { SharedOptions } from "./program.js";

const shellWord = (word: string) => (/^[\w%./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Runs `up` or `serve` for a command, or for a person until Ctrl-C, and exits as the command did. */
export async function hostFor(command: string[], { json }: SharedOptions, work: (hosting: Hosting) => Promise<number>) {
  if (json && command.length > 0) {
    throw new CompatError("usage", "--json cannot go with a command, which owns standard output.");
  }
  const announce: Hosting["announce"] = (env, attach) => {
    const exports = Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`);
    // One line, since its reader cannot wait for the output to end.
    print(json ? JSON.stringify({ env, attach }) : exports.join("\n"));
    for (const words of attach) note(`Attach with: ${words.map(shellWord).join(" ")}`);
    note('With those variables set, "agent-compat control" steers it. Ctrl-C ends it.');
  };
  const guarded = command.length > 0 ? interruptible : stoppable;
  process.exitCode = await guarded<number>((signal) =>
    work({ command, signal, announce }).catch((error: unknown) => (signal.aborted ? 0 : Promise.reject(error))),
  );
}
