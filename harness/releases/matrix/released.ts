// The corpus keeps the time at which each release was published, so that the feed can be dated offline.
import { join } from "node:path";
import { textAt } from "../../../profiles/json.js";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { writeAtomically } from "../../../recorders/fixture/atomic.js";
import { npmView } from "../../../recorders/install/npm.js";
import { notesIn, versionsIn } from "./release-folders.js";

const FILE = "released.txt";

export const releaseTimes = (corpus: string) => notesIn(corpus, FILE);

export const noteReleaseTime = (corpus: string, agent: string, version: string, time: string): Promise<void> =>
  writeAtomically(join(corpus, agent, version, FILE), `${time}\n`);

/** Notes the time of each of an agent's releases in the corpus, if the registry answers and gives one. */
export async function noteReleaseTimes(corpus: string, agent: string): Promise<void> {
  const entry = await npmView(agentRecorder(agent).package.name, ["time"]).catch((error) => {
    if (error instanceof CompatError) return null;
    throw error;
  });
  for (const version of versionsIn(corpus, agent)) {
    const time = Date.parse(textAt(entry, "time", version) ?? "");
    if (time > 0) await noteReleaseTime(corpus, agent, version, new Date(time).toISOString());
  }
}
