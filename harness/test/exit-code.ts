import { EXIT_CODES } from "../../recorders/error.js";
import { newestRun, runsIn } from "../../reports/test/conclusion.js";
import type { TestReport } from "./contract.js";

/** 1 if the newest release of a range that could be installed fails or gives no result. 0 only if nothing is in doubt. */
export function exitCodeOf(report: TestReport, isShard: boolean): number {
  const latest = report.ranges.map((range) => runsIn(report, range).findLast(({ verdict }) => verdict !== "skipped"));
  if (latest.some((run) => run?.verdict === "fail" || run?.verdict === "error")) return EXIT_CODES.check;
  // A shard's last release is seldom the range's, so the merge decides.
  const isUntested =
    !isShard && report.ranges.some((range) => (newestRun(report, range)?.verdict ?? "skipped") === "skipped");
  return isUntested || report.unfinished.length > 0 ? EXIT_CODES.environment : 0;
}
