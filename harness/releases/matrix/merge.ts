import { statSync } from "node:fs";
import { CompatError } from "../../../recorders/error.js";
import { findFixtures, readVersionFile, storeFixture, storeVersionFile } from "../../../recorders/fixture/corpus.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { checkedVersionFile, versionFilesOf } from "../../corpus/version-files.js";
import { deprecatedIn, noteDeprecated } from "./deprecated.js";
import { noteReleaseTime, releaseTimes } from "./released.js";
import { noteUnavailable, unavailableNotes } from "./unavailable.js";

/**
 * Copies shards into a corpus: their fixtures, their releases' schemas and their notes. All are verified before any is
 * copied. A shard is a corpus, a folder above one, or one fixture.
 */
export async function mergeShards(
  shards: readonly string[],
  corpus: string,
  onWarning: (text: string) => void = () => {},
): Promise<void> {
  const files = shards.flatMap((shard) => findFixtures([shard]));
  const schemas = versionFilesOf(files);
  for (const file of files) await readFixture(file);
  for (const path of schemas) await checkedVersionFile(path);

  for (const file of files) await storeFixture(corpus, await readFixture(file));
  // Each shard of a release writes its schema. The first stays, so that it does not change with each later merge.
  for (const path of schemas) {
    const { agent, version, name, content } = await checkedVersionFile(path);
    const kept = await readVersionFile(corpus, agent, version, name).catch(unlessDamaged);
    if (kept === null) await storeVersionFile(corpus, agent, version, name, content);
    else if (kept !== content) onWarning(`${path} differs from the one in the corpus, which was kept.`);
  }
  for (const shard of shards.filter((each) => statSync(each).isDirectory())) {
    for (const { agent, version, text } of unavailableNotes(shard)) await noteUnavailable(corpus, agent, version, text);
    for (const { agent, version, text } of releaseTimes(shard)) await noteReleaseTime(corpus, agent, version, text);
    for (const { agent, version, message } of deprecatedIn(shard))
      await noteDeprecated(corpus, agent, version, message);
  }
}

function unlessDamaged(error: unknown): null {
  if (error instanceof CompatError && error.kind === "check") return null;
  throw error;
}
