import type { Report } from "../../reports/result.schema.js";
import { readEach, type Unreadable } from "../corpus/read-each.js";
import type { Selection } from "../corpus/select.js";
import { notCovered } from "../replay/coverage.js";
import { replayFile } from "../replay/replay.js";
import { assembleReport } from "./assemble.js";

/** Replays the selected fixtures into a report. */
export async function reportFromFixtures(selection: Selection): Promise<{ report: Report; unreadable: Unreadable[] }> {
  const { values, unreadable } = await readEach(selection.files, (file) => replayFile(file));
  const results = values.flat();
  const corpus = selection.corpus?.directory ?? null;
  return { report: assembleReport({ results, notCovered: notCovered(results), corpus, unreadable }), unreadable };
}
