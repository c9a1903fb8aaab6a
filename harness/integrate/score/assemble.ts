import type { Case, Score, Totals } from "../../../reports/score/score.schema.js";
import { fails, percent } from "../../../reports/score/wording.js";
import { counted, groupBy, listed } from "../../../reports/wording.js";
import type { Unreadable } from "../../corpus/read-each.js";
import { TOOL } from "../../corpus/tool.js";
import { ALWAYS } from "../../judge/replay/coverage.js";
import type { Hello } from "../adapter/protocol.schema.js";
import type { Entry } from "./baseline.schema.js";
import type { MarkedCase } from "./case.js";
import { type ChangesBetween, findRegressions } from "./regressions.js";
import type { Tree } from "./tree.js";

/** The release, scenario and look of a case that belongs to no recording. */
export const ANY = "any";
const RELEASES_NAMED = 3;

/** The graded cases of an adapter, offline or live. */
export interface Scored extends Pick<Score, "kind" | "notCovered" | "fixturesHash"> {
  hello: Hello;
  cases: MarkedCase[];
  /** Cases of earlier releases, read only to tell whether a miss is new. */
  reference?: MarkedCase[];
  unreadable: Unreadable[];
  /** Each terminal and platform that the cases come from. */
  setups: Set<string>;
}

export interface ScoreOptions {
  /** From 0 to 1. */
  minCoverage?: number;
  changesBetween?: ChangesBetween;
}

export function totalsOf(cases: readonly Case[]): Totals {
  const of = (grade: Case["grade"]) => cases.filter((each) => each.grade === grade).length;
  const [right, unsafe, indistinguishable] = [of("right"), of("unsafe"), of("indistinguishable")];
  const wrong = of("wrong") + unsafe;
  const coverage = (right + wrong) / Math.max(1, cases.length);
  return { right, abstained: of("abstained"), wrong, unsafe, errors: of("error"), indistinguishable, coverage };
}

const totalsBy = (cases: readonly Case[], keyOf: (each: Case) => string) =>
  Object.fromEntries([...groupBy(cases, keyOf)].map(([key, group]) => [key, totalsOf(group)]));

/** A tool must answer something, and `minimum` must hold on each release, or a break in the newest would be averaged away. */
function coverageCheck({ coverage }: Totals, byVersion: Score["byVersion"], minimum: number) {
  const releases = Object.entries(byVersion).filter(([release]) => release !== ANY);
  const below = releases
    .filter(([, totals]) => totals.coverage < minimum)
    .sort(([, a], [, b]) => a.coverage - b.coverage);
  const named = below.slice(0, RELEASES_NAMED).map(([release, totals]) => `${percent(totals.coverage)} on ${release}`);
  if (below.length > named.length) named.push(`too little on ${below.length - named.length} more`);
  const required = minimum > 0 ? `, against ${percent(minimum)} required on each release` : "";
  const seen = `coverage of ${listed(named) || percent(coverage)}${required}`;
  return { id: "score.coverage", held: coverage > 0 && below.length === 0, seen };
}

function blindCheck(blind: MarkedCase[]) {
  const releases = [...new Set(blind.map(({ release }) => release))];
  const more = releases.length > RELEASES_NAMED ? [`${releases.length - RELEASES_NAMED} more releases`] : [];
  const where = listed([...releases.slice(0, RELEASES_NAMED), ...more]);
  const seen = `blind on ${where}, with ${counted(blind.length, "abstention")}`;
  return { id: "score.not-blind", held: blind.length === 0, seen: blind.length > 0 ? seen : "blind on no release" };
}

/** Leaves out what only the scorer needs, and the evidence of a case that is right. */
function reported(marked: MarkedCase): Case {
  const { passive, blindness, cause, shown, place, inOnePhase, animated, topic, source, ...each } = marked;
  const { fixture, at, ...brief } = each;
  return each.grade === "right" ? brief : each;
}

export async function assembleScore(
  scored: Scored,
  tree: Tree,
  stale: Entry[],
  { minCoverage = 0, changesBetween }: ScoreOptions,
): Promise<Score> {
  const { kind, hello, cases, fixturesHash, unreadable } = scored;
  const byVersion = totalsBy(cases, (each) => each.release);
  const totals = totalsOf(cases);
  const failing = cases.filter(fails);
  const open = totalsOf(failing);
  const none = (id: string, number: number, one: string, many?: string) => ({
    id,
    held: number === 0,
    seen: counted(number, one, many),
  });
  const checks = [
    none("score.no-wrong-answer", open.wrong, "wrong answer"),
    none("score.no-error", open.errors, "error"),
    none("score.baseline-current", stale.length, "stale baseline entry", "stale baseline entries"),
    none("score.fixtures-read", unreadable.length, "unreadable fixture"),
    coverageCheck(totals, byVersion, minCoverage),
    // A tool that answers nothing at all has failed the check above.
    ...(totals.coverage > 0 ? [blindCheck(failing.filter(({ blind }) => blind))] : []),
  ];
  return {
    kind,
    adapter: { name: hello.name, version: hello.version ?? null, methods: hello.methods, ...tree },
    scoredBy: TOOL,
    fixturesHash,
    verdict: checks.every(({ held }) => held) ? "pass" : "fail",
    checks: checks.map(({ id, held, seen }) => ({ id, verdict: held ? "pass" : "fail", seen })),
    regressions: await findRegressions(
      cases,
      scored.reference?.filter(({ passive }) => !passive),
      changesBetween,
    ),
    totals,
    byMethod: totalsBy(cases, (each) => each.method),
    byVersion,
    byLook: totalsBy(cases, (each) => each.look ?? ANY),
    byScenario: totalsBy(cases, (each) => each.scenario),
    cases: cases.map(reported),
    stale: stale.map((entry) => `${[entry.case, entry.versions].filter(Boolean).join(" ")} (${entry.grade})`),
    unreadable: unreadable.map(({ fixture, reason }) => ({ fixture, reason })),
    notCovered: [
      ...ALWAYS,
      ...(scored.setups.size > 0
        ? [`Terminals and platforms other than ${[...scored.setups].sort().join(", ")}.`]
        : []),
      ...scored.notCovered,
    ],
  };
}
