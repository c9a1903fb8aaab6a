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
const SPINNER = /(?: · | )?[\u2800-\u28ff](?= |$)/g;
/** The bullet of the Working row, and of a tool that runs, blinks. */
const BLINKING = /^◦ /;
const FOOTER_MODEL = /^ {2}gpt-\S+(?= \w+ · )/i;
const INDENTED = /^ {2}\S/;
const TIP = /^\s*(?:[└⎿] )?Tip: /;

/** After /resume these releases leave a cell or two of the list behind, among the placeholder's own. */
const STALE_CELLS = 3;

const isPlaceholder = (text: string) =>
  PLACEHOLDERS.some(
    (each) => each.length === text.length && [...each].filter((cell, x) => cell !== text[x]).length <= STALE_CELLS,
  );

/** From 0.159.0 a greeting follows the banner and the workspace's path, which may have scrolled away above it. */
function isGreeting(rows: readonly string[], index: number): boolean {
  const [banner, path, gap, row = ""] = [3, 2, 1, 0].map((above) => rows[index - above]);
  const fits = (above: string | undefined, pattern: RegExp) => above === undefined || pattern.test(above);
  return INDENTED.test(row) && !BANNER.test(row) && fits(gap, /^$/) && fits(path, /^ {5}\S/) && fits(banner, BANNER);
}

/** A greeting takes two rows at most, unlike a dialog or a reply that starts at the top of the screen. */
const endsSoon = (rows: readonly string[], index: number) => !rows[index + 1] || !rows[index + 2];

/** Blanks or evens out what Codex draws at random or on a timer. */
export function maskRows(rows: readonly string[]): string[] {
  let inRemark = false;
  return rows.map((row, index) => {
    inRemark =
      TIP.test(row) || (inRemark && /^ {2,}\S/.test(row)) || (isGreeting(rows, index) && endsSoon(rows, index));
    if (inRemark) return "";
    if (isPlaceholder(row.slice(2))) return `${row.slice(0, 2)}‹placeholder›`;
    return row.replace(SPINNER, "").replace(BLINKING, "• ").replace(FOOTER_MODEL, "  ‹model›");
  });
}
