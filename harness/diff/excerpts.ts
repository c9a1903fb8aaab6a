import { diffArrays } from "diff";
import type { Excerpt } from "../../reports/diff/change.js";
import { groupBy } from "../../reports/wording.js";
import type { ScreenPair } from "./pairs.js";
import type { MaskedScreen } from "./screens.js";

/** A screen pair, with each row that counts as changed as `-text` or `+text`. */
export interface Marked extends ScreenPair {
  marks: Set<string>;
}

/**
 * Enough screens to show each changed row once.
 * The first is the one whose changes most screens share, with the least else around them.
 */
export function excerptsOf(all: readonly Marked[]): Excerpt[] {
  const frequency = groupBy(
    all.flatMap(({ marks }) => [...marks]),
    (mark) => mark,
  );
  const weight = (pair: Marked) => {
    const shared = [...pair.marks].reduce((sum, mark) => sum + (frequency.get(mark)?.length ?? 0), 0);
    return shared && (shared * pair.marks.size) / hunks(pair, pair.marks).length;
  };
  const shown = new Set<string>();
  return all
    .map((pair) => ({ pair, weight: weight(pair) }))
    .sort((a, b) => b.weight - a.weight)
    .flatMap(({ pair }) => {
      const fresh = new Set([...pair.marks].filter((mark) => !shown.has(mark)));
      for (const mark of fresh) shown.add(mark);
      return fresh.size > 0
        ? { scenario: pair.scenario, checkpoint: pair.after.checkpoint, rows: hunks(pair, fresh) }
        : [];
    });
}

/** The runs of differing rows that hold one of these marks, with a row of context on each side. */
function hunks({ before, after }: ScreenPair, marks: Set<string>): string[] {
  const texts = (screen: MaskedScreen) => screen.rows.map((row) => row.text);
  const rows = diffArrays(texts(before), texts(after)).flatMap(({ added, removed, value }) =>
    value.map((text) => `${added ? "+" : removed ? "-" : " "}${text}`),
  );
  const wanted = new Set<number>();
  for (const [index, row] of rows.entries()) {
    if (!marks.has(row)) continue;
    let [from, to] = [index, index];
    while (/^[-+]/.test(rows[from] ?? "")) from--;
    while (/^[-+]/.test(rows[to] ?? "")) to++;
    for (let at = from; at <= to; at++) wanted.add(at);
  }
  const first = Math.min(...wanted);
  return rows.flatMap((row, index) => {
    if (!wanted.has(index)) return [];
    return index > first && !wanted.has(index - 1) ? [" ⋮", row] : row;
  });
}
