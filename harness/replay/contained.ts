import { createContext, Script } from "node:vm";
import { CompatError, messageOf } from "../../recorders/error.js";

/** A real fixture replays in well under a second. */
const LIMIT_MS = 60_000;

/** Shared, since making a context takes milliseconds. It only lends its timeout, and holds nothing between calls. */
const context = createContext();
const call = new Script("replay()");

/**
 * A fixture brings its own regular expressions and commands, which no schema can vouch for. One that never ends or
 * that throws must cost that fixture's verdicts only, and the error must name the file.
 */
export function contained<T>(path: string, replay: () => T, limitMs = LIMIT_MS): T {
  try {
    // No timer fires inside a regular expression, but the timeout of `vm` ends one.
    return call.runInContext(Object.assign(context, { replay }), { timeout: limitMs, displayErrors: false });
  } catch (error) {
    if (error instanceof CompatError) throw error;
    const timedOut = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw new CompatError("check", `${path} cannot be replayed.`, {
      cause: timedOut ? `It took more than ${limitMs / 1000} s.` : `${messageOf(error)}.`,
      hint: timedOut
        ? "Simplify the regular expressions in its scenario, and record it again."
        : "Record it again. If a fresh recording fails too, report it as a fault in agent-compat.",
    });
  } finally {
    context.replay = undefined;
  }
}
