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
const WORKING = /^[•◦] (?=\S.* \(.*to interrupt)/;
const FOOTER_MODEL = /^ {2}gpt-\S+(?= \w+ · )/i;
const TIP = /^\s*(?:[└⎿] )?Tip: /;

/** Blanks or evens out what Codex draws at random or on a timer. */
export function maskRows(rows: readonly string[]): string[] {
  let inTip = false;
  return rows.map((row, index) => {
    inTip = TIP.test(row) || (inTip && /^ {2,}\S/.test(row));
    // From 0.159.0 a greeting follows the banner and the workspace's path.
    const isGreeting =
      BANNER.test(rows[index - 3] ?? "") && /^ {5}\S/.test(rows[index - 2] ?? "") && /^ {2}\S/.test(row);
    if (inTip || isGreeting) return "";
    if (PLACEHOLDERS.includes(row.slice(2))) return `${row.slice(0, 2)}‹placeholder›`;
    return row.replace(SPINNER, "").replace(WORKING, "• ").replace(FOOTER_MODEL, "  ‹model›");
  });
}
