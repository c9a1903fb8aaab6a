import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { withSlashes } from "../../../recorders/slashes.js";

/** A comment with the licence of each package that a bundle takes code from. */
export function licencesOf(moduleIds: readonly string[]): string {
  const packages = new Set(
    moduleIds.flatMap((id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(withSlashes(id)) ?? []),
  );
  const notices = [...packages].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
    return `${basename(folder)}\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
  if (notices.length === 0) return "";
  return `/*! This file holds code from these packages.\n\n${notices.join("\n")}*/`;
}
