import { makeBadge } from "badge-maker";
import { newestRun, runsIn } from "./conclusion.js";
import type { TestedRange, TestReport } from "./test.schema.js";

/** It names only releases that were run: the newest, and if that does not pass, the last one that did. */
export function badgeText(report: TestReport, range: TestedRange): { message: string; color: string } {
  const newest = range.releases.at(-1);
  const verdict = newestRun(report, range)?.verdict;
  const passing = runsIn(report, range).filter((run) => run.verdict === "pass");
  const lastGood = passing.at(-1)?.version;
  const before = lastGood ? `passes on ${lastGood}, ` : "";
  if (verdict === "fail") return { message: `${before}fails on ${newest}`, color: lastGood ? "orange" : "red" };
  if (verdict === "flaky") return { message: `${before}flaky on ${newest}`, color: "yellow" };
  if (verdict !== "pass") return { message: `${before}no result on ${newest}`, color: "lightgrey" };
  const isWhole = passing.length === range.releases.length && passing.length > 1;
  return {
    message: isWhole ? `passes on ${passing.length} releases up to ${newest}` : `passes on ${newest}`,
    color: "brightgreen",
  };
}

export const badgeOf = (report: TestReport, range: TestedRange): string =>
  `${makeBadge({ label: range.title, ...badgeText(report, range) })}\n`;
