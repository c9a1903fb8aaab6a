import type { Case, Score, Totals } from "../../reports/score/score.schema.js";
import { percent } from "../../reports/score/wording.js";
import { counted, groupBy } from "../../reports/wording.js";
import type { Hello } from "../adapter/protocol.schema.js";
import type { Unreadable } from "../corpus/read-each.js";
import { ALWAYS } from "../replay/coverage.js";
import { TOOL } from "../report/tool.js";
import type { Comparison } from "./baseline.js";
import type { MarkedCase } from "./case.js";
import type { Tree } from "./tree.js";

/** What came of putting an adapter to the test, offline or live. */
export interface Scored extends Pick<Score, "kind" | "notCovered" | "fixturesHash"> {
  hello: Hello;
  cases: MarkedCase[];
  unreadable: Unreadable[];
  /** Each terminal and platform that the cases come from. */
  setups: Set<string>;
}

export function totalsOf(cases: readonly Case[]): Totals {
  const of = (grade: Case["grade"]) => cases.filter((each) => each.grade === grade).length;
  const [right, unsafe, indistinguishable] = [of("right"), of("unsafe"), of("indistinguishable")];
  const wrong = of("wrong") + unsafe;
  const coverage = (right + wrong) / Math.max(1, cases.length - indistinguishable);
  return { right, abstained: of("abstained"), wrong, unsafe, errors: of("error"), indistinguishable, coverage };
}

const totalsBy = (cases: readonly Case[], keyOf: (each: Case) => string) =>
  Object.fromEntries([...groupBy(cases, keyOf)].map(([key, group]) => [key, totalsOf(group)]));

export function assembleScore(scored: Scored, tree: Tree, baseline: Comparison, minCoverage = 0): Score {
  const { kind, hello, fixturesHash, unreadable } = scored;
  const tried = scored.cases.some(({ grade, passive }) => grade === "right" && !passive);
  const cases = scored.cases.map((marked): Case => {
    const { passive, blindness: _, ...each } = marked;
    if (each.grade === "right" && passive && !tried) return { ...each, grade: "abstained" };
    return baseline.accepted.has(marked) ? { ...each, accepted: true } : each;
  });
  const totals = totalsOf(cases);
  const open = totalsOf(cases.filter((each) => !each.accepted));
  const none = (id: string, number: number, one: string, many?: string) => ({
    id,
    held: number === 0,
    seen: counted(number, one, many),
  });
  const checks = [
    none("score.no-wrong-answer", open.wrong, "wrong answer"),
    none("score.no-error", open.errors, "error"),
    none("score.baseline-current", baseline.stale.length, "stale baseline entry", "stale baseline entries"),
    none("score.fixtures-read", unreadable.length, "unreadable fixture"),
    {
      id: "score.coverage",
      held: totals.coverage > 0 && totals.coverage >= minCoverage,
      seen: `coverage of ${percent(totals.coverage)}${minCoverage > 0 ? `, against ${percent(minCoverage)} required` : ""}`,
    },
  ];
  return {
    kind,
    adapter: { name: hello.name, version: hello.version ?? null, methods: hello.methods, ...tree },
    scoredBy: TOOL,
    fixturesHash,
    verdict: checks.every(({ held }) => held) ? "pass" : "fail",
    checks: checks.map(({ id, held, seen }) => ({ id, verdict: held ? "pass" : "fail", seen })),
    totals,
    byMethod: totalsBy(cases, (each) => each.method),
    byVersion: totalsBy(cases, (each) => each.release),
    byScenario: totalsBy(cases, (each) => each.scenario),
    cases,
    stale: baseline.stale.map((entry) => `${entry.case} (${entry.grade})`),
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
