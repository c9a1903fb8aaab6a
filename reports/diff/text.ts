import { indent, oneLine, type Paint, type TextStyle } from "../printable.js";
import { CHANGE_GRADES, type Change, type ChangeGrade, ofGrade, plain, type ReleaseDiff } from "./change.js";
import { AREAS, abridged, capitalised, diffSentence, type Limits, some } from "./wording.js";

const GRADE_STYLES: Record<ChangeGrade, TextStyle> = { breaking: "red", notable: "yellow", cosmetic: "cyan" };
const ROW_STYLES: Record<string, TextStyle> = { "-": "red", "+": "green" };

/** A release diff for a terminal. */
export function renderDiffText(diff: ReleaseDiff, paint: Paint, limits: Limits): string {
  const sections = CHANGE_GRADES.flatMap((grade) => {
    const changes = ofGrade(diff.changes, grade).map((each) => indent(describe(each, paint, limits), "  "));
    return changes.length > 0 ? [paint(GRADE_STYLES[grade], capitalised(grade)), ...changes] : [];
  });
  const cut = diff.changes.some((each) => abridged(each, limits).omitted);
  const remarks = [...diff.notCompared, ...(cut ? ["Add --all for every item and screen."] : [])];
  return [
    `${paint("bold", oneLine(`${diff.title} ${diff.from} → ${diff.to}`))}\n${diffSentence(diff)}`,
    ...sections,
    ...(remarks.length > 0 ? [remarks.map((remark) => oneLine(remark)).join("\n")] : []),
  ].join("\n\n");
}

function describe(change: Change, paint: Paint, limits: Limits): string {
  const { items, excerpts, omitted } = abridged(change, limits);
  const details = [
    ...items.map((item) => `· ${oneLine(plain(item))}`),
    ...excerpts.flatMap(({ scenario, checkpoint, rows }) => [
      paint("dim", oneLine(`${scenario}, at ${checkpoint}:`)),
      ...rows.map((row) => paint(ROW_STYLES[row.charAt(0)] ?? "dim", oneLine(row))),
    ]),
    ...(omitted ? [paint("dim", `… and ${omitted}`)] : []),
    ...(change.scenarios.length > 0 ? [paint("dim", oneLine(`in ${some(change.scenarios, limits.scenarios)}`))] : []),
  ];
  const head = `${paint("bold", `${AREAS[change.area]}:`)} ${oneLine(plain(change.summary))}`;
  return [head, ...details.map((line) => `    ${line}`)].join("\n");
}
