// Joins the built modules whose start-up counts into few files, which Node loads in a third of the time: those that
// `parse`, `--help` and `record` need, and the supervisor's.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build, type Plugin } from "rolldown";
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

/** A module that finds files by its own place goes on doing so from the folder of the joined files. */
const keepPlaces = (folder: string): Plugin => ({
  name: "keep-places",
  transform: (code, id) =>
    id.startsWith(dist)
      ? code
          .replaceAll("import.meta.url", `new URL("${relative(folder, id)}", import.meta.url).href`)
          .replaceAll("import.meta.dirname", `(import.meta.dirname + "/${relative(folder, dirname(id))}")`)
      : null,
});

/** What the entry loads only when it is needed stays a file of its own. */
async function joinInto(folder: string, entry: string, external: RegExp): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (name.includes(".bundle.")) rmSync(join(folder, name));
  await build({
    input: join(dist, entry),
    cwd: dist,
    platform: "node",
    external,
    plugins: [keepPlaces(folder)],
    // Or V8 compiles every dependency in full, whether or not it is used.
    optimization: { pifeForModuleWrappers: false },
    // Spares `ws` a search for two native helpers that are not installed.
    transform: { define: { "process.env.WS_NO_BUFFER_UTIL": "true", "process.env.WS_NO_UTF_8_VALIDATE": "true" } },
    output: {
      dir: folder,
      // An `import` of one of Node's own modules loads all that it exports, even what is seldom used.
      format: "cjs",
      strict: true,
      entryFileNames: "[name].bundle.cjs",
      chunkFileNames: "[name].bundle.cjs",
      postFooter: (chunk) => licencesOf(chunk.moduleIds),
    },
  });
}

// Left outside: native code, and what only the pty, a download or a progress display loads.
const SELDOM_LOADED = /^(node-pty|@xterm\/|bufferutil|utf-8-validate|zx|listr2|proper-lockfile)/;
await joinInto(join(dist, "recorders/supervisor"), "recorders/supervisor/entry.js", SELDOM_LOADED);
await joinInto(join(dist, "harness/cli/recording"), "harness/cli/recording.js", SELDOM_LOADED);
