// A vendor can deprecate a release on npm. The corpus keeps its message, so that reports can say so offline.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { writeAtomically } from "../../../recorders/fixture/atomic.js";
import { deprecatedReleases } from "../../../recorders/install/releases.js";
import { notesIn } from "./release-folders.js";

const FILE = "deprecated.txt";

export const deprecatedIn = (corpus: string) =>
  notesIn(corpus, FILE).map(({ text, ...release }) => ({ ...release, message: text }));

export const noteDeprecated = (corpus: string, agent: string, version: string, message: string): Promise<void> =>
  writeAtomically(join(corpus, agent, version, FILE), `${message}\n`);

/** Brings these releases' notes up to date with the registry. If that does not answer, they stay as they are. */
export async function noteDeprecations(
  corpus: string,
  releases: readonly { agent: string; version: string }[],
): Promise<void> {
  const inCorpus = releases.filter(({ agent, version }) => existsSync(join(corpus, agent, version)));
  for (const agent of new Set(inCorpus.map((release) => release.agent))) {
    const messages = await deprecatedReleases(agentRecorder(agent)).catch((error) => {
      if (error instanceof CompatError) return null;
      throw error;
    });
    if (!messages) continue;
    for (const { version } of inCorpus.filter((release) => release.agent === agent)) {
      const message = messages.get(version);
      if (message) await noteDeprecated(corpus, agent, version, message);
      else rmSync(join(corpus, agent, version, FILE), { force: true });
    }
  }
}
