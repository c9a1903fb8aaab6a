import { CompatError } from "../../recorders/error.js";
import type { Score } from "../../reports/score/score.schema.js";
import { counted } from "../../reports/wording.js";
import { assembleScore, type Scored } from "./assemble.js";
import { compare, readBaseline, updateBaseline } from "./baseline.js";
import { treeOfCommand, treeOfFolder } from "./tree.js";

export interface Terms {
  /** The adapter's command. */
  adapter: string;
  tree?: string;
  baseline?: string;
  updateBaseline?: boolean;
  /** From 0 to 1. */
  minCoverage?: number;
  /** Nothing narrows the corpus. */
  whole: boolean;
  onNote(text: string): void;
}

/** Holds what `test` finds to the baseline. Whatever can be refused is refused before the test begins. */
export async function score(terms: Terms, test: () => Promise<Scored>): Promise<Score> {
  const { baseline: path, whole } = terms;
  if (terms.updateBaseline && path === undefined) {
    throw new CompatError("usage", "--update-baseline has no file to write.", { hint: "Add --baseline FILE." });
  }
  let baseline = path === undefined ? { accepted: [] } : await readBaseline(path, terms.updateBaseline);
  const given = terms.tree === undefined ? undefined : treeOfFolder(terms.tree);
  const scored = await test();
  const { tree: folder } = scored.hello;
  const tree = given ?? (folder ? treeOfFolder(folder) : treeOfCommand(terms.adapter));
  const complete = whole && scored.unreadable.length === 0;
  if (terms.updateBaseline && path !== undefined) {
    const updated = await updateBaseline(path, baseline, scored.cases, complete);
    terms.onNote(`Updated ${path}: ${counted(updated.added, "entry", "entries")} added, ${updated.dropped} dropped.`);
    ({ baseline } = updated);
  }
  return assembleScore(scored, tree, compare(baseline, scored.cases, complete), terms.minCoverage);
}
