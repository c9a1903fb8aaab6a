import { basename } from "node:path";
import { readFixture } from "../../recorders/fixture/read.js";
import type { Report, Result } from "../../reports/result.schema.js";
import { describeCapture, isCapture } from "../capture/reading.js";
import { readEach, type Unreadable } from "../corpus/read-each.js";
import type { Selection } from "../corpus/select.js";
import { contained } from "../replay/contained.js";
import { notCovered } from "../replay/coverage.js";
import { replayFixture } from "../replay/replay.js";
import { assembleReport } from "./assemble.js";

/** Replays the selected fixtures into a report, which holds what `keep` makes of each result. */
export async function reportFromFixtures(
  selection: Selection,
  keep = (result: Result) => result,
): Promise<{ report: Report; unreadable: Unreadable[] }> {
  const captures: string[] = [];
  const { values, unreadable } = await readEach(selection.files, async (file) => {
    const fixture = await readFixture(file);
    if (isCapture(fixture)) {
      const description = contained(file, () => describeCapture(fixture));
      captures.push(`${basename(file)} is a capture, with no truth to check. ${description}`);
    }
    return replayFixture(fixture, file).map(keep);
  });
  const results = values.flat();
  const gaps = results.length === 0 && captures.length > 0 ? captures : [...notCovered(results), ...captures];
  const corpus = selection.corpus?.directory ?? null;
  return { report: assembleReport({ results, notCovered: gaps, corpus, unreadable }), unreadable };
}
