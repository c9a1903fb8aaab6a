// One breaking change, whole: whom it breaks, before and after, and what to do.
import { AREAS, type Change, type ChangedFact } from "../diff/change.js";
import { excerptBlocks, itemList, markdownOf } from "../diff/markdown.js";
import { RULES } from "../diff/rules.js";
import { abridged, BRIEF, sinceRemark, some } from "../diff/wording.js";
import { blocks, code, table, text } from "../markdown-syntax.js";
import type { ReleaseInContext } from "./note.js";

const FACTS_SHOWN = 8;

/** The parts of a fact's form that a breaking change can lie in. */
interface Form {
  type?: string;
  required?: boolean;
  value?: unknown;
}

function cell({ name, what }: ChangedFact, { type, required, value }: Form): string {
  const isMeasure = ["keyboard", "layout", "verdict"].includes(what);
  const traits = [
    type?.replaceAll("|", " or ") ?? [],
    required ? "required" : [],
    isMeasure ? String(value) : [],
  ].flat();
  // The summary names the dialog of a heading, and the row of a tag.
  const own = what === "heading" || what === "tag" ? name.replace(/^.*?(?::| =) /, "") : name;
  return code(own) + (traits.length > 0 ? `: ${text(traits.join(", "))}` : "");
}

function sideBySide({ facts }: Change): string[][] {
  const [gone, added] = [facts.filter(({ after }) => !after), facts.filter(({ before }) => !before)];
  const [only] = gone.length === 1 && added.length === 1 ? added : [];
  const rows = facts.flatMap((fact) => {
    if (fact === only) return [];
    const next = fact.replacement;
    const instead = only
      ? cell(only, only.after ?? {})
      : fact.type.replaceAll("-", " ") + (next ? `; now probably ${code(next)}` : "");
    const row = [fact.before ? cell(fact, fact.before) : "not there", fact.after ? cell(fact, fact.after) : instead];
    return row[0] === row[1] ? [] : [row];
  });
  return [...new Map(rows.map((row) => [row.join(), row])).values()];
}

/** An observation's summary says both sides already, and rows of the screen speak for themselves. */
function beforeAndAfter(change: Change): string {
  const rows = change.facts[0]?.what === "observation" || change.excerpts.length > 0 ? [] : sideBySide(change);
  if (rows.length === 0) return blocks(itemList(change, BRIEF), ...excerptBlocks(change, BRIEF));
  const shown = rows.length > FACTS_SHOWN + 1 ? rows.slice(0, FACTS_SHOWN) : rows;
  const more = rows.length > shown.length ? [[`and ${rows.length - shown.length} more`, ""]] : [];
  const header = [change.since, change.first].map((version) => `In ${text(version)}`);
  // The items that open with a name only list what the table has.
  const remarks = abridged(change, BRIEF).items.filter(([first]) => typeof first === "string");
  return blocks(table(header, [...shown, ...more]), ...remarks.map(markdownOf));
}

export function breakingChange(change: Change, release: ReleaseInContext): string {
  const { affects, advice } = RULES[change.rule];
  const places = change.scenarios.map((scenario) => code(scenario));
  const seen = places.length > 0 ? `Seen in ${some(places, BRIEF.scenarios)}.` : "";
  return blocks(
    `### ${AREAS[change.area]}: ${markdownOf(change.summary)}`,
    `**Whom it breaks.** ${affects}`,
    beforeAndAfter(change),
    `**What to do.** ${advice}`,
    (seen + markdownOf(sinceRemark(change, release.diff))).trim(),
  );
}
