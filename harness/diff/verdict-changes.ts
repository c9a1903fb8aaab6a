import { type Change, change, phrase } from "../../reports/diff/change.js";
import { oneLine } from "../../reports/printable.js";
import type { Result, Verdict } from "../../reports/result.schema.js";
import { counted, scenarioOf } from "../../reports/wording.js";
import { groups, type Pair, scenariosOf } from "./pairs.js";

const REASON_LIMIT = 200;

/** A fall in this order is breaking. */
const STANDING: Record<Verdict, number> = { pass: 2, "known-failure": 1, unsupported: 1, fail: 0, error: 0 };

const failedChecks = ({ checks }: Result) =>
  [...new Set(checks.flatMap((check) => (check.verdict === "fail" ? check.id : [])))].join();

export function verdictChanges(pairs: readonly Pair[]): Change[] {
  const moved = pairs.flatMap(({ before, after }) =>
    after.results.flatMap((now) => {
      const scenario = scenarioOf(now);
      const was = before.results.find((result) => scenarioOf(result) === scenario);
      const same = was?.verdict === now.verdict && failedChecks(was) === failedChecks(now);
      return was && !same ? { scenario, from: was.verdict, to: now.verdict, reason: now.reason ?? "" } : [];
    }),
  );
  return groups(moved, ({ from, to }) => `${from} ${to}`).map(([{ from, to }, alike]) => {
    const scenarios = scenariosOf(alike);
    const predicate =
      from === to ? phrase` kept the verdict ${to}, but other checks fail.` : phrase` went from ${from} to ${to}.`;
    const items = groups(alike, ({ reason }) => reason)
      .filter(([{ reason }]) => reason !== "")
      .map(([{ reason }, runs]) => phrase`${scenariosOf(runs)}: ${oneLine(reason, REASON_LIMIT)}`);
    const grade = STANDING[to] < STANDING[from] ? "breaking" : "notable";
    return change(grade, "verdict", [counted(scenarios.length, "scenario"), ...predicate], { items, scenarios });
  });
}
