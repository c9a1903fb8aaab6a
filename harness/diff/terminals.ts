import { type Phrase, phrase, type TerminalFinding } from "../../reports/diff/change.js";
import { groupBy } from "../../reports/wording.js";
import type { Digest } from "./digest.js";
import { gather, type Pair, pairRuns, pairScreens, ranThrough, type ScreenPair, type Seen } from "./pairs.js";
import { briefly, restyledRows } from "./screen-changes.js";
import type { MaskedScreen } from "./screens.js";

/** Without what a terminal adds or drops when it gives a glyph another width. */
const unspaced = (text: string) => text.replace(/\s|\u200d|\ufe0f/g, "");

/** Where the terminal changes what one release draws, against the terminal in which it was recorded most. */
export function compareTerminals(runs: readonly Digest[]): TerminalFinding[] {
  const [first, ...others] = [...groupBy(runs, (run) => run.terminal)].sort(([, a], [, b]) => b.length - a.length);
  if (!first) return [];
  return others.flatMap(([terminal, its]) => {
    const pairs = pairRuns(first[1], its).filter(ranThrough);
    const frames = pairs.flatMap(pairScreens).length;
    return frames > 0 ? { terminal, baseline: first[0], frames, differences: differences(pairs) } : [];
  });
}

function differences(pairs: readonly Pair[]): TerminalFinding["differences"] {
  const screens = pairs.flatMap(pairScreens);
  const [there, here] = gather(pairs, (run) => [...run.rowsSeen].map(unspaced));
  const absent = ({ rows }: MaskedScreen, other: Seen) =>
    rows.flatMap(({ text }) => (other.has(unspaced(text)) ? [] : briefly(text)));
  const examples = {
    colours: restyledRows(screens).map((rows) =>
      rows.map(({ text, from, to }) => phrase`${briefly(text)} is ${to} against ${from}`),
    ),
    widths: screens.map(respaced),
    text: screens.map(({ before, after }) => [
      ...absent(after, there).map((row) => phrase`${row} is drawn only there`),
      ...absent(before, here).map((row) => phrase`${row} is not drawn there`),
    ]),
  };
  return (["colours", "widths", "text"] as const).flatMap((aspect) => {
    const firsts = examples[aspect].flatMap((ofScreen) => ofScreen.slice(0, 1));
    return firsts[0] ? { aspect, frames: firsts.length, example: firsts[0] } : [];
  });
}

function respaced({ before, after }: ScreenPair): Phrase[] {
  const drawn = ({ rows }: MaskedScreen) => rows.flatMap(({ exact }) => exact?.text ?? []);
  const others = drawn(before);
  return drawn(after).flatMap((row) => {
    const other = !others.includes(row) && others.find((each) => unspaced(each) === unspaced(row));
    return other ? [phrase`${JSON.stringify(row)} against ${JSON.stringify(other)}`] : [];
  });
}
