// What stands beside a boundary: the rows that differ in the user's own runs, and what our recordings say changed there.
import { join } from "node:path";
import { CompatError } from "../../recorders/error.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { mapStrings } from "../../recorders/fixture/strings.js";
import { type Change, plain } from "../../reports/diff/change.js";
import type { Boundary, ReleaseRun } from "../../reports/test/test.schema.js";
import { changesBetween } from "../releases/diff/compare.js";
import { loadFacts } from "../releases/history/load.js";
import { rowDifference } from "./row-difference.js";
import { createPathRemover } from "./without-paths.js";

type Explanation = Pick<Boundary, "difference" | "changes" | "compared">;

/** A shorter text would be found in a row by chance. */
const SHORTEST_TEXT = 6;

const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

/** Whether a change quotes a text that is on one side of the differing rows, and not on the other. */
function isInRows({ summary, items, excerpts }: Change, rows: string[]): boolean {
  const side = (sign: string) => squeezed(rows.filter((row) => row.startsWith(sign)).join("\n"));
  const [before, after] = [side("-"), side("+")];
  const quoted = [summary, ...items].flat().flatMap((part) => (typeof part === "string" ? [] : part.code));
  const changed = excerpts.flatMap((excerpt) => excerpt.rows.flatMap((row) => (/^[-+]/.test(row) ? row.slice(1) : [])));
  // Between the angle quotes stands what was masked.
  const texts = [...quoted, ...changed].flatMap((text) => text.split(/‹[^›]*›/)).map(squeezed);
  return texts.some(
    (text) => text.length >= SHORTEST_TEXT && /\p{L}/u.test(text) && before.includes(text) !== after.includes(text),
  );
}

async function recordingOf({ recording }: ReleaseRun, out: string) {
  // A damaged or missing recording takes the rows away, and not the boundary.
  const unreadable = (error: unknown) => (error instanceof CompatError ? null : Promise.reject(error));
  return recording ? readFixture(join(out, recording)).catch(unreadable) : null;
}

export async function explain(good: ReleaseRun, bad: ReleaseRun, out: string): Promise<Explanation> {
  const [before, after, history] = await Promise.all([
    recordingOf(good, out),
    recordingOf(bad, out),
    loadFacts(good.agent),
  ]);
  const found = before && after && rowDifference(before, after);
  const difference = found && (mapStrings(found, createPathRemover()) as typeof found);

  const [older, newer] = [good, bad].map(({ version }) => history.releases.find((each) => each.version === version));
  const compared = older && newer ? Object.keys(older.runs).filter((run) => run in newer.runs).length : 0;
  const changes = (compared > 0 ? changesBetween(history, good.version, bad.version) : [])
    .map((change) => {
      const { rule, grade, area, summary } = change;
      return { rule, grade, area, summary: plain(summary), inRows: isInRows(change, found?.rows ?? []) };
    })
    .toSorted((a, b) => Number(b.inRows) - Number(a.inRows));
  return { difference, changes, compared };
}
