import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { CompatError } from "../../recorders/error.js";
import { chooseCorpus, describePath, findFixtures } from "../../recorders/fixture/corpus.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { didYouMean } from "../../recorders/validate.js";
import { pathFromHere } from "./paths.js";

export interface Target {
  agent: string;
  /** An exact version, without a leading `v`, or `latest`. */
  version: string;
}

export interface Wanted {
  /** Fixtures and folders of them. None means the corpus. */
  paths?: readonly string[];
  corpus?: string;
  target?: Target;
  /** Ids, globs, scenario files or `core`. None means all. */
  scenarios?: readonly string[];
}

export interface Selection {
  files: string[];
  /** Null when paths were given. */
  corpus: { directory: string; bundled: boolean } | null;
  /** The target's exact version, if there was a target. */
  version?: string;
}

interface Candidate {
  file: string;
  agent: string;
  version: string;
  scenario: string;
}

/** The fixtures that a reading command is to read. Whatever is asked for and matches nothing is an error. */
export async function selectFixtures({
  paths = [],
  corpus: given,
  target,
  scenarios = [],
}: Wanted): Promise<Selection> {
  const corpus = paths.length > 0 ? null : chooseCorpus(given);
  const found = (corpus ? [corpus.directory] : paths).flatMap(fixturesAt);
  const all = inNaturalOrder([...new Set(found.map(pathFromHere))]);
  if (!target && scenarios.length === 0) return { files: all, corpus };

  const place = corpus ? (corpus.bundled ? "the bundled corpus" : pathFromHere(corpus.directory)) : paths.join(", ");
  let candidates: Candidate[] = [];
  // One that cannot say what it holds stays selected, so that its damage is reported.
  const kept = new Set<string>();
  for (const file of all) {
    const candidate = await identify(file);
    if (candidate) candidates.push(candidate);
    else kept.add(file);
  }
  if (candidates.length === 0) return { files: all, corpus };
  if (target) candidates = ofTarget(candidates, target, place);
  const version = target && candidates[0]?.version;
  const scope = target ? `${place} for ${target.agent} ${version}` : place;
  const ids = [...new Set(candidates.map((candidate) => candidate.scenario))].sort();
  const chosen = new Set(scenarios.length > 0 ? [] : ids);
  for (const pattern of scenarios) for (const id of await idsMatching(pattern, ids, scope)) chosen.add(id);
  for (const { file, scenario } of candidates) if (chosen.has(scenario)) kept.add(file);
  return { files: all.filter((file) => kept.has(file)), corpus, version };
}

/** Puts 0.9.0 before 0.10.0, whatever the locale. */
function inNaturalOrder(paths: string[]): string[] {
  return paths
    .map((path) => ({
      path,
      key: path.replace(/\.tar\.gz$/, "").replace(/\d+/g, (digits) => digits.padStart(10, "0")),
    }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ path }) => path);
}

function fixturesAt(path: string): string[] {
  const files = findFixtures([path]);
  if (files.length > 0) return files;
  throw new CompatError("usage", `There is no fixture in ${pathFromHere(path)}.`, {
    hint: 'Name a .tar.gz file or a folder that "agent-compat record" wrote.',
  });
}

/** From the path where that is laid out as in a corpus, else from the manifest. Null if neither can tell. */
export async function identify(file: string): Promise<Candidate | null> {
  const place = describePath(file);
  if (place) return { file, ...place };
  try {
    const { agent, scenario } = (await readFixture(file, { schemas: false })).manifest;
    return { file, agent: agent.id, version: agent.version, scenario: scenario.id };
  } catch (error) {
    if (error instanceof CompatError) return null;
    throw error;
  }
}

function ofTarget(candidates: Candidate[], { agent, version }: Target, place: string): Candidate[] {
  const ofAgent = candidates.filter((candidate) => candidate.agent === agent);
  const versions = [...new Set(ofAgent.flatMap((candidate) => valid(candidate.version) ?? []))].sort(compare);
  const exact = version === "latest" ? versions.at(-1) : version;
  const matching = ofAgent.filter((candidate) => candidate.version === exact);
  if (matching.length > 0) return matching;
  throw new CompatError("usage", `There is no fixture of ${exact ? `${agent} ${exact}` : agent} in ${place}.`, {
    cause: versions.length > 0 ? `Its versions of ${agent} are ${versions.join(", ")}.` : undefined,
    hint: `Record it with "agent-compat record --${agent} ${version}", or name another --corpus.`,
  });
}

/** Globs go by what was recorded, which may include scenarios of the user's own. */
async function idsMatching(pattern: string, ids: string[], scope: string): Promise<string[]> {
  let matching: string[];
  if (pattern === "core" || /\/|\.ya?ml$/i.test(pattern)) {
    const { selectScenarios } = await import("../scenario/select.js");
    const named = selectScenarios([pattern]).map((scenario) => scenario.id);
    matching = ids.filter((id) => named.includes(id));
  } else {
    const { default: picomatch } = await import("picomatch");
    matching = ids.filter((id) => picomatch.isMatch(id, pattern));
  }
  if (matching.length > 0) return matching;
  const others = ["core", ...ids].filter((id) => id !== pattern);
  throw new CompatError("usage", `No fixture in ${scope} matches "${pattern}".${didYouMean(pattern, others)}`, {
    hint: `Record that scenario, or choose from: ${ids.join(", ")}.`,
  });
}
