import { type Context, createContext, Script } from "node:vm";
import { CompatError } from "../../recorders/error.js";

/** The catalogue's own patterns take under a millisecond. */
const PATTERN_LIMIT_MS = 5000;

let runner: { script: Script; context: Context } | undefined;

/**
 * The result of pure, synchronous work, or `overrun()` thrown once it has used up the limit. Time in which the process
 * hardly ran, as on a starved or sleeping machine, does not count: the work then starts again, with longer.
 */
export function withinLimit<T>(limitMs: number, work: () => T, overrun: () => Error): T {
  runner ??= { script: new Script("work()"), context: createContext() };
  const { script, context } = runner;
  const before = process.cpuUsage();
  for (let timeout = limitMs; ; timeout *= 2) {
    try {
      context.work = work;
      // No timer fires inside a regular expression, but the timeout of `vm` ends one.
      return script.runInContext(context, { timeout, displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      const { user, system } = process.cpuUsage(before);
      if ((user + system) / 1000 > limitMs / 4) throw overrun();
    } finally {
      context.work = undefined;
    }
  }
}

/** Runs a scenario's regular expression, which may backtrack for ever. */
export function matching<T>(pattern: string, work: () => T, limitMs = PATTERN_LIMIT_MS): T {
  return withinLimit(limitMs, work, () => {
    const quoted = JSON.stringify(pattern.slice(0, 200));
    return new CompatError("usage", `The regular expression ${quoted} ran for more than ${limitMs / 1000} s.`, {
      hint: "Rewrite it so that no text can be matched in many ways, as by (a+)+.",
    });
  });
}
