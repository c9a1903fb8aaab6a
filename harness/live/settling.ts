// Waiting for an agent to come to rest.
import { setTimeout as sleep } from "node:timers/promises";
import { plainText } from "../../profiles/screen/screen.js";
import type { Supervisor } from "../../recorders/supervisor/contract.js";
import type { EventOf, TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { StepFailure } from "./waits.js";

/** Claude Code writes its transcript every 100 ms, and Codex takes Enter for pasted text for 120 ms after a burst of keys. */
const STILL_MS = 120;
const STILL_SAMPLES = 3;

const ACTIVITY = new Set<TimelineEvent["type"]>(["transcript", "session", "model.request", "model.step", "input"]);

/** Letters only: spinners and elapsed seconds keep moving on a screen that is otherwise at rest. */
const wordsOf = (ansi: string) => plainText(ansi).replace(/\P{L}+/gu, "");

/** Once no turn runs, a title that still moves shows that the front end has not yet drawn the turn's end. */
const differs = (before: EventOf<"frame"> | undefined, after: EventOf<"frame">, idle: boolean) =>
  wordsOf(before?.ansi ?? "") !== wordsOf(after.ansi) || (idle && before?.title !== after.title);

/**
 * Resolves once the agent has been at rest for `stillMs`, or false at the deadline. A sample in which the agent
 * was waiting for a processor does not count, so a loaded machine makes this slower and not wrong. An animated agent
 * may always be waiting for one, but a new frame shows that it has run.
 */
export async function awaitStillness(
  timeline: readonly TimelineEvent[],
  instance: string | undefined,
  sync: () => Promise<{ busy: boolean }>,
  timeoutMs: number,
  { stillMs = STILL_MS, isIdle }: { stillMs?: number | undefined; isIdle?: () => boolean } = {},
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  const latest = timeline.findLast((event) => event.type === "frame" && event.instance === instance);
  let frame = latest?.type === "frame" ? latest : undefined;
  let seen = timeline.length;
  for (let still = 0; still < STILL_SAMPLES; ) {
    if (performance.now() > deadline) return false;
    await sleep(stillMs / STILL_SAMPLES);
    const { busy } = await sync();
    const events = timeline.slice(seen).filter((each) => each.instance === instance);
    if (!busy || events.some((event) => event.type === "frame")) still += 1;
    // Asked at each sample, because a turn may start during the wait.
    const idle = isIdle?.() ?? false;
    for (const event of events) {
      if (event.type === "frame" ? differs(frame, event, idle) : ACTIVITY.has(event.type)) still = 0;
      if (event.type === "frame") frame = event;
    }
    seen = timeline.length;
  }
  return true;
}

const RUNNER_EVENTS = new Set<TimelineEvent["type"]>(["step", "truth", "observation"]);

type Instance = string | undefined;

/** `RunScreen` says when to use each. */
export interface Settling {
  settle(instance: Instance): Promise<void>;
  ensureSettled(instance: Instance): Promise<void>;
  finishDrawing(instance: Instance): Promise<void>;
}

export interface SettlingOptions {
  timeline: readonly TimelineEvent[];
  sync: Supervisor["sync"];
  /** Whether the witness says that no turn runs. */
  isIdle(instance: Instance): boolean;
  redrawsWithinMs: number | undefined;
  timeoutMs: number;
  platform?: NodeJS.Platform;
}

export function createSettling(options: SettlingOptions): Settling {
  const { timeline, sync, isIdle, timeoutMs, platform = process.platform } = options;
  const latest = new Map<Instance, { at: number; stillMs: number | undefined }>();

  async function settle(instance: Instance, stillMs?: number): Promise<void> {
    const look = () => sync({ instance, patient: true });
    if (!(await awaitStillness(timeline, instance, look, timeoutMs, { stillMs, isIdle: () => isIdle(instance) }))) {
      throw new StepFailure(`Waited ${timeoutMs / 1000} s for the screen to settle.`);
    }
    latest.set(instance, { at: timeline.length, stillMs });
  }

  function isSettled(instance: Instance, stillMs?: number): boolean {
    const last = latest.get(instance);
    if (!last || (last.stillMs !== undefined && stillMs === undefined)) return false;
    return timeline.slice(last.at).every(({ type }) => RUNNER_EVENTS.has(type));
  }

  async function ensureSettled(instance: Instance, stillMs?: number): Promise<void> {
    const stays = isSettled(instance, stillMs) && !(await sync({ instance })).busy && isSettled(instance, stillMs);
    if (!stays) await settle(instance, stillMs);
  }

  // The brief wait was measured on Linux only.
  const briefMs = platform === "linux" ? options.redrawsWithinMs : undefined;
  if (briefMs === undefined) return { settle, ensureSettled: settle, finishDrawing: settle };
  return { settle, ensureSettled, finishDrawing: (instance) => ensureSettled(instance, briefMs) };
}
