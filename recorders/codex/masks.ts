import { oneOf } from "../timeline/shapes.js";

const BANNER = /^ {2}>_ OpenAI Codex /;
/** 0.146.0 and its neighbours draw one of these in an empty composer, at random. */
const PLACEHOLDERS = [
  "Explain this codebase",
  "Summarize recent commits",
  "Implement {feature}",
  "Find and fix a bug in @filename",
  "Write tests for @filename",
  "Improve documentation in @filename",
  "Run /review on my current changes",
  "Use /skills to list available skills",
];
const FIXED_PLACEHOLDER = "Ask Codex to do anything";
const TITLE_SPINNER = [..."⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"];
const SPINNER = /(?: · | )?[\u2800-\u28ff](?= |$)/g;
/** The bullet of the Working row, and of a tool that runs, blinks. */
const BLINKING = /^◦ /;
const MODEL_NAME = /\bgpt-\d[\w.-]*\w/gi;
/** A subagent's path in the tree of agents. Its first part is also one user's home, for whom redaction replaces it. */
const SUBAGENT = /(?<=^• (?:Started|Completed) `)(?:\/[\w-]+){2,}(?=`)/;
const PROMPT = /^›(?! \d+\. )/;
const INDENTED = /^ {2}\S/;
const TIP = /^\s*(?:[└⎿] )?Tip: /;

/** After /resume these releases leave a cell or two of the list behind, among the placeholder's own. */
const STALE_CELLS = 3;

const isNear = (text: string, placeholder: string) =>
  placeholder.length === text.length && [...placeholder].filter((cell, x) => cell !== text[x]).length <= STALE_CELLS;

/** From 0.159.0 a greeting follows the banner and the workspace's path, which may have scrolled away above it. */
function isGreeting(rows: readonly string[], index: number): boolean {
  const [banner, path, gap, row = ""] = [3, 2, 1, 0].map((above) => rows[index - above]);
  const fits = (above: string | undefined, pattern: RegExp) => above === undefined || pattern.test(above);
  // A start-up dialog also opens at the top of the screen, but has no prompt or composer below it.
  if (banner === undefined && !rows.some((each) => PROMPT.test(each))) return false;
  return INDENTED.test(row) && !BANNER.test(row) && fits(gap, /^$/) && fits(path, /^ {5}\S/) && fits(banner, BANNER);
}

/** A greeting takes two rows at most, unlike a dialog or a reply that starts at the top of the screen. */
const endsSoon = (rows: readonly string[], index: number) => !rows[index + 1] || !rows[index + 2];

/** Evens out what Codex draws at random or, unless `keepTimed`, on a timer. */
export function maskRows(rows: readonly string[], keepTimed = false): string[] {
  let inRemark = false;
  return rows.map((row, index) => {
    inRemark =
      TIP.test(row) || (inRemark && /^ {2,}\S/.test(row)) || (isGreeting(rows, index) && endsSoon(rows, index));
    if (inRemark) return "";
    const named = row.replace(SPINNER, "").replace(MODEL_NAME, "‹model›").replace(SUBAGENT, "‹subagent›");
    if (keepTimed) return named;
    if (isNear(row.slice(2), FIXED_PLACEHOLDER)) return `${row.slice(0, 2)}${FIXED_PLACEHOLDER}`;
    return PLACEHOLDERS.some((each) => isNear(row.slice(2), each))
      ? `${row.slice(0, 2)}${oneOf(PLACEHOLDERS)}`
      : named.replace(BLINKING, "• ");
  });
}

/** The spinner cycles, and the mark before "Action Required" blinks. */
export function maskTitle(title: string): string {
  const first = title.charAt(0);
  const rest = title.slice(1).replace(SPINNER, "");
  return (TITLE_SPINNER.includes(first) ? oneOf(TITLE_SPINNER) + rest : first + rest).replace(
    /^\[ [.!] \]/,
    `[ ${oneOf(["!", "."])} ]`,
  );
}
