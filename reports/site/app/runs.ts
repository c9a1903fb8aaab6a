// Finds releases and runs in the index.
import { groupBy } from "../../wording.js";
import type { IndexData, Located, ReleaseEntry, ReleaseName, RunEntry } from "../data.js";
import { type Child, h, link, type Options } from "./dom.js";
import { releaseHref } from "./route.js";

/** Oldest first. */
export const releasesOf = ({ releases }: IndexData, agent?: string): ReleaseEntry[] =>
  releases.filter((release) => release.agent === agent);

/** Every agent, or only the one that is named, with its releases, newest first. */
export function agentsOf({ releases }: IndexData, only?: string) {
  return [...groupBy(releases, ({ agent }) => agent)]
    .filter(([agent]) => agent === (only ?? agent))
    .map(([agent, its]) => ({ agent, title: its[0]?.title ?? agent, releases: its.toReversed() }));
}

export const agentOptions = (index: IndexData): Options => index.agents.map(({ agent, title }) => [agent, title]);

export function findRelease(index: IndexData, agent?: string, version?: string): ReleaseEntry {
  const release = releasesOf(index, agent).find((each) => each.version === version);
  if (!release) throw new Error("This report has no such release.");
  return release;
}

export function locate(index: IndexData, key?: string, syntheticCase?: string): Located {
  for (const release of index.releases) {
    const run = release.runs.find(
      (each) => each.key === key && (syntheticCase ? each.scenario === syntheticCase : !each.synthetic),
    );
    if (run) return { release, run };
  }
  const recording = index.recordings.find(({ run }) => run.key === key);
  if (recording) return recording;
  throw new Error("This report has no such run.");
}

/** The release's real runs of a scenario. */
export const runsOf = (release: ReleaseEntry, scenario: string): RunEntry[] =>
  release.runs.filter((run) => run.scenario === scenario && !run.synthetic);

/** The agent's real runs of the same scenario, or its recordings, this one included. The oldest release comes first. */
export function peersOf(index: IndexData, here: Located): Located[] {
  const { agent } = here.release;
  if (!here.run.verdict) return index.recordings.filter(({ release }) => release.agent === agent);
  return releasesOf(index, agent).flatMap((release) =>
    runsOf(release, here.run.scenario).map((run) => ({ release, run })),
  );
}

/** Newest first. */
export const runOptions = (runs: readonly Located[]): Options =>
  runs.toReversed().map(({ release, run }) => {
    const where = run.verdict ? [run.terminal, run.platform] : [run.fixture];
    return [run.key, [release.version, ...where].join(" · ")];
  });

/** The run that a fixture holds, if the site has it. */
export const runOfFixture = (index: IndexData, agent: string, fixture?: string): RunEntry | undefined =>
  releasesOf(index, agent)
    .flatMap(({ runs }) => runs)
    .find((run) => run.fixture === fixture && !run.synthetic);

/** The release's name, as a link if the site has a page on it. */
export function releaseLink(index: IndexData, release: ReleaseName, text = release.version): Child {
  const hasPage = releasesOf(index, release.agent).some(({ version }) => version === release.version);
  return hasPage ? link(releaseHref(release), text) : h("span", {}, text);
}

/** The older release first. */
export function inOrder(index: IndexData, one: Located, other: Located): [Located, Located] {
  const releases = [...index.releases, ...index.recordings.map(({ release }) => release)];
  return releases.indexOf(one.release) > releases.indexOf(other.release) ? [other, one] : [one, other];
}

/** A fact's id is its area, what it is and its name. */
export const nameOfFact = (fact: string): string => fact.split(" ").slice(2).join(" ");
