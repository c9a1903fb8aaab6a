// How long a run waits for an agent's screen to stand still.
import type { Supervisor } from "../../recorders/supervisor/contract.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { StepFailure } from "./step-failure.js";
import { awaitStillness } from "./stillness.js";

const OWN_NOTES = new Set<TimelineEvent["type"]>(["step", "truth", "observation"]);

type Instance = string | undefined;

export interface Settling {
  /** For when stillness is the only sign that the agent has done what it will. */
  settle(instance: Instance): Promise<void>;
  /** For when what was awaited has come, and only the last of its drawing may not have. */
  finishDrawing(instance: Instance): Promise<void>;
}

export interface SettlingOptions {
  timeline: readonly TimelineEvent[];
  sync: Supervisor["sync"];
  redrawsWithinMs: number | undefined;
  timeoutMs: number;
  platform?: NodeJS.Platform;
}

export function createSettling(options: SettlingOptions): Settling {
  const { timeline, sync, timeoutMs, platform = process.platform } = options;
  // Only Linux can tell an agent that is late from one at rest.
  const briefMs = platform === "linux" ? options.redrawsWithinMs : undefined;
  const settledAt = new Map<Instance, number>();

  async function settle(instance: Instance, stillMs?: number): Promise<void> {
    if (!(await awaitStillness(timeline, instance, () => sync({ instance, patient: true }), timeoutMs, stillMs))) {
      throw new StepFailure(`Waited ${timeoutMs / 1000} s for the screen to settle.`);
    }
    settledAt.set(instance, timeline.length);
  }

  function isUntouched(instance: Instance): boolean {
    const at = settledAt.get(instance);
    return at !== undefined && timeline.slice(at).every(({ type }) => OWN_NOTES.has(type));
  }

  return {
    settle: (instance) => settle(instance),
    async finishDrawing(instance) {
      if (briefMs !== undefined && isUntouched(instance)) {
        const { busy } = await sync({ instance });
        if (!busy && isUntouched(instance)) return;
      }
      await settle(instance, briefMs);
    },
  };
}
