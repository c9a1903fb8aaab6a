import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CompatError } from "../../recorders/error.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import { RECEIVER, type RunData, runKey } from "../../reports/site/data.js";
import { dataFile, GENERATOR, siteFiles } from "../../reports/site/files.js";
import { subjectFor } from "../controller/driver.js";
import type { Unreadable } from "../corpus/read-each.js";
import type { Digest } from "../diff/digest.js";
import { nameInCorpus, releaseNotes } from "./notes.js";
import { defaultFolder, prepareFolder, writeDocuments } from "./write.js";

/** The build puts the site's script and styles here. */
const ASSETS = new URL("../../reports/site/", import.meta.url);

/** Writes the site a run at a time, then its page, and last removes the data of an earlier site in the same folder. */
export async function writeSite(
  files: readonly string[],
  folder = join(dirname(defaultFolder("site")), "site"),
): Promise<{ page: string; unreadable: Unreadable[] }> {
  const page = join(prepareFolder(folder), "index.html");
  if (existsSync(page) && !textOf(page).includes(GENERATOR)) {
    throw new CompatError("usage", `${page} is in the way, and agent-compat did not write it.`, {
      hint: "Move it, or give --out another folder.",
    });
  }
  const written: string[] = [];
  const { notes, unreadable } = await releaseNotes(files, async (fixture, digest) => {
    written.push(...(await writeDocuments(folder, dataFile(runKey(digest.own), runData(fixture, digest)))));
  });
  const assets = ["agent-compat.js", "agent-compat.css"].map((name) => [
    name,
    readFileSync(new URL(name, ASSETS), "utf8"),
  ]);
  const names = unreadable.map(({ fixture }) => nameInCorpus(fixture));
  written.push(...(await writeDocuments(folder, { ...Object.fromEntries(assets), ...siteFiles(notes, names) })));

  const current = new Set(written.map((path) => basename(path)));
  for (const name of readdirSync(join(folder, "data"))) {
    const path = join(folder, "data", name);
    if (!current.has(name) && name.endsWith(".js") && textOf(path).startsWith(`${RECEIVER}(`)) rmSync(path);
  }
  return { page, unreadable };
}

const textOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "");

function runData({ manifest, timeline }: Fixture, { results, screens }: Digest): RunData {
  const { profile } = subjectFor(manifest.agent.id, manifest.agent.version);
  return {
    results: results.map((result) => ({ ...result, fixture: result.fixture && nameInCorpus(result.fixture) })),
    timeline,
    readings: Object.fromEntries(
      timeline.flatMap((event, at) => (event.type === "frame" ? [[at, profile.readScreen(event)]] : [])),
    ),
    masked: Object.fromEntries(
      screens.map(({ frame, rows }) => [frame, Object.fromEntries(rows.map(({ y, text }) => [y, text]))]),
    ),
  };
}
