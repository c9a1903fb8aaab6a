#!/usr/bin/env node
const args = process.argv.slice(2);

// Node spends about a millisecond on each module, and a tool may run `parse` on every frame. So the commands that must
// start at once run from a single file, which the build makes of `quick.ts`.
const entry = ["parse", "--help", "-h"].includes(args[0] ?? "") ? "./quick.bundle.mjs" : "./run.js";
const { run }: { run(args: readonly string[]): Promise<void> } = await import(entry);
await run(args);
