// The files that belong to a whole release, such as its generated schema. They lie beside its platforms' folders.
import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CompatError } from "../../recorders/error.js";
import { describePath, readVersionFile } from "../../recorders/fixture/corpus.js";
import { pathFromHere } from "./paths.js";

const SUFFIX = ".gz";

/** The paths of those files, for the releases of these fixtures. */
export function versionFilesOf(fixtures: readonly string[]): string[] {
  const folders = new Set(fixtures.filter(describePath).map((fixture) => resolve(fixture, "../../..")));
  return [...folders].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^\w.*\.json\.gz$/.test(name))
      .map((name) => pathFromHere(join(folder, name))),
  );
}

/** Reads one of them, and refuses it if it is damaged or not JSON. */
export async function checkedVersionFile(path: string) {
  const folder = dirname(resolve(path));
  const [agent, version, name] = [basename(dirname(folder)), basename(folder), basename(path, SUFFIX)];
  const content = (await readVersionFile(join(folder, "../.."), agent, version, name)) ?? "";
  try {
    JSON.parse(content);
  } catch (cause) {
    const hint = "Restore the file from its source, or record that release again.";
    throw new CompatError("check", `${path} does not hold JSON.`, { cause, hint });
  }
  return { agent, version, name, content };
}
