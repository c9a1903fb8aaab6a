// Hashes the built code once, for every report to name.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashFiles } from "../../../recorders/fixture/hash.js";
import { withSlashes } from "../../../recorders/slashes.js";

const dist = join(import.meta.dirname, "../../..");

function hashOfBuilt(...folders: string[]): string {
  const files = folders.flatMap((folder) =>
    readdirSync(join(dist, folder), { recursive: true, encoding: "utf8" }).map((file) =>
      withSlashes(join(folder, file)),
    ),
  );
  return hashFiles(
    dist,
    // The package leaves the benchmarks out, and the hash is of what it holds.
    files.filter((file) => file.endsWith(".js") && !file.startsWith("harness/dev/")),
  );
}

const hashes = { profilesHash: hashOfBuilt("profiles"), harnessHash: hashOfBuilt("harness", "recorders") };
writeFileSync(join(dist, "harness/judge/hashes.json"), JSON.stringify(hashes));
