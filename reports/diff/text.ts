import { indent, oneLine, type Paint, type TextStyle } from "../printable.js";
import { AREAS, CHANGE_GRADES, type Change, type ChangeGrade, ofGrade, plain, type ReleaseDiff } from "./change.js";
import { RULES } from "./rules.js";
import {
  abridged,
  capitalised,
  diffSentence,
  inUse,
  type Limits,
  possibleRemark,
  sinceRemark,
  some,
  unusedRemark,
} from "./wording.js";

const GRADE_STYLES: Record<ChangeGrade, TextStyle> = { breaking: "red", notable: "yellow", cosmetic: "cyan" };
const ROW_STYLES: Record<string, TextStyle> = { "-": "red", "+": "green" };

const isFolded = ({ grade, unused }: Change, limits: Limits) => (grade === "cosmetic" || unused) && !limits.cosmetic;

/** A release diff for a terminal. Where several changes are breaking, a line for each comes first. */
export function renderDiffText(diff: ReleaseDiff, paint: Paint, limits: Limits): string {
  const headOf = ({ area, summary }: Change) => `${paint("bold", `${AREAS[area]}:`)} ${oneLine(plain(summary))}`;
  const breaking = ofGrade(diff.changes, "breaking");
  const heads = [...inUse(breaking).map(headOf), ...unusedRemark(breaking)];
  const digest = breaking.length > 1 ? heads.map((head) => `  ${paint("red", "✗")} ${head}`) : [];
  const doubtful = limits.cosmetic ? diff.possible : ofGrade(diff.possible, "breaking");
  const possible = doubtful.map((each) => `  ? ${headOf(each)}${oneLine(plain(sinceRemark(each)))}`);
  const sections = CHANGE_GRADES.flatMap((grade) => {
    const changes = ofGrade(diff.changes, grade).map((each) =>
      indent([headOf(each), ...detailsOf(each, diff, paint, limits).map((line) => `    ${line}`)].join("\n"), "  "),
    );
    return changes.length > 0 ? [[paint(GRADE_STYLES[grade], capitalised(grade)), ...changes].join("\n")] : [];
  });
  const cut =
    doubtful.length < diff.possible.length ||
    diff.changes.some((each) => abridged(each, limits).omitted || isFolded(each, limits));
  const remarks = [...diff.notCompared, ...(cut ? ["Add --all for every item and row, or --area for one area."] : [])];
  return [
    [paint("bold", oneLine(`${diff.title} ${diff.from} → ${diff.to}`)), diffSentence(diff), ...digest].join("\n"),
    ...sections,
    ...(diff.possible.length > 0 ? [[possibleRemark(diff.possible), ...possible].join("\n")] : []),
    ...(remarks.length > 0 ? [remarks.map((remark) => oneLine(remark)).join("\n")] : []),
  ].join("\n\n");
}

function detailsOf(change: Change, diff: ReleaseDiff, paint: Paint, limits: Limits): string[] {
  if (isFolded(change, limits)) return [];
  const { items, excerpts, omitted } = abridged(change, limits);
  const where = change.scenarios.length > 0 ? `, in ${some(change.scenarios, limits.scenarios)}` : "";
  return [
    ...(change.grade === "breaking" ? [RULES[change.rule].affects] : []),
    ...[oneLine(plain(sinceRemark(change, diff)).trim())].filter(Boolean),
    ...items.map((item) => `· ${oneLine(plain(item))}`),
    ...excerpts.flatMap(({ scenario, checkpoint, rows }) => [
      paint("dim", oneLine(`${scenario}, at ${checkpoint}:`)),
      ...rows.map((row) => paint(ROW_STYLES[row.charAt(0)] ?? "dim", oneLine(row))),
    ]),
    ...(omitted ? [paint("dim", `… and ${omitted}`)] : []),
    ...(change.grade === "breaking" ? [`What to do: ${RULES[change.rule].advice}`] : []),
    paint("dim", oneLine(`rule ${change.rule}${where}`)),
  ];
}
