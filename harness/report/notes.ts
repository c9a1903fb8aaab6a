import { relative } from "node:path";
import { agentRecorder } from "../../recorders/agents.js";
import type { TerminalFinding } from "../../reports/diff/change.js";
import type { ReleaseNote } from "../../reports/pages/note.js";
import type { Result } from "../../reports/result.schema.js";
import { groupBy, releaseOf, terminalOf } from "../../reports/wording.js";
import { rootOf } from "../corpus/paths.js";
import type { Unreadable } from "../corpus/read-each.js";
import { inThreads, threadsFor } from "../corpus/threads.js";
import { compareReleases } from "../diff/compare.js";
import { loadRelease, type Release, type ReleaseFiles, releasesAmong, type Visitor } from "../diff/release.js";
import { compareTerminals } from "../diff/terminals.js";
import { notCovered } from "../replay/coverage.js";
import { hashOfFixtures } from "./assemble.js";

export const nameInCorpus = (file: string): string => relative(rootOf(file), file);

/** A note on each release among these fixtures. Each is read once, and only a few releases are held at a time. */
export async function releaseNotes(
  files: readonly string[],
  visit?: Visitor,
): Promise<{ notes: ReleaseNote[]; unreadable: Unreadable[] }> {
  const notes: ReleaseNote[] = [];
  const unreadable: Unreadable[] = [];
  let previous: Release | undefined;
  // A visitor needs the fixtures themselves, which stay in the thread that read them.
  const run = visit ? (each: ReleaseFiles) => loadRelease(each, visit) : loadRelease;
  const task = { module: new URL("../diff/release.js", import.meta.url).href, run };
  for await (const release of inThreads(task, await releasesAmong(files), visit ? 1 : threadsFor(files.length))) {
    unreadable.push(...release.unreadable);
    if (release.runs.length === 0) continue;
    notes.push(noteOn(release, previous?.agent === release.agent ? previous : undefined));
    previous = release;
  }
  return { notes, unreadable };
}

function noteOn(release: Release, previous?: Release): ReleaseNote {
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
      runs.map(({ own, marker, turnIds }) => [nameInCorpus(own.fixture ?? ""), { marker, turnIds }]),
    ),
    diff: previous ? compareReleases(previous, release) : null,
    terminals: compareTerminals(runs),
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
    findings.set(
      name,
      compareTerminals((await loadRelease({ agent: first.agent, version: first.version, files })).runs),
    );
  }
  return findings;
}
