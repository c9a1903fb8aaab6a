// What belongs to a whole version, such as a generated schema.
import type { Installed } from "../../recorders/agent.js";
import { storeVersionFile } from "../../recorders/fixture/corpus.js";
import { type Notes, readNotes, writeNotes } from "../../recorders/install/notes.js";
import { startSupervisor } from "../../recorders/supervisor/client.js";

const NOTES = "version-files";

async function generate(installed: Installed): Promise<Notes> {
  const supervisor = await startSupervisor({ terminal: null, look: "quiet", onEvent: () => {} });
  const files = await supervisor.versionFiles({ installed }).finally(() => supervisor.close());
  await writeNotes(installed, NOTES, files);
  return files;
}

export async function storeVersionFiles(installed: Installed, corpus: string): Promise<void> {
  for (const [name, content] of Object.entries(readNotes(installed, NOTES) ?? (await generate(installed)))) {
    await storeVersionFile(corpus, installed.agent, installed.version, name, content);
  }
}
