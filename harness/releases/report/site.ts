import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CompatError } from "../../../recorders/error.js";
import type { Documents } from "../../../reports/formats.js";
import { FACTS, RECEIVER } from "../../../reports/site/data.js";
import { dataFile, GENERATOR, siteFiles } from "../../../reports/site/files.js";
import { SEARCH_SCRIPT } from "../../../reports/site/search.js";
import type { Unreadable } from "../../corpus/read-each.js";
import type { FactIndex } from "../facts/fact.js";
import { nameInCorpus } from "../facts/run-facts.js";
import { fileOf } from "../history/build.js";
import { releaseNotes } from "./notes.js";
import { runWriter } from "./site-runs.js";
import { defaultFolder, prepareFolder, writeNewFiles } from "./write.js";

/** The build puts the site's scripts and styles here. */
const ASSETS = new URL("../../../reports/site/", import.meta.url);

/**
 * Writes the site a release at a time, then its page, and last removes the data of an earlier site in the same folder.
 * Its search is over `facts`, or else over those of the fixtures.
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
  const runs = runWriter(write);
  const { notes, indexes, unreadable } = await releaseNotes(files, runs.visit);
  await runs.finish();
  const assets = ["agent-compat.js", SEARCH_SCRIPT, "agent-compat.css"].map((name) => [
    name,
    readFileSync(new URL(name, ASSETS), "utf8"),
  ]);
  const damaged = unreadable.map(({ fixture, reason }) => {
    const name = nameInCorpus(fixture);
    return { fixture: name, reason: reason.split(fixture).join(name) };
  });
  await write({
    ...Object.fromEntries(assets),
    ...dataFile(FACTS, (facts ?? indexes).map(fileOf)),
    ...siteFiles(notes, damaged),
  });

  for (const name of readdirSync(join(folder, "data"))) {
    const path = join(folder, "data", name);
    if (!written.has(name) && name.endsWith(".js") && textOf(path).startsWith(`${RECEIVER}(`)) rmSync(path);
  }
  return { page, unreadable };
}

const textOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "");
