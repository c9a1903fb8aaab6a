import { type Change, type ChangeGrade, ofGrade, plain, type ReleaseDiff } from "./change.js";
import type { DiffDocument } from "./diff.schema.js";
import { RULES } from "./rules.js";

const inText = (change: Change): DiffDocument["changes"][number] => ({
  ...change,
  affects: RULES[change.rule].affects,
  advice: RULES[change.rule].advice,
  summary: plain(change.summary),
  items: change.items.map(plain),
});

/** What `diff --json` prints: every change, whole, with its phrases as text. */
export function diffDocument({ agent, from, to, compared, notCompared, changes, possible }: ReleaseDiff): DiffDocument {
  const count = (grade: ChangeGrade) => ofGrade(changes, grade).length;
  const totals = { breaking: count("breaking"), notable: count("notable"), cosmetic: count("cosmetic") };
  return {
    agent,
    from,
    to,
    totals,
    changes: changes.map(inText),
    possible: possible.map(inText),
    compared,
    notCompared,
  };
}
