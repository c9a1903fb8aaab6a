import { RULES, type RuleId } from "./rules.js";

/** Gravest first. */
export const CHANGE_GRADES = ["breaking", "notable", "cosmetic"] as const;
export type ChangeGrade = (typeof CHANGE_GRADES)[number];

/** The areas of a fact or a change, each with its label. Changes of one rule are listed in this order. */
export const AREAS = {
  dialog: "Dialog",
  screen: "Screen",
  title: "Title",
  cli: "Command line",
  tool: "Tools",
  setting: "Settings",
  behaviour: "Behaviour",
  motion: "Motion on screen",
  transcript: "Transcript",
  stream: "Headless output",
  hook: "Hooks",
  "hook-effect": "Hook effects",
  mcp: "MCP",
  session: "Session file",
  cost: "Cost",
  file: "Files",
  method: "App-server methods",
  rpc: "App-server traffic",
  schema: "Generated schema",
  request: "Model requests",
  verdict: "Verdict",
};
export type Area = keyof typeof AREAS;

/** Where to see one side of a change. */
export interface Side {
  version: string;
  fixture: string;
  /** The position of the event that shows it. Null if this side lacks the fact, or if the position is not kept. */
  at: number | null;
  /** The masked text, key path or kind to point at. On the side that lacks the fact, that of its replacement. */
  mark: string | null;
}

/** One fact that a change is about. `before` and `after` are its forms, or null on the side that lacks it. */
export interface ChangedFact {
  area: string;
  what: string;
  name: string;
  id: string;
  type: "gone" | "partly-gone" | "no-longer-seen" | "new" | "changed";
  before: object | null;
  after: object | null;
  /** From the newer release, unless only the older has it. */
  evidence: { fixture: string; at: number | null } | null;
  /** One run, on the releases just before and just after the change. */
  sides: { before: Side | null; after: Side | null };
  /** The name of the fact that probably stands in its place. */
  replacement?: string;
}

/** Words of ours, and recorded text, which every format sets apart and escapes. */
export type Phrase = (string | { code: string })[];

/** Rows of one checkpoint's frame, masked. Each opens with `-` (before), `+` (after) or a space (both). */
export interface Excerpt {
  scenario: string;
  checkpoint: string;
  rows: string[];
}

export interface Change {
  rule: RuleId;
  grade: ChangeGrade;
  area: Area;
  summary: Phrase;
  /** What the summary counts, such as each new field. */
  items: Phrase[];
  excerpts: Excerpt[];
  /** Where it was seen. Empty for what belongs to the whole release. */
  scenarios: string[];
  facts: ChangedFact[];
  /** It came after this release, and by `first`. Both are releases on which its scenarios ran. */
  since: string;
  first: string;
  /** It is in a part of the generated schema that no recording carried. */
  unused?: boolean;
}

export interface ReleaseDiff {
  agent: string;
  /** The product's name. */
  title: string;
  from: string;
  to: string;
  /** The scenarios recorded on both sides. */
  compared: string[];
  /** What only one side has, a sentence each. */
  notCompared: string[];
  changes: Change[];
  /** Changes that may or may not lie in the range, since their scenarios were recorded only outside one of its ends. */
  possible: Change[];
}

/** How one terminal's frames of a release differ from those of the terminal that has the most recordings. */
export interface TerminalFinding {
  terminal: string;
  baseline: string;
  /** How many checkpoints both have. */
  frames: number;
  differences: { aspect: "text" | "widths" | "colours"; frames: number; example: Phrase }[];
}

/** A tag for templates: each value is recorded text, and a list is joined by commas. */
export function phrase(words: TemplateStringsArray, ...values: (string | readonly string[])[]): Phrase {
  return words.flatMap((word, index) => {
    const codes = [values[index] ?? []].flat().flatMap((code, at) => (at > 0 ? [", ", { code }] : [{ code }]));
    return word === "" ? codes : [word, ...codes];
  });
}

/** A sentence of the catalogue's, in which backticks mark code. */
export const phraseOf = (sentence: string): Phrase =>
  sentence.split("`").flatMap((part, at): Phrase => (part === "" ? [] : [at % 2 === 1 ? { code: part } : part]));

export function change(rule: RuleId, area: Area, summary: Phrase, rest: Partial<Change> = {}): Change {
  const empty = { items: [], excerpts: [], scenarios: [], facts: [], since: "", first: "" };
  return { rule, grade: RULES[rule].grade, area, summary, ...empty, ...rest };
}

export const plain = (parts: Phrase): string =>
  parts.map((part) => (typeof part === "string" ? part : `\`${part.code}\``)).join("");

export const ofGrade = (changes: readonly Change[], grade: ChangeGrade): Change[] =>
  changes.filter((each) => each.grade === grade);

/** How many changes there are of each grade. Null where there was nothing to compare, which is not the same as none. */
export function totalsOf(diff: ReleaseDiff | null): Record<ChangeGrade, number> | null {
  if (!diff || diff.compared.length + diff.changes.length === 0) return null;
  const count = (grade: ChangeGrade) => ofGrade(diff.changes, grade).length;
  return { breaking: count("breaking"), notable: count("notable"), cosmetic: count("cosmetic") };
}
