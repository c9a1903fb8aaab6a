import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { AGENTS } from "../../../recorders/agents.js";
import { readText } from "../../../recorders/text.js";

/** The releases of an agent that have a folder in a corpus, oldest first. */
export function versionsIn(corpus: string, agent: string): string[] {
  const folder = join(corpus, agent);
  return (existsSync(folder) ? readdirSync(folder) : []).filter((name) => valid(name)).sort(compare);
}

/** The text of the file of this name in each release's folder that has one. */
export function notesIn(corpus: string, file: string) {
  return AGENTS.flatMap(({ id: agent, title }) =>
    versionsIn(corpus, agent).flatMap((version) => {
      const path = join(corpus, agent, version, file);
      return existsSync(path) ? { agent, title, version, text: readText(path).trim() } : [];
    }),
  );
}
