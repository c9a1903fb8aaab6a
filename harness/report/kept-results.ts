// What a replay keeps of each result until it prints. Kept whole, results would soon be most of its memory.
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { Result } from "../../reports/result.schema.js";
import { isFailure } from "../../reports/wording.js";

/** Results are much alike, so they pack far better together, and with a longer window than deflate has. */
const BATCH = 100;
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };

export interface PackedResults extends Iterable<Result> {
  add(result: Result): void;
}

/** A list of whole results, kept as compressed JSON. */
export function packedResults(): PackedResults {
  const batches: Buffer[] = [];
  let latest: string[] = [];
  return {
    add(result) {
      if (latest.push(JSON.stringify(result)) < BATCH) return;
      batches.push(brotliCompressSync(`[${latest.join()}]`, QUICKLY));
      latest = [];
    },
    *[Symbol.iterator]() {
      for (const batch of batches) yield* JSON.parse(brotliDecompressSync(batch).toString());
      yield* JSON.parse(`[${latest.join()}]`);
    },
  };
}

/** Gives a way to cut results down to what a summary tells: a failure in full, and no evidence for any other. */
export function abridger(): (result: Result) => Result {
  const seen = new Map<string, unknown>();
  // Every fixture brings its own copy of what its release or scenario has in common.
  const shared = <T>(value: T): T => {
    const json = JSON.stringify(value);
    if (!seen.has(json)) seen.set(json, value);
    return seen.get(json) as T;
  };
  return (result) => {
    if (isFailure(result)) return result;
    const { fixture, durationMs, ...rest } = result;
    const common = Object.entries({ ...rest, behaviourHash: null, contentHash: null, checks: [], observations: [] });
    const entries = common.map(([key, value]) => [key, shared(value)]);
    return Object.fromEntries([...entries, ["fixture", fixture], ["durationMs", durationMs]]) as Result;
  };
}
