import { existsSync } from "node:fs";
import compareVersions from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import { CompatError } from "../../../recorders/error.js";
import { writeAtomically } from "../../../recorders/fixture/atomic.js";
import { readText } from "../../../recorders/text.js";
import { problemsIn } from "../../../recorders/validate.js";
import { isMiss } from "../../../reports/score/wording.js";
import { groupBy } from "../../../reports/wording.js";
import type { Baseline, Entry } from "./baseline.schema.js";
import { casesKnownTo, type Extent, scoredAfter } from "./baseline-scope.js";
import { idOf, idsOf, isPlaced, type MarkedCase, type PlacedCase } from "./case.js";
import { isGlob, matcherOf } from "./entry.js";

export interface Comparison {
  accepted: Set<MarkedCase>;
  stale: Entry[];
}

/** `mayBeNew`: a file that is not there is an empty baseline. */
export function readBaseline(path: string, mayBeNew = false): Baseline {
  if (!existsSync(path)) {
    if (mayBeNew) return { accepted: [] };
    throw new CompatError("usage", `There is no baseline at ${path}.`, { hint: "Add --update-baseline to write it." });
  }
  const refusal = (cause: unknown) =>
    new CompatError("usage", `${path} is not a baseline.`, {
      cause,
      hint: 'It is JSON like {"accepted":[{"case":"screen/**/working","grade":"unsafe"}]}.',
    });
  let baseline: Baseline;
  try {
    baseline = JSON.parse(readText(path));
  } catch (error) {
    throw error instanceof CompatError ? error : refusal(error);
  }
  const [problem] = problemsIn("baseline", baseline);
  if (problem) throw refusal(`${problem.path.join(".")} ${problem.message}`.trim());
  const bad = baseline.accepted.findIndex(({ versions }) => versions !== undefined && !validRange(versions));
  if (bad !== -1) throw refusal(`accepted.${bad}.versions is not a range of versions, such as ">=1.2.3"`);
  const unsound = baseline.scored?.added.flatMap(({ releases }) => releases.split(" ")).find((each) => !valid(each));
  if (unsound !== undefined) throw refusal(`scored.added has "${unsound}", which is not a version`);
  return baseline;
}

/** An entry is stale if it accepts nothing. In a part of the corpus, that can be told only of an exact id. */
export function compare(baseline: Baseline, cases: readonly MarkedCase[], extent: Extent): Comparison {
  const named = cases.map((each) => ({ each, ids: [...new Set([each.id, ...idsOf(each)])] }));
  const byGrade = groupBy(named, ({ each }) => each.grade);
  const accepted = new Set<MarkedCase>();
  const stale = baseline.accepted.filter((entry) => {
    const matches = matcherOf(entry);
    const among = (some: typeof named = []) => some.filter(({ each, ids }) => matches(ids, each.place?.version));
    const met = among(byGrade.get(entry.grade));
    for (const { each } of met) if (isMiss(each)) accepted.add(each);
    if (met.length > 0) return false;
    return (extent === "all" && !entry.case.startsWith("live/")) || (!isGlob(entry) && among(named).length > 0);
  });
  return { accepted, stale };
}

/** Leaves out the stale entries for which the corpus is to blame: their recording is gone, or caught another phase. */
export function staleThroughTool(baseline: Baseline, stale: Entry[], cases: readonly MarkedCase[]): Entry[] {
  const known = stale.length > 0 ? casesKnownTo(baseline) : [];
  return stale.filter((entry) => {
    const matches = matcherOf(entry);
    const named = cases.filter((each) => matches([each.id, ...idsOf(each)], each.place?.version));
    if (named.length === 0) return !known.some((place) => matches([idOf(place)], place.version));
    const namesReleases = entry.versions !== undefined || !isGlob(entry);
    return !(namesReleases && named.some(({ animated }) => animated));
  });
}

/** Each unbroken series of releases that miss, as a range. It is left open at an end beyond which nothing was scored. */
function rangesOf(releases: { version: string; missed: boolean }[]): string[] {
  return releases.flatMap(({ version, missed }, index) => {
    if (!missed || releases[index - 1]?.missed) return [];
    const mended = releases.slice(index).find((each) => !each.missed);
    return [[index > 0 && `>=${version}`, mended && `<${mended.version}`].filter(Boolean).join(" ")];
  });
}

const literal = (text: string) => text.replace(/[\\*?()[\]{}!+@|]/g, "\\$&");

/**
 * The widest entries that accept the misses of this grade among the cases of one checkpoint, and none of its other
 * cases. Variants and then terminals are named only where they differ within a release.
 */
function entriesFor(cases: PlacedCase[], grade: Entry["grade"], splits: ("run" | "terminal")[]): Entry[] {
  const byVersion = [...groupBy(cases, ({ place }) => place.version)].sort(([a], [b]) => compareVersions(a, b));
  // Where the spinner's phase decides, any release may be caught in the wrong one.
  const flickers = cases.some((each) => each.grade === grade && each.inOnePhase);
  const missed = (each: MarkedCase) => each.grade === grade || (flickers && each.grade === "right" && !!each.animated);
  const [split, ...finer] = splits;
  if (split && byVersion.some(([, group]) => group.some(missed) && !group.every(missed))) {
    return [...groupBy(cases, ({ place }) => place[split]).values()].flatMap((part) => entriesFor(part, grade, finer));
  }
  const [{ place, scenario }] = cases as [PlacedCase];
  const runs = new Set(cases.map((each) => each.place.run));
  const pattern = idOf({
    ...place,
    version: "*",
    terminal: splits.includes("terminal") ? "*" : place.terminal,
    run: runs.size > 1 ? `${literal(scenario)}{,.*}` : literal(place.run),
    name: literal(place.name),
  });
  const ranges = rangesOf(byVersion.map(([version, group]) => ({ version, missed: group.some(missed) })));
  return ranges.length > 0 ? [{ case: pattern, ...(ranges[0] && { versions: ranges.join(" || ") }), grade }] : [];
}

function patternsFor(misses: MarkedCase[], cases: readonly MarkedCase[]): Entry[] {
  const keyOf = ({ place, scenario }: PlacedCase) => [place.method, place.agent, scenario, place.name].join("/");
  const checkpoints = groupBy(cases.filter(isPlaced), keyOf);
  const kinds = groupBy(misses, (miss) => `${isPlaced(miss) ? keyOf(miss) : miss.id} ${miss.grade}`);
  return [...kinds.values()].flatMap(([miss]) => {
    const grade = miss?.grade as Entry["grade"];
    if (!miss || !isPlaced(miss)) return miss ? [{ case: miss.id, grade }] : [];
    return entriesFor(checkpoints.get(keyOf(miss)) ?? [], grade, ["run", "terminal"]);
  });
}

const sameAs = (a: Entry) => (b: Entry) => a.case === b.case && a.versions === b.versions && a.grade === b.grade;

/**
 * Drops the stale entries and adds patterns for the new misses. An entry with no reason is worked out afresh if all
 * that it covers was scored, which turns exact ids into patterns and keeps ranges tight.
 */
export async function updateBaseline(path: string, before: Baseline, cases: readonly MarkedCase[], extent: Extent) {
  const { stale } = compare(before, cases, extent);
  const ids = new Set(cases.flatMap(idsOf));
  const derived = patternsFor(cases.filter(isMiss), cases);
  const isDerivable = (entry: Entry) =>
    ids.has(entry.case) || (extent === "all" && derived.some((each) => each.case === entry.case));
  const kept = before.accepted.filter((entry) => !stale.includes(entry) && (entry.reason || !isDerivable(entry)));
  const { accepted } = compare({ accepted: kept }, cases, "part");
  const fresh = cases.filter((each) => isMiss(each) && !accepted.has(each));
  const wanted = [...kept, ...patternsFor(fresh, cases)];
  // Entries stay in their order, so that the file's diff shows only what changed.
  const stayed = before.accepted.filter((entry) => wanted.some(sameAs(entry)));
  const added = wanted.filter((entry) => !stayed.some(sameAs(entry)));
  const baseline = { ...before, accepted: [...stayed, ...added], scored: scoredAfter(before, cases, extent) };
  await writeAtomically(path, `${JSON.stringify(baseline, null, 2)}\n`);
  return { baseline, added: added.length, dropped: before.accepted.length - stayed.length };
}
