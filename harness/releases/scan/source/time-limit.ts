import { createContext, Script } from "node:vm";

const context = createContext({});
const call = new Script("work()");

/**
 * The result of synchronous work, or null if it ran out of time or stack. The patterns of `.gitignore` run
 * on JavaScript's backtracking regular expressions, which only the timeout of `vm` can interrupt.
 */
export function withinTime<T>(limitMs: number, work: () => T): T | null {
  context.work = work;
  try {
    return call.runInContext(context, { timeout: limitMs });
  } catch (error) {
    if (error instanceof RangeError || (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT")
      return null;
    throw error;
  }
}
