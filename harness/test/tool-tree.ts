// The files of the user's tool, and what it calls itself.
import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { parse as parseToml } from "smol-toml";
import { at, textAt } from "../../profiles/json.js";
import { unlessGone } from "../../recorders/sandbox/processes.js";
import { readText } from "../../recorders/text.js";
import { PROGRESS_FILE, readProgress, writtenIn } from "./progress.js";

/** What test runners and package managers keep in a project that does not tell git to ignore it. */
const NOT_THE_TOOL = new Set([".git", ".agent-compat", "node_modules", "__pycache__", ".pytest_cache", ".venv"]);

function* walk(folder: string): Generator<string> {
  for (const entry of unlessGone(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    if (NOT_THE_TOOL.has(entry.name)) continue;
    if (entry.isDirectory()) yield* walk(join(folder, entry.name));
    else yield join(folder, entry.name);
  }
}

/** What other searches in this tree, such as the other shards, have written there or seen their runs make. */
function leftBySearches(files: string[], out: string): string[] {
  return files
    .filter((file) => basename(file) === PROGRESS_FILE && resolve(dirname(file)) !== resolve(out))
    .flatMap((file) => {
      // The tool may have a file of that name of its own.
      const progress = unlessGone(() => readProgress(dirname(file)));
      return progress ? [...writtenIn(dirname(file)), ...progress.madeByRuns] : [];
    });
}

/** The files below the current folder, less those that git ignores, the JUnit file and the results of any search. */
export function toolFiles(out: string, junit: string | undefined): string[] {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const git = spawnSync("git", args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  // A folder that git ignores as a whole has no files by this account.
  const listed = git.status === 0 && git.stdout ? git.stdout.split("\0").filter(Boolean) : [...walk(".")];
  const written = [...writtenIn(out), ...(junit ? [junit] : []), ...leftBySearches(listed, out)];
  const leftOut = new Set(written.map((path) => relative(".", path)));
  return listed
    .filter((path) => !path.split("/").some((name) => NOT_THE_TOOL.has(name)))
    .flatMap((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      // git lists a submodule as one entry.
      if (stats?.isDirectory()) return [...walk(path)];
      return stats?.isFile() || stats?.isSymbolicLink() ? [path] : [];
    })
    .filter((path) => !leftOut.has(path) && !leftOut.has(dirname(path)));
}

const MANIFESTS: [file: string, read: (text: string) => unknown][] = [
  ["pyproject.toml", (text) => at(parseToml(text), "project")],
  ["Cargo.toml", (text) => at(parseToml(text), "package")],
  ["package.json", (text) => JSON.parse(text)],
];

export function toolName(): string | null {
  for (const [file, read] of MANIFESTS) {
    const about = unlessGone(() => read(readText(file)));
    const name = textAt(about, "name");
    if (name) return [name, textAt(about, "version")].filter(Boolean).join(" ");
  }
  return null;
}
