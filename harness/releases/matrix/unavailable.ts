// A release that was published with no binary can have no fixture. `matrix` notes that in the corpus, for its page.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../../recorders/fixture/atomic.js";
import { readText } from "../../../recorders/text.js";
import type { UnavailableRelease } from "../../../reports/pages/note.js";
import { notesIn } from "./release-folders.js";

const FILE = "unavailable.txt";

/** Adds to the note, which has a line for each platform that lacks a binary. */
export function noteUnavailable(corpus: string, agent: string, version: string, reason: string): Promise<void> {
  const path = join(corpus, agent, version, FILE);
  const lines = new Set(`${existsSync(path) ? readText(path) : ""}\n${reason}`.split(/\r?\n/).filter(Boolean));
  return writeAtomically(path, `${[...lines].sort().join("\n")}\n`);
}

export const unavailableNotes = (corpus: string) => notesIn(corpus, FILE);

/** Leaves out a release that was recorded all the same: on another platform, or once its binary had arrived. */
export function unavailableIn(corpus: string): UnavailableRelease[] {
  return unavailableNotes(corpus).flatMap(({ text, ...release }) => {
    const entries = readdirSync(join(corpus, release.agent, release.version), { withFileTypes: true });
    return entries.some((entry) => entry.isDirectory()) ? [] : { ...release, reason: text.replace(/\s*\n/g, " ") };
  });
}
