// A row counts as new or gone only if no frame of the other side shows it, in any scenario. So a hint that comes and
// goes, or a row that has scrolled away, is no change.
import { type Change, type ChangeGrade, change, type Phrase, phrase } from "../../reports/diff/change.js";
import { excerptsOf, type Marked } from "./excerpts.js";
import { gather, groups, type Pair, pairScreens, type ScreenPair, type Seen, scenariosOf } from "./pairs.js";
import type { MaskedRow, MaskedScreen } from "./screens.js";

const DIALOGS: Record<string, string> = {
  question: "a question",
  approval: "an approval",
  menu: "a menu",
  panel: "a panel",
  startup: "a start-up dialog",
};
const ROW_LIMIT = 60;

const nameOf = ({ surface, view }: MaskedScreen) => (view === null ? surface : `${surface} (${view})`);

export const briefly = (row: string): string => [...row.trim()].slice(0, ROW_LIMIT).join("");

export function screenChanges(pairs: readonly Pair[]): Change[] {
  const [was, now] = gather(pairs, (run) => run.rowsSeen);
  const marked = (pair: ScreenPair, keep: (row: MaskedRow, mark: string) => boolean): Marked => {
    const marks = (screen: MaskedScreen, sign: string, other: Seen) =>
      screen.rows.flatMap((row) => (!other.has(row.text) && keep(row, sign + row.text) ? sign + row.text : []));
    return { ...pair, marks: new Set([...marks(pair.before, "-", now), ...marks(pair.after, "+", was)]) };
  };
  const screens = pairs.flatMap(pairScreens);
  const kept = screens.filter(({ before, after }) => before.surface === after.surface);
  const atComposer = kept.filter(({ after }) => !(after.surface in DIALOGS));
  const composer = atComposer.map((pair) => marked(pair, (row) => row.nearCursor));
  const ofComposer = new Set(composer.flatMap(({ marks }) => [...marks]));
  const above = atComposer.map((pair) => marked(pair, (_, mark) => !ofComposer.has(mark)));
  const everyday = new Set([...ofComposer, ...above.flatMap(({ marks }) => [...marks])]);
  const own = (pair: ScreenPair) => marked(pair, (_, mark) => !everyday.has(mark));

  const taken = screens.filter(({ before, after }) => before.surface !== after.surface).map(own);
  const dialogs = kept.filter(({ after }) => after.surface in DIALOGS).map(own);
  return [
    ...groups(taken, ({ before, after }) => nameOf(before) + nameOf(after)).map(([{ before, after }, alike]) => {
      const summary = phrase`The keyboard goes to ${nameOf(after)}, where it went to ${nameOf(before)}.`;
      return change("breaking", "screen", summary, { excerpts: excerptsOf(alike), scenarios: scenariosOf(alike) });
    }),
    ...groups(dialogs, ({ after }) => nameOf(after)).flatMap(([{ after }, alike]) => {
      const view = after.view === null ? [] : phrase` (${after.view})`;
      return redrawn(
        "notable",
        [`With ${DIALOGS[after.surface]}`, ...view, " open, the layout or wording differs."],
        alike,
      );
    }),
    ...redrawn("notable", ["The composer or its footer is drawn differently."], composer),
    ...redrawn("cosmetic", ["Rows above the composer are drawn differently."], above),
    ...restyled(pairs.filter(({ before, after }) => before.own.terminal === after.own.terminal)),
  ];
}

function redrawn(grade: ChangeGrade, summary: Phrase, all: readonly Marked[]): Change[] {
  const changed = all.filter(({ marks }) => marks.size > 0);
  if (changed.length === 0) return [];
  return [change(grade, "screen", summary, { excerpts: excerptsOf(changed), scenarios: scenariosOf(changed) })];
}

/** The rows that both screens of a pair draw, in styles that the other side never gives that row. */
export function restyledRows(screens: readonly ScreenPair[]) {
  const looksOf = (side: "before" | "after") =>
    new Set(screens.flatMap((pair) => pair[side].rows.map(({ text, exact }) => `${text}\0${exact?.look}`)));
  const [was, now] = [looksOf("before"), looksOf("after")];
  return screens.map(({ scenario, before, after }) =>
    after.rows.flatMap(({ text, exact }) => {
      const [from, to] = [before.rows.find((row) => row.text === text)?.exact?.look, exact?.look];
      return from && to && !was.has(`${text}\0${to}`) && !now.has(`${text}\0${from}`)
        ? { scenario, text, from, to }
        : [];
    }),
  );
}

function restyled(pairs: readonly Pair[]): Change[] {
  const found = groups(pairs, ({ after }) => after.terminal).flatMap(([, alike]) =>
    restyledRows(alike.flatMap(pairScreens)).flat(),
  );
  const items = groups(found, ({ from, to }) => `${from}\0${to}`).map(
    ([{ text, from, to }]) => phrase`${briefly(text)}: from ${from} to ${to}`,
  );
  if (items.length === 0) return [];
  return [
    change("cosmetic", "screen", ["The same text has other colours or styles."], {
      items,
      scenarios: scenariosOf(found),
    }),
  ];
}
