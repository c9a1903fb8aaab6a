// Builds the static site's script and styles. A page opened from disk may not load modules, so the script is one file.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { licencesOf } from "./licences.js";

const root = join(import.meta.dirname, "../../..");
const [source, out] = [join(root, "reports/site/app"), join(root, "dist/reports/site")];

await build({
  input: join(source, "main.ts"),
  cwd: root,
  platform: "browser",
  output: { file: join(out, "agent-compat.js"), format: "iife", postFooter: (chunk) => licencesOf(chunk.moduleIds) },
});

const styles = ["page.css", "timeline.css"].map((name) => readFileSync(join(source, name), "utf8"));
writeFileSync(join(out, "agent-compat.css"), styles.join("\n"));
