// Which releases the nightly job records. The corpus is its only memory, so what failed is planned again the next night.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import gte from "semver/functions/gte.js";
import type { AgentRecorder } from "../../../recorders/agent.js";
import { describePath, type FixturePlace, findFixtures } from "../../../recorders/fixture/corpus.js";
import { listReleases } from "../../../recorders/install/releases.js";
import { groupBy } from "../../../reports/wording.js";
import { nameOf, nameRuns } from "../../live/plan.js";
import { versionsIn } from "../../releases/matrix/release-folders.js";
import { unavailableNotes } from "../../releases/matrix/unavailable.js";
import { type Selected, selectScenarios } from "../../scenario/select.js";

/** GitHub's runner for each platform. The first is the platform of the whole catalogue. */
export const RUNNERS = { "linux-x64": "ubuntu-24.04", "darwin-arm64": "macos-15" };
/** A binary can reach npm after its release does. So a release that had none is tried while it is among the newest. */
const RELEASES_TO_AWAIT_A_BINARY = 5;
/** The newest come first, and the others wait for a later night. GitHub allows 256 jobs in a matrix. */
const MOST_RELEASES = 25;
/** The whole catalogue is ten times the survey's size. */
const RELEASES_PER_CATALOGUE = 20;

export interface Job {
  agent: string;
  version: string;
  platform: string;
  runner: string;
}

/** An agent's fixtures on one platform, by version. */
function recordedOn(corpus: string, agent: string, platform: string): Map<string, FixturePlace[]> {
  const folder = join(corpus, agent);
  const places = findFixtures(existsSync(folder) ? [folder] : []).flatMap((file) => describePath(file) ?? []);
  return groupBy(
    places.filter((place) => place.platform === platform),
    ({ version }) => version,
  );
}

/** The share of these scenarios' runs that a release has. The terminal does not count, as a runner's tmux changes. */
function shareRecorded(agent: string, version: string, scenarios: Selected[], places: FixturePlace[] = []): number {
  const present = new Set(places.map(({ scenario, variant }) => (variant ? `${scenario}.${variant}` : scenario)));
  const runs = nameRuns({ agent, version }, scenarios);
  return runs.filter((run) => present.has(nameOf(run))).length / runs.length;
}

/**
 * Every published release that lacks a run of the survey, since the first that was recorded on that platform. npm's tags
 * play no part, so a release is recorded even if the vendor has moved `latest` back past it.
 */
export async function jobsFor(agent: AgentRecorder, corpus: string): Promise<Job[]> {
  const published = await listReleases(agent);
  const inCorpus = versionsIn(corpus, agent.id);
  const survey = selectScenarios(["survey"]);
  const awaited = published.slice(-RELEASES_TO_AWAIT_A_BINARY);
  const unavailable = unavailableNotes(corpus).filter((note) => note.agent === agent.id);

  return Object.entries(RUNNERS).flatMap(([platform, runner]) => {
    const recorded = recordedOn(corpus, agent.id, platform);
    const first = inCorpus.find((version) => recorded.has(version)) ?? inCorpus.at(-1) ?? published.at(-1);
    const hasNoBinary = (version: string) =>
      unavailable.some((note) => note.version === version && note.text.includes(platform));
    return published
      .filter((version) => first && gte(version, first) && (awaited.includes(version) || !hasNoBinary(version)))
      .filter((version) => shareRecorded(agent.id, version, survey, recorded.get(version)) < 1)
      .slice(-MOST_RELEASES)
      .map((version) => ({ agent: agent.id, version, platform, runner }));
  });
}

/** A shard's fixtures of runs that the corpus has already. They would be kept twice if their tmux is another version. */
export function alreadyRecorded(shard: string, corpus: string): string[] {
  return findFixtures([shard]).filter((file) => {
    const place = describePath(file);
    const folder = place && join(corpus, place.agent, place.version);
    if (!folder || !existsSync(folder)) return false;
    const isSameRun = (other: string) =>
      isDeepStrictEqual({ ...describePath(other), terminalVersion: place.terminalVersion }, place);
    return findFixtures([folder]).some(isSameRun);
  });
}

/** The newest recorded release, if it is time to record the whole catalogue again. */
export function dueForCatalogue(agent: string, corpus: string): string | undefined {
  const recorded = recordedOn(corpus, agent, Object.keys(RUNNERS)[0] ?? "");
  const recent = versionsIn(corpus, agent).filter((version) => recorded.has(version));
  const catalogue = selectScenarios([]);
  // Half is enough, because the catalogue grows after a release is recorded.
  const last = recent.findLastIndex((version) => shareRecorded(agent, version, catalogue, recorded.get(version)) > 0.5);
  return recent.length - 1 - last >= RELEASES_PER_CATALOGUE ? recent.at(-1) : undefined;
}
