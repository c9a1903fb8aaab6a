import { blocks, bullets, code, fenced, text } from "../markdown-syntax.js";
import { indent } from "../printable.js";
import { CHANGE_GRADES, type Change, ofGrade, type Phrase, type ReleaseDiff } from "./change.js";
import { AREAS, abridged, capitalised, diffSentence, type Limits, some } from "./wording.js";

/** The words of a phrase are ours and hold no markup; its code is recorded text. */
export const markdownOf = (parts: Phrase): string =>
  parts.map((part) => (typeof part === "string" ? part : code(part.code))).join("");

export function renderDiffMarkdown(diff: ReleaseDiff, limits: Limits): string {
  return `${blocks(`# ${text(`${diff.title} ${diff.from} → ${diff.to}`)}`, changeNotes(diff, "##", limits))}\n`;
}

/** The changes under a heading for each grade. The cosmetic ones are folded away. */
export function changeNotes(diff: ReleaseDiff, level: string, limits: Limits): string {
  const sections = CHANGE_GRADES.map((grade) => {
    const notes = ofGrade(diff.changes, grade).map((each) => `- ${indent(note(each, limits), "  ").trimStart()}`);
    if (notes.length === 0) return null;
    if (grade !== "cosmetic") return blocks(`${level} ${capitalised(grade)}`, ...notes);
    return blocks(`<details>\n<summary>Cosmetic (${notes.length})</summary>`, ...notes, "</details>");
  });
  return blocks(diffSentence(diff), ...sections, diff.notCompared.map(text).join(" "));
}

function note(change: Change, limits: Limits): string {
  const { items, excerpts, omitted } = abridged(change, limits);
  const places = change.scenarios.map((scenario) => code(scenario));
  const where = places.length > 0 ? ` Seen in ${some(places, limits.scenarios)}.` : "";
  return blocks(
    `**${AREAS[change.area]}.** ${markdownOf(change.summary)}${where}`,
    bullets([...items.map(markdownOf), ...(omitted && items.length > 0 ? [`and ${omitted}`] : [])]),
    ...excerpts.map(({ scenario, checkpoint, rows }) =>
      fenced([`@@ ${scenario}, at ${checkpoint} @@`, ...rows].join("\n"), "diff"),
    ),
  );
}
