import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CompatError } from "../../recorders/error.js";
import { writeAtomically } from "../../recorders/fixture/atomic.js";
import type { Documents } from "../../reports/formats.js";

const SCRATCH = ".agent-compat";

/** Makes the folder, so that a bad `--out` is refused before the work and not after it. */
export function prepareFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (cause) {
    const isFile = ["EEXIST", "ENOTDIR"].includes((cause as NodeJS.ErrnoException).code ?? "");
    throw new CompatError(isFile ? "usage" : "environment", `Cannot write to the folder ${folder}.`, {
      cause,
      hint: "Give --out a folder that you can write to.",
    });
  }
}

/** A name for this run's own folder, under one that tells git to ignore it. */
export function defaultFolder(label: string): string {
  const ignore = join(prepareFolder(SCRATCH), ".gitignore");
  // A full disk leaves the file empty.
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  return join(SCRATCH, `${time}-${label}-${process.pid}`);
}

/** Replaces each document whole, and gives their paths. */
export async function writeDocuments(folder: string, documents: Documents): Promise<string[]> {
  prepareFolder(folder);
  for (const [name, content] of Object.entries(documents)) await writeAtomically(join(folder, name), content);
  return Object.keys(documents).map((name) => join(folder, name));
}

/** Writes nothing if that would change a file that is there, unless forced. */
export function writeNewFiles(folder: string, files: Documents, force = false): void {
  const entries = Object.entries(files).map(([name, content]) => ({ path: join(folder, name), content }));
  const clash = entries.find(
    ({ path, content }) => !force && existsSync(path) && readFileSync(path, "utf8") !== content,
  );
  if (clash) {
    throw new CompatError("usage", `${clash.path} is already there, with other content.`, {
      hint: "Give --out a new folder, or add --force to replace what is in the way.",
    });
  }
  for (const parent of new Set([folder, ...entries.map(({ path }) => dirname(path))])) prepareFolder(parent);
  for (const { path, content } of entries) writeFileSync(path, content);
}
