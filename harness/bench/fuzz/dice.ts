import { createHash } from "node:crypto";

export interface Dice {
  /** From 0 to just under `limit`. */
  below(limit: number): number;
  pick<T>(items: readonly T[]): T;
}

/** Each case has dice of its own, so that it can be run again without those before it. */
export function diceFor(seed: number, index: number): Dice {
  let thrown = 0;
  const below = (limit: number) =>
    createHash("sha1").update(`${seed} ${index} ${thrown++}`).digest().readUInt32BE() % Math.max(1, limit);
  return { below, pick: <T>(items: readonly T[]) => items[below(items.length)] as T };
}
