import { counted, listed } from "../wording.js";
import { type Area, CHANGE_GRADES, type Change, ofGrade, type ReleaseDiff } from "./change.js";

export const AREAS: Record<Area, string> = {
  verdict: "Verdict",
  observation: "Behaviour",
  screen: "Screen",
  model: "Model requests",
  transcript: "Transcript",
  messages: "App-server traffic",
  hooks: "Hooks",
  schema: "Generated schema",
};

/** How much of one change is shown, unless all is asked for. */
export interface Limits {
  items: number;
  excerpts: number;
  scenarios: number;
}
export const BRIEF: Limits = { items: 6, excerpts: 1, scenarios: 3 };
export const WHOLE: Limits = { items: Infinity, excerpts: Infinity, scenarios: Infinity };

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Such as "2 breaking and 5 cosmetic"; empty if there are none. */
export function tally(changes: readonly Change[]): string {
  const counts = CHANGE_GRADES.map((grade) => [grade, ofGrade(changes, grade).length] as const);
  return listed(counts.flatMap(([grade, count]) => (count > 0 ? `${count} ${grade}` : [])));
}

export function diffSentence({ changes, compared }: ReleaseDiff): string {
  if (compared.length === 0 && changes.length === 0) return "No scenario was recorded on both, so none was compared.";
  const scope = `the ${compared.length === 1 ? "one scenario" : `${compared.length} scenarios`} recorded on both`;
  if (changes.length === 0) return `Nothing differs in ${scope}.`;
  return `${tally(changes)} ${changes.length === 1 ? "change" : "changes"}, over ${scope}.`;
}

/** The first few, and how many more there are. */
export function some(names: readonly string[], limit: number): string {
  if (names.length <= limit + 1) return listed(names);
  return `${names.slice(0, limit).join(", ")} and ${names.length - limit} more`;
}

/** What is shown of a change, and a remark on what is left out. */
export function abridged({ items, excerpts }: Change, limits: Limits) {
  const shown = {
    items: items.length <= limits.items + 1 ? items : items.slice(0, limits.items),
    excerpts: excerpts.slice(0, limits.excerpts),
  };
  const [moreItems, moreScreens] = [items.length - shown.items.length, excerpts.length - shown.excerpts.length];
  const rest = [moreItems > 0 ? `${moreItems} more` : [], moreScreens > 0 ? counted(moreScreens, "more screen") : []];
  return { ...shown, omitted: listed(rest.flat()) };
}

/** Such as "3 fields are new." */
export const howMany = (count: number, noun: string, state: string): string =>
  `${counted(count, noun)} ${count === 1 ? "is" : "are"} ${state}.`;
