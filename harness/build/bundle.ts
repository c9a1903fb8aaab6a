// Joins the built modules whose start-up counts into few files, which Node loads in a third of the time: those that
// `parse` and `--help` need, and the supervisor's.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { licencesOf } from "./licences.js";

const dist = join(import.meta.dirname, "../..");

/** Left outside: a class whose identity matters, a module that finds files by its own place, and one seldom needed. */
const SHARED = /\/(recorders\/error|report\/tool|selection)\.js$/;

await build({
  input: join(dist, "harness/cli/quick.js"),
  cwd: dist,
  platform: "node",
  external: SHARED,
  output: { file: join(dist, "harness/cli/quick.bundle.mjs"), postFooter: (chunk) => licencesOf(chunk.moduleIds) },
});

const supervisor = join(dist, "recorders/supervisor");
for (const name of readdirSync(supervisor)) if (name.endsWith(".bundle.mjs")) rmSync(join(supervisor, name));
await build({
  input: join(supervisor, "entry.js"),
  cwd: dist,
  platform: "node",
  // Native code, and what only the pty loads.
  external: /^(node-pty|@xterm\/|bufferutil|utf-8-validate)/,
  output: {
    dir: supervisor,
    entryFileNames: "[name].bundle.mjs",
    chunkFileNames: "[name].bundle.mjs",
    postFooter: (chunk) => licencesOf(chunk.moduleIds),
  },
});
