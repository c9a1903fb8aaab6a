import { join, relative } from "node:path";
import picomatch from "picomatch";
import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import { CompatError } from "../../recorders/error.js";
import { type Corpus, chooseCorpus, describePath, findFixtures } from "../../recorders/fixture/corpus.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { didYouMean } from "../../recorders/validate.js";
import { isScenarioFile, SETS, selectScenarios } from "../scenario/select.js";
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
  /** Ids, globs, scenario files, `core` or `survey`. None means all. */
  scenarios?: readonly string[];
  /** For a comparison: adds every bundled fixture that the user's corpus lacks, and not only those that were named. */
  withBundled?: boolean;
}

export interface Selection {
  files: string[];
  /** Where the files come from: `beneath` is set only if some come from there. Null when paths were given. */
  corpus: Corpus | null;
  /** The target's exact version, if there was a target. */
  version?: string;
}

interface Candidate {
  file: string;
  agent: string;
  version: string;
  scenario: string;
}

/**
 * The fixtures that a reading command is to read. A release or scenario that is named, and that the user's corpus
 * lacks, comes from the bundled one. Whatever is asked for and matches nothing is an error.
 */
export async function selectFixtures(wanted: Wanted): Promise<Selection> {
  const { paths = [], target, scenarios = [], withBundled } = wanted;
  const corpus = paths.length > 0 ? null : chooseCorpus(wanted.corpus);
  const own = new Set((corpus ? [corpus.directory] : paths).flatMap(fixturesAt).map(pathFromHere));
  const narrowed = target !== undefined || scenarios.length > 0;
  const all = inNaturalOrder([...own, ...(corpus && (narrowed || withBundled) ? lacking(corpus, own) : [])]);
  const selection = (files: string[], version?: string) => ({ files, corpus: sourceOf(files, own, corpus), version });
  if (!narrowed) return selection(all);

  const ownFirst = (found: Candidate[]) =>
    !withBundled && found.some(({ file }) => own.has(file)) ? found.filter(({ file }) => own.has(file)) : found;
  const place = corpus ? nameOf(corpus) : paths.join(", ");
  let candidates: Candidate[] = [];
  // A fixture that cannot be identified stays selected, so that it is reported as unreadable.
  const kept = new Set<string>();
  for (const file of all) {
    const candidate = await identify(file);
    if (candidate) candidates.push(candidate);
    else kept.add(file);
  }
  if (candidates.length === 0) return selection(all);
  if (target) {
    const ofAgent = candidates.filter(({ agent }) => agent === target.agent);
    const version = target.version === "latest" ? versionsOf(ownFirst(ofAgent)).at(-1) : target.version;
    candidates = ofAgent.filter((candidate) => candidate.version === version);
    if (candidates.length === 0) throw notRecorded(target, versionsOf(ofAgent), place);
  }
  const version = target && candidates[0]?.version;
  const scope = target ? `${place} for ${target.agent} ${version}` : place;
  const ids = [...new Set(candidates.map((candidate) => candidate.scenario))].sort();
  const groups = scenarios.length > 0 ? scenarios.map((each) => idsMatching(each, ids, scope)) : [ids];
  for (const group of groups) {
    for (const { file } of ownFirst(candidates.filter(({ scenario }) => group.includes(scenario)))) kept.add(file);
  }
  return selection(
    all.filter((file) => kept.has(file)),
    version,
  );
}

/** The bundled fixtures that the user's corpus does not replace. */
function lacking({ directory, beneath }: Corpus, own: Set<string>): string[] {
  if (!beneath) return [];
  const isReplaced = (file: string) => own.has(pathFromHere(join(directory, relative(beneath, file))));
  return findFixtures([beneath]).flatMap((file) => (isReplaced(file) ? [] : pathFromHere(file)));
}

function sourceOf(files: string[], own: Set<string>, corpus: Corpus | null): Corpus | null {
  if (!corpus?.beneath) return corpus;
  if (files.every((file) => own.has(file))) return { directory: corpus.directory, bundled: false };
  return files.some((file) => own.has(file)) ? corpus : { directory: corpus.beneath, bundled: true };
}

function nameOf({ directory, bundled, beneath }: Corpus): string {
  return bundled ? "the bundled corpus" : `${pathFromHere(directory)}${beneath ? " or the bundled corpus" : ""}`;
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

/** Reads the path if it has a corpus's layout, and otherwise the manifest. Null if that cannot be read. */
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

function versionsOf(candidates: Candidate[]): string[] {
  return [...new Set(candidates.flatMap(({ version }) => valid(version) ?? []))].sort(compare);
}

function notRecorded({ agent, version }: Target, versions: string[], place: string): CompatError {
  const wanted = version === "latest" ? agent : `${agent} ${version}`;
  return new CompatError("usage", `There is no fixture of ${wanted} in ${place}.`, {
    cause: versions.length > 0 ? `Its versions of ${agent} are ${versions.join(", ")}.` : undefined,
    hint: `Record it with "agent-compat record --${agent} ${version}", or name another --corpus.`,
  });
}

/** A glob is matched against the recorded ids, which may include the user's own scenarios. */
export function idsMatching(pattern: string, ids: string[], scope: string): string[] {
  const named =
    SETS.includes(pattern) || isScenarioFile(pattern) ? selectScenarios([pattern]).map(({ id }) => id) : null;
  const matching = ids.filter((id) => (named ? named.includes(id) : picomatch.isMatch(id, pattern)));
  if (matching.length > 0) return matching;
  const others = [...SETS, ...ids].filter((id) => id !== pattern);
  throw new CompatError("usage", `No fixture in ${scope} matches "${pattern}".${didYouMean(pattern, others)}`, {
    hint: `Record that scenario, or choose from: ${ids.join(", ")}.`,
  });
}
