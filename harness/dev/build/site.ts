// Builds the static site's scripts and styles. A page opened from disk may not load modules, so each script is one file.
import { readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { build, type Plugin } from "rolldown";
import { HISTORY_SCRIPT, RUN_SCRIPT, type Script } from "../../../reports/site/scripts.js";
import { licencesOf } from "./licences.js";

const root = join(import.meta.dirname, "../../../..");
const [source, out] = [join(root, "reports/site/app"), join(root, "dist/reports/site")];

/**
 * The code that reads a run shares files with code that does I/O, which the site never calls. So Node's own modules,
 * and what is imported only on demand, stand as empty objects.
 */
const withoutNode: Plugin = {
  name: "without-node",
  resolveId: (id, _, { kind }) => (kind === "dynamic-import" || isBuiltin(id) ? { id, external: true } : null),
};

const bundle = (input: string, { file, name }: Partial<Script>) =>
  build({
    input: join(root, input),
    cwd: root,
    platform: "browser",
    plugins: [withoutNode],
    treeshake: { moduleSideEffects: name === undefined },
    transform: { define: { "import.meta": "{}" } },
    output: {
      file: join(out, file ?? ""),
      name,
      format: "iife",
      globals: () => "Object.prototype",
      postFooter: (chunk) => licencesOf(chunk.moduleIds),
    },
  });

await bundle("reports/site/app/main.ts", { file: "agent-compat.js" });
await bundle("harness/releases/report/site-history.ts", HISTORY_SCRIPT);
await bundle("harness/releases/report/site-run.ts", RUN_SCRIPT);

const styles = ["page.css", "releases.css", "timeline.css"].map((name) => readFileSync(join(source, name), "utf8"));
writeFileSync(join(out, "agent-compat.css"), styles.join("\n"));
