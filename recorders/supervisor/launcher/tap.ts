import { startTimeOf } from "../../sandbox/processes.js";

/** Records one agent that someone else started. */
export interface Tap {
  /** Shell code that the launcher runs before it starts the agent. */
  prepare?: string;
  /** The shell's redirections for the agent. */
  redirections?: string;
  /** Emits whatever has not been emitted yet. */
  flush(): Promise<void>;
}

/** Calls `onTick` while a process that is not our child runs, and `onEnd` once it has ended. */
export function whileRunning(pid: number, everyMs: number, onTick: () => unknown, onEnd: () => void = () => {}): void {
  const startTime = startTimeOf(pid);
  async function tick(): Promise<void> {
    if (startTime === null || startTimeOf(pid) !== startTime) return onEnd();
    await onTick();
    setTimeout(tick, everyMs).unref();
  }
  setTimeout(tick, everyMs).unref();
}
