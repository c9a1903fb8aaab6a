// Where the terminal changes what one release draws, against the terminal in which it was recorded most.
import { type Phrase, phrase, type TerminalFinding } from "../../../reports/diff/change.js";
import { briefly } from "../../../reports/diff/wording.js";
import type { Result } from "../../../reports/result.schema.js";
import { groupBy, terminalOf } from "../../../reports/wording.js";
import type { RunFacts } from "../facts/release-facts.js";
import type { MaskedRow, MaskedScreen } from "../facts/screen-facts.js";

export interface ReplayedRun {
  /** With its variant. */
  scenario: string;
  own: Result;
  /** Its own result, and one for each synthetic case. */
  results: Result[];
  marker: string | null;
  turnIds: string[];
  recordedAt: string;
}

export interface DrawnRun extends ReplayedRun {
  facts: RunFacts;
  screens: MaskedScreen[];
}

type Pair<T> = { before: T; after: T };

/** Without what a terminal adds or drops when it gives a glyph another width. */
const unspaced = (text = "") => text.replace(/\s|\u200d|\ufe0f/g, "");

export function compareTerminals(runs: readonly DrawnRun[]): TerminalFinding[] {
  const [first, ...others] = [...groupBy(runs, ({ own }) => terminalOf(own))].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  if (!first) return [];
  return others.flatMap(([terminal, its]) => {
    const pairs = its.flatMap((after) => {
      const before = first[1].find(({ scenario }) => scenario === after.scenario);
      return before && !before.facts.run.stopped && !after.facts.run.stopped ? { before, after } : [];
    });
    const frames = pairs.flatMap(pairScreens).length;
    return frames > 0 ? { terminal, baseline: first[0], frames, differences: differences(pairs) } : [];
  });
}

/** The frames of each checkpoint that both runs reached. */
function pairScreens(runs: Pair<DrawnRun>): (Pair<MaskedScreen> & { runs: Pair<DrawnRun> })[] {
  const earlier = groupBy(runs.before.screens, (screen) => screen.checkpoint);
  return runs.after.screens.flatMap((after) => {
    const before = earlier.get(after.checkpoint)?.shift();
    return before ? { before, after, runs } : [];
  });
}

function differences(pairs: readonly Pair<DrawnRun>[]): TerminalFinding["differences"] {
  const screens = pairs.flatMap(pairScreens);
  const rowsOf = ({ facts }: DrawnRun) => [...facts.facts.values()].filter(({ identity }) => identity.what === "row");
  const [there, here] = (["before", "after"] as const).map((side) => ({
    texts: new Set(pairs.flatMap((pair) => rowsOf(pair[side]).map(({ identity }) => unspaced(identity.value)))),
    styles: new Set(screens.flatMap((pair) => pair[side].rows.map(({ text, style }) => text + style))),
  }));
  const absent = (run: DrawnRun, screen: MaskedScreen, other: typeof there) =>
    rowsOf(run).flatMap(({ identity: { value = "" }, form, at }) =>
      at === screen.at && !form.intermittent && !other?.texts.has(unspaced(value)) ? briefly(value) : [],
    );
  const unmasked = ({ rows }: MaskedScreen): MaskedRow[] =>
    rows.filter(({ text, drawn }) => unspaced(text) === unspaced(drawn));
  const examples: Record<"colours" | "widths" | "text", Phrase[][]> = {
    colours: screens.map(({ before, after }) =>
      unmasked(after).flatMap(({ text, style }) => {
        const other = before.rows.find((row) => row.text === text)?.style;
        const differs = other && !there?.styles.has(text + style) && !here?.styles.has(text + other);
        return differs ? [phrase`${briefly(text)} is ${style} against ${other}`] : [];
      }),
    ),
    widths: screens.map(({ before, after }) => {
      const others = unmasked(before).map(({ drawn }) => drawn);
      return unmasked(after).flatMap(({ drawn }) => {
        const other = !others.includes(drawn) && others.find((each) => unspaced(each) === unspaced(drawn));
        return other ? [phrase`${JSON.stringify(drawn)} against ${JSON.stringify(other)}`] : [];
      });
    }),
    text: screens.map(({ before, after, runs }) => [
      ...absent(runs.after, after, there).map((row) => phrase`${row} is drawn only there`),
      ...absent(runs.before, before, here).map((row) => phrase`${row} is not drawn there`),
    ]),
  };
  return (["colours", "widths", "text"] as const).flatMap((aspect) => {
    const firsts = examples[aspect].flatMap((ofScreen) => ofScreen.slice(0, 1));
    return firsts[0] ? { aspect, frames: firsts.length, example: firsts[0] } : [];
  });
}
