import { oneOf } from "../timeline/shapes.js";

/** The glyphs through which the title's spinner cycles: the first set up to 2.1.227, and then the second. */
const TITLE_SPINNERS = [
  ["⠂", "⠐"],
  ["◐", "◑"],
];
/** The glyph cycles, and the verb is drawn at random. */
const WORKING = /^[·✢✳✶✻✽*] \S[^…]{0,40}…/;
/** On macOS `✳` takes the place of `*`. */
const WORKING_MASK = `${oneOf(["·", "✢", "*", "✳", "✶", "✻", "✽"])} ‹verb›…`;
/** What follows the verb depends on how long the turn has run. */
const PROGRESS = /(?<=^‹[^›]+› ‹verb›…).*/;
const MODEL_NAME =
  /\b(?:Opus|Sonnet|Haiku|Fable) \d+(?:\.\d+)?(?: \(1M context\))?|\bclaude-[a-z]+-\d[\d-]*(?:\[1m\])?/g;
/** The right-hand column of the welcome box holds tips and news. */
const WELCOME_NEWS = /^(│[^│]*│).*│$/;
const TURN_DURATION = /^✻ \S+ for (?=\d)/;
const SUGGESTION = /^❯\sTry ".*/;
const TIP = /^\s+⎿\s+Tip: /;
/** It blinks while a tool runs or waits. */
const TOOL_DOT = /^[●⏺](?= )/;
/** In one release and scenario, some recordings have it and some do not. */
const AGENTS_HINT = / · ←(?: for agents|.{0,10}…)/;
/** Without the fullscreen renderer, the hints are drawn in and under the footer. */
const FOOTER_HINT = /(?<!\s)\s+(?:\S \w+ · \/effort|tmux (?:detected|focus-events off) · .*)$/;
const SESSION_NAME = /\bwork-[0-9a-f]{2}\b/g;
/** The row above the composer's top rule holds hints, set to the right, that come and go on timers. */
const HINT = /^ .*\n─{8}.*\n[❯!]/;
/** A panel draws that hint into its own top rule. */
const PANEL_RULE = /^(?:▔{8}.*|.* ▔)$/;
/** The status panel gains this section a moment after it opens. */
const DIAGNOSTICS = /^\s+System diagnostics$/;
/** The figure beside the banner's three rows moves, ducks and raises dust. */
const MASCOT = /^[ ·~\u2580-\u259f]+/;
const BANNER = /^[ ·~\u2580-\u259f]+Claude Code v\d/;
/** A plan's file is named at random and a socket for its pid. How long they are decides where the row wraps. */
const NAMED_AT_RANDOM = /(?<=~\/\.claude\/)p(?:lans|[a-z]*…)\/[a-z-]+\.md.*|(?<=Peer address: +uds:)\S+$/;
const REST_OF_NAME = /^ +(?:(?:(?:(?:· )?\/plan )?to )?edit|\S*k)$/;

/** Evens out what Claude Code draws at random and, unless `keepTimed`, blanks what it draws on a timer. */
export function maskRows(rows: readonly string[], keepTimed = false): string[] {
  let inTip = false;
  let inDiagnostics = false;
  return rows.map((row, index) => {
    inTip = TIP.test(row) || (inTip && /^ {5}\S/.test(row));
    if (inTip || (REST_OF_NAME.test(row) && NAMED_AT_RANDOM.test(rows[index - 1] ?? ""))) return "";
    const inBanner = rows.slice(Math.max(0, index - 2), index + 1).some((each) => BANNER.test(each));
    const named = (inBanner ? row.replace(MASCOT, "") : row)
      .replace(NAMED_AT_RANDOM, "‹name›")
      .replace(WELCOME_NEWS, "$1")
      .replace(WORKING, WORKING_MASK)
      .replace(TURN_DURATION, "✻ ‹verb› for ")
      .replace(SUGGESTION, '❯ Try "‹example›"')
      .replace(MODEL_NAME, "‹model›")
      .replace(SESSION_NAME, "‹name›");
    if (keepTimed) return named;
    inDiagnostics = DIAGNOSTICS.test(row) || (inDiagnostics && /^ {4,}\S/.test(row));
    if (inDiagnostics || (row.startsWith(" ") && HINT.test(rows.slice(index, index + 3).join("\n")))) return "";
    return named
      .replace(PROGRESS, "")
      .replace(PANEL_RULE, "▔▔▔▔")
      .replace(FOOTER_HINT, "")
      .replace(AGENTS_HINT, "")
      .replace(TOOL_DOT, " ");
  });
}

/** The title's glyph cycles while a turn runs, in the releases that animate it. */
export function maskTitle(title: string): string {
  const glyphs = TITLE_SPINNERS.find((each) => each.includes(title.charAt(0)));
  return glyphs ? oneOf(glyphs) + title.slice(1) : title;
}
