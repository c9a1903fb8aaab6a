/**
 * A baseline lists misses, and so says that every other case was right. That holds only for the cases that existed when
 * it was written. This file keeps track of which those were, so that a larger corpus alone never fails a build.
 */
import compare from "semver/functions/compare.js";
import { isSameFrame } from "../../../reports/grades.js";
import { isMiss } from "../../../reports/score/wording.js";
import { groupBy } from "../../../reports/wording.js";
import type { Baseline, CaseList, Scored } from "./baseline.schema.js";
import {
  acrossReleases,
  type IdParts,
  idOf,
  isPlaced,
  isReadRightly,
  type MarkedCase,
  type PlacedCase,
} from "./case.js";
import { isGlob, matcherOf } from "./entry.js";
import released from "./released-cases.json" with { type: "json" };

/** How much was scored: a whole corpus, or a part that paths, a target, a scenario or a look chose. */
export type Extent = "all" | "part";

type Corpus = NonNullable<Scored["corpus"]>;
/** The cases in the corpus of each released commit. It never changes, since baselines refer to it. */
const RELEASED = released as unknown as Record<Corpus, CaseList[]>;
const [FIRST_CORPUS, LATEST_CORPUS]: [Corpus, Corpus] = ["b409692", "1128eb3"];

function expand(lists: readonly CaseList[]): IdParts[] {
  return lists.flatMap(({ agent, releases, cases }) =>
    Object.entries(cases).flatMap(([recording, names]) => {
      const [method = "", terminal = "", run = ""] = recording.split("/");
      return releases
        .split(" ")
        .flatMap((version) => names.split(",").map((name) => ({ method, agent, version, terminal, run, name })));
    }),
  );
}

/** Recordings that have the same releases share a list, which keeps the file short. */
export function condense(cases: readonly IdParts[]): CaseList[] {
  const lists = new Map<string, CaseList>();
  const recordingOf = ({ method, terminal, run }: IdParts) => [method, terminal, run].join("/");
  const recordings = groupBy(cases, (each) => `${each.agent} ${recordingOf(each)}`);
  for (const key of [...recordings.keys()].sort()) {
    const alike = recordings.get(key) as [IdParts];
    const { agent } = alike[0];
    const releases = [...new Set(alike.map(({ version }) => version))].sort(compare).join(" ");
    const list = lists.get(agent + releases) ?? { agent, releases, cases: {} };
    list.cases[recordingOf(alike[0])] = [...new Set(alike.map(({ name }) => name))].sort().join(",");
    lists.set(agent + releases, list);
  }
  return [...lists.values()];
}

/** A baseline of the two first releases has no `scored`. The first wrote exact ids only, and the second patterns. */
function scoredOf({ scored, accepted }: Baseline): Scored {
  if (scored) return scored;
  const ids = new Set(accepted.some(isGlob) ? [] : casesIn({ corpus: FIRST_CORPUS, added: [] }).map(idOf));
  const isOfFirst = accepted.every((entry) => ids.has(entry.case) || entry.case.startsWith("live/"));
  return { corpus: isOfFirst ? FIRST_CORPUS : LATEST_CORPUS, added: [] };
}

const casesIn = ({ corpus, added }: Scored) => expand([...(corpus ? RELEASED[corpus] : []), ...added]);

/** The cases that existed when the baseline was written. */
export const casesKnownTo = (baseline: Baseline): IdParts[] => casesIn(scoredOf(baseline));

/** What `scored` becomes after an update. A score of a part says nothing of the rest, which is taken to be as it was. */
export function scoredAfter(before: Baseline, cases: readonly MarkedCase[], extent: Extent): Scored {
  const recorded = cases.filter(isPlaced).filter(({ source }) => source);
  const isNew = !before.scored && before.accepted.length === 0;
  const earlier = extent === "part" && !isNew ? scoredOf(before) : { corpus: LATEST_CORPUS, added: [] };
  // Naming a released corpus spares listing its cases, but is true only of a corpus that holds it.
  const corpus = extent === "part" || recorded.some(({ source }) => source === "bundled") ? earlier.corpus : undefined;
  const known = new Set(casesIn({ corpus, added: [] }).map(idOf));
  const all = [...expand(earlier.added), ...recorded.map(({ place }) => place)];
  return { corpus, added: condense(all.filter((each) => !known.has(idOf(each)))) };
}

export interface ScopeOptions {
  /** Cases of earlier releases, read only to compare with. */
  reference: readonly MarkedCase[];
  /** The user's `./fixtures` lie over the bundled corpus, and no release is named. */
  overBundled: boolean;
}

const checkpointOf = (place: IdParts) => idOf({ ...place, version: "" });

/** The misses that the baseline does not list and could not have listed, and that show no regression since. */
export function missesBeyond(
  baseline: Baseline,
  cases: readonly MarkedCase[],
  accepted: ReadonlySet<MarkedCase>,
  { reference, overBundled }: ScopeOptions,
): Set<MarkedCase> {
  const misses = cases.filter(isPlaced).filter((each) => isMiss(each) && !accepted.has(each));
  if (misses.length === 0) return new Set();
  const { corpus } = scoredOf(baseline);
  const known = casesKnownTo(baseline);
  const versionsOf = (places: IdParts[]) => [...new Set(places.map(({ version }) => version))].sort(compare);
  const newest = new Map(
    [...groupBy(known, ({ agent }) => agent)].map(([agent, all]) => [agent, versionsOf(all).at(-1)]),
  );
  const checkpoints = groupBy(known, checkpointOf);
  const entries = baseline.accepted.map((entry) => ({ grade: entry.grade, matches: matcherOf(entry) }));
  const isListed = ({ place, grade }: PlacedCase, version: string) =>
    entries.some((entry) => entry.grade === grade && entry.matches([idOf({ ...place, version })], version));
  const isNewer = ({ place }: PlacedCase) => compare(place.version, newest.get(place.agent) ?? place.version) > 0;
  const flickering = new Set([...accepted].flatMap(({ inOnePhase, cause }) => (inOnePhase ? [cause] : [])));

  // A case has regressed since the baseline if it was right on the last release that the baseline knew, or later.
  const regressed = new Set(
    acrossReleases([...reference, ...cases].filter(isPlaced)).flatMap((history) => {
      const from = Math.max(
        0,
        history.findLastIndex((each) => !isNewer(each)),
      );
      const right = history.findIndex((each, at) => at >= from && isReadRightly(each));
      return right === -1 ? [] : history.slice(right + 1);
    }),
  );

  function isBeyond(miss: PlacedCase): boolean {
    const versions = versionsOf(checkpoints.get(checkpointOf(miss.place)) ?? []);
    // Which phase of a spinner a recording catches is chance.
    if (miss.inOnePhase && (flickering.has(miss.cause) || versions.some((each) => isListed(miss, each)))) return true;
    if (!baseline.scored) {
      // Until `scored` was added, no abstention failed, and `./fixtures` took the place of the bundled corpus.
      // A live score has no earlier release to compare with.
      const isNewlyBlind = miss.method === "live" ? isNewer(miss) : regressed.has(miss);
      if (miss.blind && !isNewlyBlind) return true;
      // The first release excused a wrong guess where the agent draws working and idle alike.
      if (corpus === FIRST_CORPUS && isSameFrame(miss.blindness)) return true;
      if (overBundled && miss.source === "bundled") return true;
    }
    if (!miss.source || versions.includes(miss.place.version)) return false;
    if (!isNewer(miss)) return true;
    const last = versions.at(-1);
    return !regressed.has(miss) && (last === undefined || isListed(miss, last));
  }
  return new Set(misses.filter(isBeyond));
}
