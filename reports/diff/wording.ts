import { counted, follows, listed } from "../wording.js";
import { CHANGE_GRADES, type Change, ofGrade, type Phrase, phrase, type ReleaseDiff } from "./change.js";

/** How much of one change is shown, unless all is asked for. */
export interface Limits {
  items: number;
  excerpts: number;
  /** Of each side of an excerpt. */
  rows: number;
  scenarios: number;
  /** Whether a cosmetic change gets more than its one line, in a terminal. */
  cosmetic: boolean;
}
export const BRIEF: Limits = { items: 6, excerpts: 1, rows: 4, scenarios: 3, cosmetic: false };
export const WHOLE: Limits = {
  items: Infinity,
  excerpts: Infinity,
  rows: Infinity,
  scenarios: Infinity,
  cosmetic: true,
};

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Such as "2 breaking and 5 cosmetic"; empty if there are none. */
export function tally(changes: readonly Change[]): string {
  const counts = CHANGE_GRADES.map((grade) => [grade, ofGrade(changes, grade).length] as const);
  return listed(counts.flatMap(([grade, count]) => (count > 0 ? `${count} ${grade}` : [])));
}

/** How much was looked at, which every conclusion names. */
export const scopeOf = ({ compared }: Pick<ReleaseDiff, "compared">): string =>
  `the ${compared.length === 1 ? "one scenario" : `${compared.length} scenarios`} recorded on both`;

export function diffSentence(diff: ReleaseDiff): string {
  const { changes, compared } = diff;
  if (compared.length === 0 && changes.length === 0) return "No scenario was recorded on both, so none was compared.";
  if (changes.length === 0) return `Nothing differs in ${scopeOf(diff)}.`;
  const opening = ofGrade(changes, "breaking").length === 0 ? "Nothing breaking: " : "";
  const isWider = changes.some(
    ({ scenarios }) => scenarios.length > 0 && !scenarios.some((each) => compared.includes(each)),
  );
  const others = isWider ? ", and others recorded in between" : "";
  return `${opening}${tally(changes)} ${changes.length === 1 ? "change" : "changes"}, over ${scopeOf(diff)}${others}.`;
}

/** The line that stands for the changes which are folded away, if there are any. */
export function unusedRemark(changes: readonly Change[]): string[] {
  const count = changes.filter(({ unused }) => unused).length;
  return count > 0 ? [`${counted(count, "change")} to parts of the schema that no recording carried.`] : [];
}

export const inUse = (changes: readonly Change[]): Change[] => changes.filter(({ unused }) => !unused);

export const possibleRemark = (possible: readonly Change[]): string =>
  `Besides, ${tally(possible)} ${possible.length === 1 ? "change" : "changes"} may lie in this range or outside it: the scenarios that show them were not recorded on both ends.`;

/** The first few, and how many more there are. */
export function some(names: readonly string[], limit: number): string {
  if (names.length <= limit + 1) return listed(names);
  return `${names.slice(0, limit).join(", ")} and ${names.length - limit} more`;
}

/** What is shown of a change, and a remark on what is left out. */
export function abridged({ items, excerpts }: Change, limits: Limits) {
  // Both sides are shown, even if no one checkpoint has both.
  const firstWith = ["-", "+"].map((sign) => excerpts.find(({ rows }) => rows.some((row) => row.startsWith(sign))));
  const shown = {
    items: items.length <= limits.items + 1 ? items : items.slice(0, limits.items),
    excerpts: excerpts
      .filter((each, at) => at < limits.excerpts || firstWith.includes(each))
      .map(({ rows, ...place }) => {
        const side = (sign: string) => rows.filter((row) => row.startsWith(sign)).slice(0, limits.rows);
        return { ...place, rows: [...side("-"), ...side("+")] };
      }),
  };
  const rowsIn = (all: Change["excerpts"]) => all.reduce((sum, { rows }) => sum + rows.length, 0);
  const [moreItems, moreRows] = [items.length - shown.items.length, rowsIn(excerpts) - rowsIn(shown.excerpts)];
  const rest = [moreItems > 0 ? `${moreItems} more` : [], moreRows > 0 ? counted(moreRows, "more row") : []];
  return { ...shown, omitted: listed(rest.flat()) };
}

/** Such as "3 fields are new." */
export const howMany = (count: number, noun: string, state: string): string =>
  `${counted(count, noun)} ${count === 1 ? "is" : "are"} ${state}.`;

const NAMES_IN_SUMMARY = 3;

/**
 * Such as "The fields `a` and `b` of `user` are gone." A longer list is left to the items. With no `state`, it gives only
 * the sentence's subject.
 */
export function naming(noun: string, names: readonly string[], state: string | null, holder: Phrase = []): Phrase {
  const distinct = [...new Set(names)];
  const shown = distinct.length > NAMES_IN_SUMMARY + 1 ? distinct.slice(0, NAMES_IN_SUMMARY) : distinct.slice(0, -1);
  const last =
    distinct.length - shown.length > 1 ? [`${distinct.length - shown.length} more`] : phrase`${distinct.slice(-1)}`;
  const subject = shown.length > 0 ? [`The ${noun}s `, ...phrase`${shown} and `, ...last] : [`The ${noun} `, ...last];
  return [...subject, ...holder, ...(state === null ? [] : [` ${shown.length > 0 ? "are" : "is"} ${state}.`])];
}

/** The items for names that `naming` could not give whole. */
export const overflow = (names: readonly string[]): Phrase[] =>
  new Set(names).size > NAMES_IN_SUMMARY + 1 ? [...new Set(names)].map((name) => phrase`${name}`) : [];

/** When a change came. Empty if that is just the range of the diff that it is shown in. */
export function sinceRemark({ since, first }: Change, diff?: Pick<ReleaseDiff, "from" | "to"> | null): Phrase {
  if (since === diff?.from && first === diff.to) return [];
  return follows(since, first) ? phrase` It came in ${first}.` : phrase` It came after ${since}, by ${first}.`;
}

const ROW_LIMIT = 60;

export function briefly(row: string): string {
  const characters = [...row.trim()];
  return characters.length > ROW_LIMIT ? `${characters.slice(0, ROW_LIMIT - 1).join("")}…` : characters.join("");
}
