#!/usr/bin/env node
const args = process.argv.slice(2);

// Node spends about a millisecond on each module, a tool may run `parse` on every frame, and `record` has 150 modules.
// So these commands run from files that the build joins, of `quick.ts` and `recording.ts`.
const JOINED = new Map([
  ["parse", "./quick.bundle.mjs"],
  ["--help", "./quick.bundle.mjs"],
  ["-h", "./quick.bundle.mjs"],
  ["record", "./recording/recording.bundle.cjs"],
]);
const entry = JOINED.get(args[0] ?? "") ?? "./run.js";
const { run }: { run(args: readonly string[]): Promise<void> } = await import(entry);
await run(args);
