import { CompatError } from "../../../recorders/error.js";
import type { Score } from "../../../reports/score/score.schema.js";
import { counted } from "../../../reports/wording.js";
import { assembleScore, type Scored, type ScoreOptions } from "./assemble.js";
import { compare, readBaseline, staleThroughTool, updateBaseline } from "./baseline.js";
import { type Extent, missesBeyond } from "./baseline-scope.js";
import { withBlindMarked } from "./blind.js";
import { type MarkedCase, withUniqueIds } from "./case.js";
import { treeOfCommand, treeOfFolder } from "./tree.js";

export interface Terms extends ScoreOptions {
  /** The adapter's command. */
  adapter: string;
  tree?: string;
  baseline?: string;
  updateBaseline?: boolean;
  extent: Extent;
  /** The user's `./fixtures` lie over the bundled corpus, and no release is named. */
  overBundled?: boolean;
  onNote(text: string): void;
}

/** Doing nothing is right only for a tool that gets some other case right by acting. */
function withIdleToolAbstaining(cases: MarkedCase[]): MarkedCase[] {
  if (cases.some(({ grade, passive }) => grade === "right" && !passive)) return cases;
  return cases.map((each) => (each.grade === "right" ? { ...each, grade: "abstained" } : each));
}

/** Runs `test` and compares its cases with the baseline. Bad options are refused before the test begins. */
export async function score(terms: Terms, test: () => Promise<Scored>): Promise<Score> {
  const { baseline: path } = terms;
  if (terms.updateBaseline && path === undefined) {
    throw new CompatError("usage", "--update-baseline has no file to write.", { hint: "Add --baseline FILE." });
  }
  let baseline = path === undefined ? { accepted: [] } : readBaseline(path, terms.updateBaseline);
  const given = terms.tree === undefined ? undefined : treeOfFolder(terms.tree);
  const tested = await test();
  const { reference = [] } = tested;
  const scored = { ...tested, cases: withBlindMarked(withIdleToolAbstaining(withUniqueIds(tested.cases)), reference) };
  const { tree: folder } = scored.hello;
  const tree = given ?? (folder ? treeOfFolder(folder) : treeOfCommand(terms.adapter));
  const extent = scored.unreadable.length === 0 ? terms.extent : "part";
  if (terms.updateBaseline && path !== undefined) {
    const updated = await updateBaseline(path, baseline, scored.cases, extent);
    terms.onNote(`Updated ${path}: ${counted(updated.added, "entry", "entries")} added, ${updated.dropped} dropped.`);
    ({ baseline } = updated);
  }
  const { accepted, stale } = compare(baseline, scored.cases, extent);
  const scope = { reference, overBundled: terms.overBundled === true };
  const beyond = path === undefined ? undefined : missesBeyond(baseline, scored.cases, accepted, scope);
  const cases = scored.cases.map((each): MarkedCase => {
    if (accepted.has(each)) return { ...each, accepted: true };
    return beyond?.has(each) ? { ...each, beyondBaseline: true } : each;
  });
  return assembleScore({ ...scored, cases }, tree, staleThroughTool(baseline, stale, cases), terms);
}
