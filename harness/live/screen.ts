import { screenAt } from "../judge/checks/evidence.js";
import type { RunContext } from "./context.js";
import { createSettling } from "./settling.js";

type Target = { instance?: string };

/** The agent's screen as plain text, which no profile has read. Without a terminal it is empty. */
export interface RunScreen {
  text(instance?: string): string;
  shows(text: string, instance?: string): boolean;
  /** The position of the latest frame on the timeline, or -1. */
  framePosition(): number;
  /** Waits until the agent is at rest. Use it when nothing else shows that the agent has finished reacting. */
  settle(target?: Target): Promise<void>;
  /** As `settle`, but quick if nothing has happened since the last time. */
  ensureSettled(target?: Target): Promise<void>;
  /** A shorter wait, for when the awaited text is there and only the rest of the redraw may be missing. */
  finishDrawing(target?: Target): Promise<void>;
}

/** Wrapping and box borders break a text across rows, so both are left out of a comparison. */
export const squeeze = (text: string) => text.replace(/[\s\u2500-\u259f]+/g, "");

/** Fills in `${sessionId}`, which is not known when the scenario starts, from the witness. */
export function withSessionId(run: RunContext, text: string, instance?: string): string {
  return text.replaceAll("${sessionId}", (name) => run.witnessed(instance).sessionId ?? name);
}

export function createScreen(run: RunContext): RunScreen {
  const { timeline } = run.recording;
  const settling = createSettling({
    timeline,
    async sync(call) {
      run.waits.throwIfStopped();
      return run.supervisor.sync(call);
    },
    isIdle: (instance) => run.witnessed(instance).running === false,
    redrawsWithinMs: run.agent.tui?.redrawsWithinMs,
    timeoutMs: run.waits.timeoutMs,
  });
  const text = (instance = run.to().instance) => screenAt(timeline, timeline.length, instance) ?? "";
  return {
    text,
    shows: (wanted, instance) => squeeze(text(instance)).includes(squeeze(withSessionId(run, wanted, instance))),
    framePosition() {
      const { instance } = run.to();
      return timeline.findLastIndex((event) => event.type === "frame" && event.instance === instance);
    },
    settle: ({ instance } = run.to()) => settling.settle(instance),
    ensureSettled: ({ instance } = run.to()) => settling.ensureSettled(instance),
    finishDrawing: ({ instance } = run.to()) => settling.finishDrawing(instance),
  };
}
