// Turns the runs of a search into its report, and writes the report's files.
import { join } from "node:path";
import compare from "semver/functions/compare.js";
import { badgeOf } from "../../reports/test/badge.js";
import { conclusionOf } from "../../reports/test/conclusion.js";
import { renderTestJunit } from "../../reports/test/junit.js";
import { renderNote } from "../../reports/test/note.js";
import type { ReleaseRun, TestReport, TestResult } from "../../reports/test/test.schema.js";
import { counted, groupBy, listed } from "../../reports/wording.js";
import { differencesIn, standingOf, WHOLE } from "../releases/bisect/search.js";
import { writeDocuments } from "../releases/report/write.js";
import { namesOf } from "./junit-results.js";
import { attemptOf, REACHES_AGENT, resultsIn, subjectOf } from "./progress.js";
import type { CommandResult, Progress } from "./progress.schema.js";
import { createPathRemover } from "./without-paths.js";

/** All the runs on one release, as one. Its evidence is that of a run that failed, if there was one. */
function runOf(results: [CommandResult, ...CommandResult[]], names: Map<string, string>): ReleaseRun {
  const [first] = results;
  const attempts = results.map(attemptOf);
  const recorded = results.filter(({ recording }) => recording);
  const shown =
    recorded.find(({ verdict }) => verdict === "fail") ??
    results.find(({ verdict }) => verdict === "fail") ??
    recorded[0] ??
    first;
  const verdict = standingOf(attempts, WHOLE) ?? first.verdict;
  const bySubject = groupBy(
    results.flatMap(({ tests }) => tests),
    subjectOf,
  );
  const tests = [...bySubject].map(([subject, each]): TestResult => {
    const message = each.find((test) => test.message)?.message;
    const name = names.get(subject) ?? subject;
    return { name, verdict: standingOf(attempts, subject) ?? "skipped", ...(message && { message }) };
  });
  const disagreement = verdict === "flaky" && `Its runs gave ${listed(results.map((each) => each.verdict))}.`;
  const reason = [disagreement, shown.reason].filter(Boolean).join(" ") || null;
  const times = results.filter((each) => each.verdict !== "skipped").length;
  const { agent, version, seconds, requests, sha256 } = first;
  return {
    agent,
    version,
    verdict,
    reason,
    times,
    seconds,
    requests,
    tests,
    recording: shown.recording,
    output: shown.output,
    sha256,
  };
}

function notCoveredBy({ ranges, subject }: Progress, runs: ReleaseRun[]): string[] {
  const gaps = ranges.flatMap(({ agent, title, releases, leftOut, listedOffline, beside }) => {
    const own = runs.filter((run) => run.agent === agent);
    const untried = releases.length + leftOut.length - own.length;
    const others = Object.entries(beside).map(
      ([id, version]) => `${ranges.find((each) => each.agent === id)?.title ?? id} ${version}`,
    );
    return [
      untried > 0 &&
        `${counted(untried, "release")} of ${title} in the range ${untried === 1 ? "was" : "were"} not run. A break that came and went between two runs would not show.`,
      ...own.map(
        ({ verdict, version, reason }) =>
          ["skipped", "error"].includes(verdict) && `${title} ${version} gave no result. ${reason}`,
      ),
      listedOffline && `The npm registry did not answer, so ${title} may have more releases in this range.`,
      others.length > 0 && `Each release of ${title} was run beside ${listed(others)} only.`,
    ];
  });
  return [
    ...gaps.filter((gap) => typeof gap === "string"),
    "The model was scripted and nobody was logged in, so real replies, accounts and the vendors' remote feature flags were not tested.",
    `It ran on ${subject.platform} only, and covers what the command checks.`,
  ];
}

async function reportOn(progress: Progress, unfinished: string[], out: string): Promise<TestReport> {
  const { ranges, subject } = progress;
  const found: Pick<TestReport, "runs" | "boundaries" | "recoveries"> = { runs: [], boundaries: [], recoveries: [] };
  const names = namesOf(
    progress.results.flatMap(({ tests }) => tests),
    createPathRemover(),
  );
  for (const range of ranges) {
    const { agent, releases, leftOut } = range;
    const all = resultsIn(range, progress.results);
    // One search may have failed to download what another one ran.
    const results = all.filter(
      (one) =>
        one.verdict !== "skipped" || !all.some((each) => each.version === one.version && each.verdict !== "skipped"),
    );
    const byVersion = groupBy(results, ({ version }) => version);
    const runs = new Map(
      releases.flatMap((version) => {
        const [first, ...rest] = byVersion.get(version) ?? [];
        return first ? [[version, runOf([first, ...rest], names)] as const] : [];
      }),
    );
    found.runs.push(...runs.values());

    const confirmed = differencesIn(releases, results.map(attemptOf)).filter(
      (each) => each.confirmed && each.subject !== REACHES_AGENT,
    );
    for (const alike of groupBy(confirmed, ({ older, newer, from }) => `${older} ${newer} ${from}`).values()) {
      const [{ older, newer, from, between: undecided }] = alike as [(typeof alike)[number]];
      const between = [
        ...undecided,
        ...leftOut.filter((each) => compare(older, each) < 0 && compare(each, newer) < 0),
      ].sort(compare);
      // The command's own result is news only where no test's says the same.
      const named = alike.flatMap((each) => names.get(each.subject) ?? []);
      const tests = named.length > 0 ? named : [null];
      if (from === "fail") {
        found.recoveries.push(...tests.map((test) => ({ agent, test, lastBad: older, firstGood: newer, between })));
        continue;
      }
      // It loads the history of all releases, which a search with no boundary can do without.
      const { explain } = await import("./explain.js");
      const why = await explain(runs.get(older) as ReleaseRun, runs.get(newer) as ReleaseRun, out);
      found.boundaries.push(
        ...tests.map((test) => ({ agent, test, lastGood: older, firstBad: newer, between, ...why })),
      );
    }
  }
  const report = { subject, ranges, ...found, unfinished, notCovered: notCoveredBy(progress, found.runs) };
  return { conclusion: conclusionOf(report), ...report };
}

/** The files name recordings from their own folder. The report that is returned names them from the current one. */
export async function writeReport(progress: Progress, unfinished: string[], out: string): Promise<TestReport> {
  const report = await reportOn(progress, unfinished, out);
  await writeDocuments(out, {
    "compatibility.md": renderNote(report),
    "compatibility.json": `${JSON.stringify(report, null, 2)}\n`,
    "junit.xml": renderTestJunit(report),
    ...Object.fromEntries(report.ranges.map((range) => [`${range.agent}.svg`, badgeOf(report, range)])),
  });
  const located = (path: string | null) => path && join(out, path);
  const runs = report.runs.map((run) => ({ ...run, recording: located(run.recording), output: located(run.output) }));
  return { ...report, runs };
}
