import { blocks, bullets, code, fenced, text } from "../markdown-syntax.js";
import { indent } from "../printable.js";
import { AREAS, CHANGE_GRADES, type Change, ofGrade, type Phrase, type ReleaseDiff } from "./change.js";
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

/** The words of a phrase are ours and hold no markup; its code is recorded text. */
export const markdownOf = (parts: Phrase): string =>
  parts.map((part) => (typeof part === "string" ? part : code(part.code))).join("");

export function renderDiffMarkdown(diff: ReleaseDiff, limits: Limits): string {
  const title = `# ${text(`${diff.title} ${diff.from} → ${diff.to}`)}`;
  const digest = digestOf(ofGrade(diff.changes, "breaking"));
  return `${blocks(title, diffSentence(diff), digest, changeNotes(diff, limits))}\n`;
}

export const headOf = ({ area, summary }: Change): string => `**${AREAS[area]}.** ${markdownOf(summary)}`;

/** A line for each change, and one for all that are in unused parts of the schema. */
export const digestOf = (changes: readonly Change[], remark = (_: Change) => ""): string =>
  bullets([
    ...inUse(changes).map((change) => headOf(change) + remark(change)),
    ...unusedRemark(changes).map((line) => `**${AREAS.schema}.** ${line}`),
  ]);

/** The changes under a heading for each grade. The cosmetic ones are folded away. */
function changeNotes(diff: ReleaseDiff, limits: Limits): string {
  const sections = CHANGE_GRADES.map((grade) => {
    const changes = ofGrade(diff.changes, grade);
    if (changes.length === 0) return null;
    const list = changeList(changes, limits, diff);
    if (grade !== "cosmetic") return blocks(`## ${capitalised(grade)}`, list);
    return blocks(`<details>\n<summary>Cosmetic (${changes.length})</summary>`, list, "</details>");
  });
  const possible =
    diff.possible.length > 0 &&
    blocks(
      possibleRemark(diff.possible),
      digestOf(ofGrade(diff.possible, "breaking"), (change) => markdownOf(sinceRemark(change))),
    );
  return blocks(...sections, possible, diff.notCompared.map(text).join(" "));
}

export function changeList(changes: readonly Change[], limits: Limits, diff: ReleaseDiff | null): string {
  const list = (some: readonly Change[]) =>
    blocks(...some.map((each) => `- ${indent(note(each, limits, diff), "  ").trimStart()}`));
  const unused = unusedRemark(changes).map((remark) =>
    blocks(`<details>\n<summary>${remark}</summary>`, list(changes.filter((each) => each.unused)), "</details>"),
  );
  return blocks(list(inUse(changes)), ...unused);
}

export function itemList(change: Change, limits: Limits): string {
  const { items, omitted } = abridged(change, limits);
  return bullets([...items.map(markdownOf), ...(omitted && items.length > 0 ? [`and ${omitted}`] : [])]);
}

export function excerptBlocks(change: Change, limits: Limits): string[] {
  const { items, excerpts, omitted } = abridged(change, limits);
  return [
    ...excerpts.map(({ scenario, checkpoint, rows }) =>
      fenced([`@@ ${scenario}, at ${checkpoint} @@`, ...rows].join("\n"), "diff"),
    ),
    ...(omitted && items.length === 0 ? [`And ${omitted}.`] : []),
  ];
}

function note(change: Change, limits: Limits, diff: ReleaseDiff | null): string {
  const { affects, advice } = RULES[change.rule];
  const isBreaking = change.grade === "breaking";
  const places = change.scenarios.map((scenario) => code(scenario));
  const where = places.length > 0 ? ` Seen in ${some(places, limits.scenarios)}.` : "";
  return blocks(
    `${headOf(change)}${isBreaking ? ` ${affects}` : ""}${where}${markdownOf(sinceRemark(change, diff))}`,
    itemList(change, limits),
    ...excerptBlocks(change, limits),
    isBreaking && `What to do: ${advice}`,
  );
}
