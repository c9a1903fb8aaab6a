import { readdirSync, statSync } from "node:fs";
import { AGENTS } from "../../recorders/agents.js";
import { findFixtures, readVersionFile, storeFixture, storeVersionFile } from "../../recorders/fixture/corpus.js";
import { readFixture } from "../../recorders/fixture/read.js";

/** Copies other corpora into one. Every archive is verified first, and goes where its own manifest says. */
export async function mergeCorpora(sources: string[], corpus: string): Promise<void> {
  const files = findFixtures(sources);
  for (const file of files) await readFixture(file);
  for (const file of files) await storeFixture(corpus, await readFixture(file));
  for (const source of sources.filter((each) => statSync(each).isDirectory())) {
    for (const path of readdirSync(source, { recursive: true, encoding: "utf8" })) {
      const [, agent = "", version = "", name = ""] = /^([^/]+)\/([^/]+)\/([^/.][^/]*(?<!\.tar))\.gz$/.exec(path) ?? [];
      const content = AGENTS.some(({ id }) => id === agent) && (await readVersionFile(source, agent, version, name));
      if (content) await storeVersionFile(corpus, agent, version, name, content);
    }
  }
}
