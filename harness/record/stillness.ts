import { setTimeout as sleep } from "node:timers/promises";
import { plainText } from "../../profiles/screen/screen.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";

/** Claude Code writes its transcript every 100 ms, and Codex takes Enter for pasted text for 120 ms after a burst of keys. */
const STILL_MS = 120;
const STILL_SAMPLES = 3;

const SIGNS_OF_LIFE = new Set<TimelineEvent["type"]>(["transcript", "session", "model.request", "model.step", "input"]);

/** Letters only: spinners and elapsed seconds keep moving on a screen that is otherwise at rest. */
const wordsOf = (ansi: string) => plainText(ansi).replace(/\P{L}+/gu, "");

/**
 * Resolves once the agent has been at rest for `stillMs`, or false at the deadline. A sample in which the agent
 * was waiting for a processor does not count, so a loaded machine makes this slower and not wrong. An animated agent
 * may always be waiting for one, but a new frame shows that it has had its turn.
 */
export async function awaitStillness(
  timeline: readonly TimelineEvent[],
  instance: string | undefined,
  sync: () => Promise<{ busy: boolean }>,
  timeoutMs: number,
  stillMs = STILL_MS,
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  const latest = timeline.findLast((event) => event.type === "frame" && event.instance === instance);
  let words = latest?.type === "frame" ? wordsOf(latest.ansi) : "";
  let seen = timeline.length;
  for (let still = 0; still < STILL_SAMPLES; ) {
    if (performance.now() > deadline) return false;
    await sleep(stillMs / STILL_SAMPLES);
    const { busy } = await sync();
    const events = timeline.slice(seen).filter((each) => each.instance === instance);
    if (!busy || events.some((event) => event.type === "frame")) still += 1;
    for (const event of events) {
      const now = event.type === "frame" ? wordsOf(event.ansi) : words;
      if (now !== words || SIGNS_OF_LIFE.has(event.type)) still = 0;
      words = now;
    }
    seen = timeline.length;
  }
  return true;
}
