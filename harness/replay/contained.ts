import { CompatError, messageOf } from "../../recorders/error.js";
import { withinLimit } from "../scenario/time-limit.js";

/** A real fixture replays in well under a second. */
const LIMIT_MS = 60_000;

/**
 * A fixture brings its own scenario, records and truth, for whose sense no schema can vouch. Work on it that never ends
 * or that throws must cost that fixture's verdicts only, and the error must name the file.
 */
export function contained<T>(path: string, work: () => T, limitMs = LIMIT_MS): T {
  const failed = `${path} cannot be replayed.`;
  const hint = "Record it again. If a fresh recording fails too, report it as a fault in agent-compat.";
  const overrun = () => new CompatError("check", failed, { cause: `It took more than ${limitMs / 1000} s.`, hint });
  try {
    return withinLimit(limitMs, work, overrun);
  } catch (error) {
    if (!(error instanceof CompatError)) {
      throw new CompatError("check", failed, { cause: `${messageOf(error).slice(0, 400)}.`, hint });
    }
    if (error.message.startsWith(path)) throw error;
    throw new CompatError(error.kind, `${failed} ${error.message}`, { cause: error.cause, hint: error.hint });
  }
}
