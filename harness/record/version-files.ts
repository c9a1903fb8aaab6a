// What belongs to a whole version, such as a generated schema. A binary always gives the same, so an install keeps it.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Installed } from "../../recorders/agent.js";
import { writeAtomically } from "../../recorders/fixture/atomic.js";
import { storeVersionFile } from "../../recorders/fixture/corpus.js";
import { RECORDER_REVISION } from "../../recorders/fixture/fixture.js";
import { installDirectory } from "../../recorders/install/cache.js";
import { packagePlatform } from "../../recorders/install/platform.js";
import { startSupervisor } from "../../recorders/supervisor/client.js";
import { pathWithin } from "../corpus/paths.js";

type Files = Record<string, string>;

async function generate(installed: Installed): Promise<Files> {
  const supervisor = await startSupervisor({ terminal: null, look: "quiet", onEvent: () => {} });
  return supervisor.versionFiles({ installed }).finally(() => supervisor.close());
}

async function filesOf(installed: Installed): Promise<Files> {
  const directory = installDirectory(installed.agent, installed.version, packagePlatform());
  // A build of the user's own can change under the same version.
  if (pathWithin(directory, installed.binary) === null) return generate(installed);
  const kept = join(directory, `version-files-${RECORDER_REVISION}.json`);
  try {
    return JSON.parse(await readFile(kept, "utf8"));
  } catch {
    const files = await generate(installed);
    // A read-only cache is still of use.
    await writeAtomically(kept, JSON.stringify(files)).catch(() => {});
    return files;
  }
}

export async function storeVersionFiles(installed: Installed, corpus: string): Promise<void> {
  for (const [name, content] of Object.entries(await filesOf(installed))) {
    await storeVersionFile(corpus, installed.agent, installed.version, name, content);
  }
}
