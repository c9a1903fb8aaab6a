import { agentRecorder } from "../../../recorders/agents.js";
import type { ReleaseDiff, TerminalFinding } from "../../../reports/diff/change.js";
import type { ReleaseNote } from "../../../reports/pages/note.js";
import type { Result } from "../../../reports/result.schema.js";
import { groupBy, releaseOf, terminalOf } from "../../../reports/wording.js";
import type { Unreadable } from "../../corpus/read-each.js";
import { inThreads, threadsFor } from "../../corpus/threads.js";
import { hashOfFixtures } from "../../judge/assemble.js";
import { notCovered } from "../../judge/replay/coverage.js";
import { diffOf } from "../diff/compare.js";
import { type FactIndex, positionOf } from "../facts/fact.js";
import { loadRelease, type Release, releasesAmong } from "../facts/release.js";
import { nameInCorpus } from "../facts/run-facts.js";
import { type HistoryBuilder, historyBuilder } from "../history/build.js";
import { cachedRelease } from "../history/cached-release.js";

/** A note on each release among these fixtures, and each agent's history: `known`, or else the one that they give. */
export async function releaseNotes(
  files: readonly string[],
  known?: readonly FactIndex[],
): Promise<{
  notes: ReleaseNote[];
  indexes: FactIndex[];
  frames: Release["frames"];
  unreadable: Unreadable[];
}> {
  const frames: Release["frames"] = [];
  const unreadable: Unreadable[] = [];
  const notes: ReleaseNote[] = [];
  const builders = new Map<string, HistoryBuilder>();
  const task = { module: new URL("../history/cached-release.js", import.meta.url).href, run: cachedRelease };
  for await (const release of inThreads(task, await releasesAmong(files), threadsFor(files.length))) {
    unreadable.push(...release.unreadable);
    if (release.runs.length === 0) continue;
    notes.push(noteOn(release));
    if (known) continue;
    if (!builders.has(release.agent)) builders.set(release.agent, historyBuilder(release.agent, release.title));
    builders.get(release.agent)?.add(release.facts);
    frames.push(...release.frames);
  }
  const indexes = known ? [...known] : [...builders.values()].map((builder) => builder.finish());
  return { notes: notes.map((note) => ({ ...note, diff: diffTo(note, indexes) })), indexes, frames, unreadable };
}

/** Of the changes that only may lie there, a release's note keeps those that are first seen on it. */
function diffTo({ agent, version }: ReleaseNote, indexes: readonly FactIndex[]): ReleaseDiff | null {
  const index = indexes.find((each) => each.agent === agent);
  const previous = index?.releases[positionOf(index, version) - 1]?.version;
  if (!index || !previous) return null;
  const diff = diffOf(index, previous, version);
  return { ...diff, possible: diff.possible.filter(({ first }) => first === version) };
}

function noteOn(release: Release): ReleaseNote {
  const { agent, version, runs } = release;
  const { title, package: published } = agentRecorder(agent);
  const results = runs.flatMap((run) => run.results);
  return {
    agent,
    title,
    version,
    packageName: published.name,
    upstreamTag: published.upstreamTag(version),
    results: results.map((result) => ({ ...result, fixture: result.fixture && nameInCorpus(result.fixture) })),
    evidence: Object.fromEntries(
      runs.map(({ own, marker, turnIds, recordedAt }) => [
        nameInCorpus(own.fixture ?? ""),
        { marker, turnIds, recordedAt },
      ]),
    ),
    diff: null,
    terminals: release.terminals,
    notCovered: notCovered(results),
    fixturesHash: hashOfFixtures(runs.flatMap(({ own }) => own.fixture ?? [])),
  };
}

/** By release, for those that these results give in several terminals. Their fixtures are read again for the frames. */
export async function terminalFindings(results: readonly Result[]): Promise<Map<string, TerminalFinding[]>> {
  const findings = new Map<string, TerminalFinding[]>();
  for (const [name, runs] of groupBy(results, releaseOf)) {
    const [first] = runs;
    if (!first || new Set(runs.map(terminalOf)).size < 2) continue;
    const files = [...new Set(runs.flatMap((run) => run.fixture ?? []))];
    findings.set(name, (await loadRelease({ agent: first.agent, version: first.version, files })).terminals);
  }
  return findings;
}
