// Adds recordings to a history. This reads fixtures, so it is loaded only when the cache has no answer.
import { agentRecorder } from "../../../recorders/agents.js";
import { describePath } from "../../../recorders/fixture/corpus.js";
import { readFixture } from "../../../recorders/fixture/read.js";
import { groupBy } from "../../../reports/wording.js";
import { readEach, type Unreadable } from "../../corpus/read-each.js";
import { namingFixture } from "../../judge/replay/guard.js";
import type { FactIndex } from "../facts/fact.js";
import { releaseFacts } from "../facts/release-facts.js";
import { isScripted, runFacts, schemaRuns } from "../facts/run-facts.js";
import { historyBuilder } from "../history/build.js";

async function readRelease(agent: string, version: string, files: string[], verdicts: boolean) {
  if (verdicts) return (await import("../history/cached-release.js")).cachedRelease({ agent, version, files });
  const { values, unreadable } = await readEach(files, async (file) => {
    const fixture = await readFixture(file);
    return isScripted(fixture) ? [namingFixture(file, () => runFacts(fixture, file))] : [];
  });
  return { facts: releaseFacts(version, [...values.flat(), ...(await schemaRuns(files, agent, version))]), unreadable };
}

/** The files are laid out as in a corpus. With `verdicts` they are replayed too, which takes about twice as long. */
export async function overlay(
  agent: string,
  files: readonly string[],
  base?: FactIndex,
  verdicts = false,
): Promise<{ index: FactIndex; unreadable: Unreadable[] }> {
  const builder = historyBuilder(agent, agentRecorder(agent).title, base);
  const unreadable: Unreadable[] = [];
  for (const [version, own] of groupBy(files, (file) => describePath(file)?.version ?? "")) {
    const release = await readRelease(agent, version, own, verdicts);
    unreadable.push(...release.unreadable);
    if (release.facts.runs.size > 0) builder.add(release.facts);
  }
  return { index: builder.finish(), unreadable };
}
