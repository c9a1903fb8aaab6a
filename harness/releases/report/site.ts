// Writes the site. All that it says of releases is what `report` works out and caches, and a run's data is a copy of
// its fixture, which the browser unpacks.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { readBounded, readFixture } from "../../../recorders/fixture/read.js";
import type { Documents } from "../../../reports/formats.js";
import type { ReleaseNote } from "../../../reports/pages/note.js";
import { FACTS, RECEIVER, runKey } from "../../../reports/site/data.js";
import {
  dataFile,
  GENERATOR,
  indexFiles,
  packedFile,
  type Recording,
  releaseFiles,
} from "../../../reports/site/files.js";
import { HISTORY_SCRIPT, RUN_SCRIPT } from "../../../reports/site/scripts.js";
import { groupBy } from "../../../reports/wording.js";
import { readEach, type Unreadable } from "../../corpus/read-each.js";
import type { FactIndex } from "../facts/fact.js";
import { isScripted, nameInCorpus } from "../facts/run-facts.js";
import { fileOf } from "../history/build.js";
import { indexedAgents, publishedFacts } from "../history/load.js";
import { releaseNotes } from "./notes.js";
import { defaultFolder, prepareFolder, writeNewFiles } from "./write.js";

/** The build puts the site's scripts and styles here. */
const ASSETS = new URL("../../../reports/site/", import.meta.url);

/**
 * Writes the site a release at a time, then its page, and last removes the data of an earlier site in the same folder.
 * Every change that it lists, and every answer to a search, comes from `facts`, or else from the history of the fixtures.
 */
export async function writeSite(
  files: readonly string[],
  folder = join(dirname(defaultFolder("site")), "site"),
  facts?: readonly FactIndex[],
): Promise<{ page: string; unreadable: Unreadable[] }> {
  const page = join(prepareFolder(folder), "index.html");
  if (existsSync(page) && !textOf(page).includes(GENERATOR)) {
    throw new CompatError("usage", `${page} is in the way, and agent-compat did not write it.`, {
      hint: "Move it, or give --out another folder.",
    });
  }
  const written = new Set<string>();
  async function write(documents: Documents): Promise<void> {
    await writeNewFiles(folder, documents, true);
    for (const name of Object.keys(documents)) written.add(basename(name));
  }

  // A selection of fixtures may skip releases and scenarios, and must not give another account of what changed.
  const own = await releaseNotes(files, facts);
  const { notes } = own;
  // Recordings add no facts, so a site of nothing else explains them with the published history.
  const histories = facts ?? (notes.length > 0 ? own.indexes : publishedHistories());
  const refused = new Set(own.unreadable.map(({ fixture }) => fixture));
  const {
    keys,
    recordings,
    unreadable: others,
  } = await identifyRuns(
    files.filter((file) => !refused.has(file)),
    notes,
  );
  for (const note of notes) await write(releaseFiles(note));
  for (const batch of groupBy([...keys], ([file]) => dirname(file)).values())
    await write(Object.assign({}, ...batch.map(([file, key]) => packedFile(key, readBounded(file)))));

  const unreadable = [...own.unreadable, ...others];
  const damaged = unreadable.map(({ fixture, reason }) => {
    const name = nameInCorpus(fixture);
    return { fixture: name, reason: reason.split(fixture).join(name) };
  });
  const assets = ["agent-compat.js", HISTORY_SCRIPT.file, RUN_SCRIPT.file, "agent-compat.css"];
  await write({
    ...Object.fromEntries(assets.map((name) => [name, readFileSync(new URL(name, ASSETS), "utf8")])),
    ...dataFile(FACTS, histories.map(fileOf)),
    ...indexFiles(histories, notes, recordings, damaged),
  });

  for (const name of readdirSync(join(folder, "data"))) {
    const path = join(folder, "data", name);
    if (!written.has(name) && name.endsWith(".js") && textOf(path).startsWith(`${RECEIVER}(`)) rmSync(path);
  }
  return { page, unreadable };
}

const publishedHistories = () => indexedAgents().flatMap((agent) => publishedFacts(agent) ?? []);

const textOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "");

/** Each file's key. A file is opened only if its name does not tell which of the notes' runs it is, as with a recording. */
async function identifyRuns(files: readonly string[], notes: readonly ReleaseNote[]) {
  const known = new Map(notes.flatMap(({ results }) => results.map((run) => [run.fixture, runKey(run)])));
  const keys = new Map<string, string>();
  for (const [name, [file, ...namesakes]] of groupBy(files, nameInCorpus)) {
    const key = known.get(name);
    if (file && key && namesakes.length === 0) keys.set(file, key);
  }
  const { values, unreadable } = await readEach(
    files.filter((file) => !keys.has(file)),
    async (file): Promise<Recording[]> => {
      const fixture = await readFixture(file);
      const { manifest } = fixture;
      const { title } = agentRecorder(manifest.agent.id);
      keys.set(file, runKey(manifest));
      return isScripted(fixture) ? [] : [{ manifest, title, name: nameInCorpus(file) }];
    },
  );
  const order = ({ manifest }: Recording) => valid(manifest.agent.version) ?? "0.0.0";
  const recordings = values.flat().sort((a, b) => a.title.localeCompare(b.title) || compare(order(a), order(b)));
  return { keys, recordings, unreadable };
}
