/** The glyph cycles, and the verb is drawn at random. */
const WORKING = /^[·✢✳✶✻✽*] \S[^…]{0,40}….*/;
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

/** Blanks or evens out what Claude Code draws at random or on a timer. */
export function maskRows(rows: readonly string[]): string[] {
  let inTip = false;
  let inDiagnostics = false;
  return rows.map((row, index) => {
    inDiagnostics = DIAGNOSTICS.test(row) || (inDiagnostics && /^ {4,}\S/.test(row));
    if (inDiagnostics) return "";
    inTip = TIP.test(row) || (inTip && /^ {5}\S/.test(row));
    if (inTip || (row.startsWith(" ") && HINT.test(rows.slice(index, index + 3).join("\n")))) return "";
    if (REST_OF_NAME.test(row) && NAMED_AT_RANDOM.test(rows[index - 1] ?? "")) return "";
    const inBanner = rows.slice(Math.max(0, index - 2), index + 1).some((each) => BANNER.test(each));
    return (inBanner ? row.replace(MASCOT, "") : row)
      .replace(NAMED_AT_RANDOM, "‹name›")
      .replace(WORKING, "‹spinner›")
      .replace(TURN_DURATION, "✻ ‹verb› for ")
      .replace(SUGGESTION, "❯ ‹placeholder›")
      .replace(PANEL_RULE, "▔▔▔▔")
      .replace(FOOTER_HINT, "")
      .replace(AGENTS_HINT, "")
      .replace(TOOL_DOT, " ")
      .replace(SESSION_NAME, "‹name›");
  });
}
