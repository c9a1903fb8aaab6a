import { CHANGE_GRADES, ofGrade, plain, type ReleaseDiff } from "./change.js";

/** What `diff --json` prints: every change, whole, with its phrases as text. */
export function diffDocument({ agent, from, to, compared, notCompared, changes }: ReleaseDiff) {
  return {
    agent,
    from,
    to,
    totals: Object.fromEntries(CHANGE_GRADES.map((grade) => [grade, ofGrade(changes, grade).length])),
    changes: changes.map((each) => ({ ...each, summary: plain(each.summary), items: each.items.map(plain) })),
    compared,
    notCompared,
  };
}
