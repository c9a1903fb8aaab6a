import type { Report, Result } from "../../reports/result.schema.js";
import type { Unreadable } from "../corpus/read-each.js";
import type { Selection } from "../corpus/select.js";
import { replayInBatches } from "../replay/batch.js";
import { notCovered } from "../replay/coverage.js";
import { assembleReport } from "./assemble.js";

/** Replays the selected fixtures into a report, which holds what `keep` makes of each result. */
export async function reportFromFixtures(
  selection: Selection,
  keep = (result: Result) => result,
): Promise<{ report: Report; unreadable: Unreadable[] }> {
  const results: Result[] = [];
  const captures: string[] = [];
  const unreadable: Unreadable[] = [];
  for await (const batch of replayInBatches(selection.files)) {
    for (const result of batch.results) results.push(keep(result));
    captures.push(...batch.captures);
    unreadable.push(...batch.unreadable);
  }
  const gaps = results.length === 0 && captures.length > 0 ? captures : [...notCovered(results), ...captures];
  const corpus = selection.corpus?.directory ?? null;
  return { report: assembleReport({ results, notCovered: gaps, corpus, unreadable }), unreadable };
}
