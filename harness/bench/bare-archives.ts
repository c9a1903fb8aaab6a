// The baseline for a replay: gunzips each fixture and parses its manifest and events, checking and keeping nothing.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const BLOCK = 512;
const SIZE_FIELD = [124, 135] as const;

const corpus = process.argv[2] ?? "";
for (const name of readdirSync(corpus, { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".tar.gz")) continue;
  const tar = gunzipSync(readFileSync(join(corpus, name)));
  for (let at = 0; tar[at]; ) {
    const header = tar.toString("latin1", at, at + BLOCK);
    const size = Number.parseInt(header.slice(...SIZE_FIELD), 8);
    const text = tar.toString("utf8", at + BLOCK, at + BLOCK + size);
    for (const json of header.startsWith("timeline") ? text.trimEnd().split("\n") : [text]) JSON.parse(json);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
}
