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
  /** As `settle`, but one look will do if nothing has happened since the last. */
  ensureSettled(instance: Instance): Promise<void>;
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
  const latest = new Map<Instance, { at: number; stillMs: number | undefined }>();

  async function settle(instance: Instance, stillMs?: number): Promise<void> {
    if (!(await awaitStillness(timeline, instance, () => sync({ instance, patient: true }), timeoutMs, stillMs))) {
      throw new StepFailure(`Waited ${timeoutMs / 1000} s for the screen to settle.`);
    }
    latest.set(instance, { at: timeline.length, stillMs });
  }

  function isSettled(instance: Instance, stillMs?: number): boolean {
    const last = latest.get(instance);
    if (!last || (last.stillMs !== undefined && stillMs === undefined)) return false;
    return timeline.slice(last.at).every(({ type }) => OWN_NOTES.has(type));
  }

  async function ensureSettled(instance: Instance, stillMs?: number): Promise<void> {
    const stays = isSettled(instance, stillMs) && !(await sync({ instance })).busy && isSettled(instance, stillMs);
    if (!stays) await settle(instance, stillMs);
  }

  // Only Linux can tell an agent that is late from one at rest.
  const briefMs = platform === "linux" ? options.redrawsWithinMs : undefined;
  if (briefMs === undefined) return { settle, ensureSettled: settle, finishDrawing: settle };
  return { settle, ensureSettled, finishDrawing: (instance) => ensureSettled(instance, briefMs) };
}
