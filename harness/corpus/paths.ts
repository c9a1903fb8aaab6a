import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { describePath } from "../../recorders/fixture/corpus.js";
import { withSlashes } from "../../recorders/slashes.js";

/** The path from `root`, or null if it lies outside. Its parts are joined by `/` on Windows too. */
export function pathWithin(root: string, path: string): string | null {
  const inner = relative(root, path);
  return inner === ".." || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? null : withSlashes(inner) || ".";
}

/** A path that opens from the working directory: relative if it lies inside, else absolute. */
export function pathFromHere(path: string): string {
  return pathWithin(process.cwd(), path) ?? withSlashes(resolve(path));
}

/** The corpus that a fixture's path implies, or its own folder if it is not laid out in one. */
export function rootOf(fixture: string): string {
  return resolve(describePath(fixture) ? join(dirname(fixture), "../../../..") : dirname(fixture));
}
