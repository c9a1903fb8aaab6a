// Whether a screen that is held in one state stays still.
import { setTimeout as sleep } from "node:timers/promises";

const SAMPLE_MS = 130;
/** Codex 0.146.0 draws once a second a dot that blinks every 1.2 s, so the dot looks the same for up to three seconds. */
const QUIET_SAMPLES = 32;
/** A row that changes once is a hint that has timed out, or the end of a redraw. */
const LEAST_CHANGES = 3;
/** An agent that never rests, and yet draws nothing, is still. */
const MOST_SAMPLES = 200;

/**
 * The rows whose text keeps changing, as they last read. The count of quiet samples starts again at each change, and
 * leaves out those in which the agent was waiting for a processor, so load makes this slower and not wrong.
 */
export async function movingRows(sample: () => Promise<{ busy: boolean; text: string }>, pauseMs = SAMPLE_MS) {
  let rows = (await sample()).text.split("\n");
  const changes = new Map<number, number>();
  for (let taken = 0, quiet = 0; quiet < QUIET_SAMPLES && taken < MOST_SAMPLES; taken++) {
    await sleep(pauseMs);
    const { busy, text } = await sample();
    const now = text.split("\n");
    const changed = [...now.keys()].filter((index) => now[index] !== rows[index]);
    for (const index of changed) changes.set(index, (changes.get(index) ?? 0) + 1);
    quiet = changed.length > 0 ? 0 : quiet + Number(!busy);
    rows = now;
    const moving = rows.filter((_, index) => (changes.get(index) ?? 0) >= LEAST_CHANGES);
    if (moving.length > 0) return moving.map((row) => row.trim());
  }
  return [];
}
