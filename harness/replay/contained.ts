import { CompatError, messageOf } from "../../recorders/error.js";
import { withinLimit } from "../scenario/time-limit.js";

/** A real fixture replays in well under a second. */
const LIMIT_MS = 60_000;

/**
 * A fixture brings its own scenario, records and truth, for whose sense no schema can vouch. Work on it that never ends
 * or that throws must cost that fixture's verdicts only, and the error must name the file.
 */
export function contained<T>(path: string, pureWork: () => T, limitMs = LIMIT_MS): T {
  return attributed(path, () =>
    withinLimit(limitMs, pureWork, () => new Error(`It took more than ${limitMs / 1000} s`)),
  );
}

/** The same with no time limit, for work that has effects: the limit may start its work again. */
export function attributed<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CompatError)) throw unusable(path, error);
    if (error.message.startsWith(path)) throw error;
    throw new CompatError(error.kind, `${path} cannot be replayed. ${error.message}`, {
      cause: error.cause,
      hint: error.hint,
    });
  }
}

/** What a fixture made our own code throw, as that fixture's failure. */
export function unusable(path: string, error: unknown): CompatError {
  return new CompatError("check", `${path} cannot be replayed.`, {
    cause: `${messageOf(error).slice(0, 400)}.`,
    hint: "Record it again. If a fresh recording fails too, report it as a fault in agent-compat.",
  });
}
