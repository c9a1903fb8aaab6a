import type { Check, Result } from "../../reports/result.schema.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import { check } from "./evidence.js";
import { COMPLETED, type Judgement } from "./judge.js";

type Ruling = Pick<Result, "verdict" | "reason" | "checks">;

const describe = (failed: Check) => `${failed.id}: expected ${failed.expected}; saw ${failed.seen}`;

/** What the checks add up to. */
export function rule({ checks, refusal }: Judgement, known: Scenario["knownFailures"] = []): Ruling {
  const failed = checks.filter((each) => each.verdict === "fail");
  // Only the agent's own failures can be excused; a fault in the profile or the controller never is.
  const excuseFor = (each: Check) => known.find((entry) => entry.check === each.id && each.subject === "agent");
  const [first, ...others] = failed.filter((each) => !excuseFor(each));
  const stopped = [first, ...others].find((each) => each?.id === COMPLETED);
  const strayed = failed.find((each) => each.id === "model.no-unscripted-request");

  if (stopped && !strayed) return { verdict: "error", reason: stopped.seen ?? "", checks };
  if (first) return { verdict: "fail", reason: describe(stopped && strayed ? strayed : first), checks };
  if (refusal) return { verdict: "unsupported", reason: refusal, checks };

  const mended = known.find((entry) => !failed.some((each) => each.id === entry.check));
  if (mended) {
    const stale = check("scenario.known-failure-holds", "scenario", false, {
      expected: `${mended.check} to fail, as the scenario lists (${mended.reason})`,
      seen: "that it no longer does; take the entry out, or narrow its range",
    });
    return { verdict: "fail", reason: describe(stale), checks: [...checks, stale] };
  }
  if (failed.length > 0) {
    const reasons = new Set(failed.map((each) => excuseFor(each)?.reason));
    return { verdict: "known-failure", reason: [...reasons].join(" "), checks };
  }
  const skipped = checks.find((each) => each.verdict === "not-reached");
  return skipped ? { verdict: "fail", reason: `${skipped.id} was not reached`, checks } : { verdict: "pass", checks };
}
