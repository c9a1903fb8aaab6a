// The sentences that every form of a test's report shares. They hold the user's own text as it is: the caller escapes it.
import { counted, groupBy, listed } from "../wording.js";
import type { Boundary, ReleaseRun, TestedRange, TestReport } from "./test.schema.js";

type Findings = Omit<TestReport, "conclusion">;

const MOST_NAMED = 3;

/** Such as "a, b, c and 4 more". */
export function someOf(names: readonly string[], most = MOST_NAMED): string {
  return listed(names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names);
}

export const runsIn = ({ runs }: Findings, { agent }: TestedRange): ReleaseRun[] =>
  runs.filter((run) => run.agent === agent);

export const newestRun = (report: Findings, range: TestedRange): ReleaseRun | undefined =>
  runsIn(report, range).find(({ version }) => version === range.releases.at(-1));

/** The boundaries that lie between the same two releases, with the names of their tests. */
export function breaksIn(report: Findings, { agent }: TestedRange): (Boundary & { tests: string[] })[] {
  const own = report.boundaries.filter((boundary) => boundary.agent === agent);
  return [...groupBy(own, ({ lastGood, firstBad }) => `${lastGood} ${firstBad}`).values()].flatMap((alike) =>
    alike[0] ? { ...alike[0], tests: alike.flatMap(({ test }) => test ?? []) } : [],
  );
}

const subjectOf = (tests: readonly string[]) => (tests.length > 0 ? someOf(tests) : "the command");

export function breakSentence(
  title: string,
  { lastGood, firstBad, between, tests }: ReturnType<typeof breaksIn>[number],
) {
  if (between.length === 0)
    return `${title} ${firstBad} breaks ${subjectOf(tests)}. The last good release is ${lastGood}.`;
  return `A release of ${title} after ${lastGood} and up to ${firstBad} breaks ${subjectOf(tests)}. There is no steady result for ${someOf(between)}.`;
}

/** For runs that all have one verdict, on both ends of the range among them. */
function whereAll({ title, releases }: TestedRange, runs: ReleaseRun[]): string {
  const ends = `${releases[0]} to ${releases.at(-1)}`;
  if (releases.length === 1) return `${title} ${releases[0]}`;
  if (runs.length === releases.length)
    return `${releases.length === 2 ? "both" : `all ${runs.length}`} releases of ${title} that were asked for, ${ends}`;
  const inner = runs.length > 2 ? ` and on the ${counted(runs.length - 2, "release")} tried between` : "";
  const untried = releases.length - runs.length;
  return `both ends of ${title} ${ends}${inner}. The ${untried === 1 ? "other release was" : `other ${untried} releases were`} not run`;
}

const SAYS: Record<ReleaseRun["verdict"], string> = {
  pass: "passes on",
  fail: "fails on",
  flaky: "is flaky on",
  error: "gave no result on",
  skipped: "could not be run on",
};

function overall(range: TestedRange, runs: ReleaseRun[]): string {
  const { title, releases } = range;
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return `The command was run on no release of ${title}.`;
  const hasEnds = first.version === releases[0] && last.version === releases.at(-1);
  const why = (run: ReleaseRun) => (run.verdict === "pass" || !run.reason ? "" : ` ${run.reason}`);
  if (hasEnds && runs.every(({ verdict }) => verdict === first.verdict)) {
    return `The command ${SAYS[first.verdict]} ${whereAll(range, runs)}.${why(last)}`;
  }
  const tally = [...groupBy(runs, ({ verdict }) => verdict)].map(
    ([verdict, { length }]) => `${SAYS[verdict as ReleaseRun["verdict"]]} ${length}`,
  );
  const newest =
    last.version === releases.at(-1)
      ? `The command ${SAYS[last.verdict]} ${title} ${last.version}, the newest in the range.${last.verdict === "fail" ? "" : why(last)}`
      : `The command was not run on ${title} ${releases.at(-1)}, the newest in the range.`;
  const untried = releases.length - runs.length;
  return `${newest} Of the ${releases.length} releases, it ${listed(tally)}${untried > 0 ? `; ${untried} ${untried === 1 ? "was" : "were"} not run` : ""}.`;
}

function flakes({ title }: TestedRange, runs: ReleaseRun[]): string[] {
  const flaky = runs.filter((run) => [run, ...run.tests].some(({ verdict }) => verdict === "flaky"));
  if (flaky.length === 0) return [];
  const tests = new Set(
    flaky.flatMap((run) => run.tests.flatMap(({ name, verdict }) => (verdict === "flaky" ? name : []))),
  );
  const versions = someOf(flaky.map(({ version }) => version));
  return [
    `The result of ${subjectOf([...tests])} did not repeat on ${title} ${versions}. That is flaky, and no boundary.`,
  ];
}

/** Where a run of errors begins, and what makes a pass worth less than it seems. */
function doubts({ title }: TestedRange, runs: ReleaseRun[]): string[] {
  const tried = runs.filter(({ verdict }) => verdict !== "skipped");
  const lastJudged = tried.findLastIndex(({ verdict }) => verdict !== "error");
  const firstError = lastJudged >= 0 && tried[lastJudged + 1];
  const passed = runs.filter(({ verdict }) => verdict === "pass");
  const isEmpty = ({ tests }: ReleaseRun) => tests.length > 0 && tests.every(({ verdict }) => verdict === "skipped");
  const empty = passed.filter(isEmpty).map(({ version }) => version);
  return [
    firstError &&
      `The errors begin with ${title} ${firstError.version}. The last release with a result is ${tried[lastJudged]?.version}.`,
    empty.length > 0 && `Every test was skipped on ${title} ${someOf(empty)}.`,
    passed.length > 0 &&
      passed.every(({ requests }) => requests === 0) &&
      `No prompt reached ${title}'s model in a passing run, so no turn was tested.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** The breaks come first, since they are what the reader came for. */
export function conclusionOf(report: Findings): string[] {
  const { ranges, recoveries, unfinished } = report;
  const breaks = ranges.flatMap((range) => breaksIn(report, range).map((each) => breakSentence(range.title, each)));
  const rest = ranges.flatMap((range) => {
    const own = recoveries.filter(({ agent }) => agent === range.agent);
    const mended = [...groupBy(own, ({ lastBad, firstGood }) => `${firstGood}, after failing on ${lastBad}`)].map(
      ([where, alike]) => {
        const tests = alike.flatMap(({ test }) => test ?? []);
        return `On ${range.title} ${where}, ${subjectOf(tests)} ${tests.length > 1 ? "pass" : "passes"}.`;
      },
    );
    const runs = runsIn(report, range);
    return [overall(range, runs), ...doubts(range, runs), ...mended, ...flakes(range, runs)];
  });
  const sentences = [...unfinished, ...breaks, ...rest];
  return sentences.length > 0 ? sentences : ["No release falls to this shard."];
}

/** The agent's changes to print at a boundary, and a sentence on the rest. */
export function changesToShow({ agent, lastGood, firstBad, changes, compared }: Boundary, most: number) {
  const shown = changes.filter(({ inRows, grade }) => inRows || grade !== "cosmetic").slice(0, most);
  const left = changes.length - shown.length;
  const scope = `agent-compat has ${counted(compared, "recording")} of its own on both releases`;
  const lead =
    compared === 0
      ? "agent-compat has not recorded both releases, so it cannot say what else changed."
      : shown.length === 0
        ? `${scope}. They show ${left > 0 ? "only cosmetic changes" : "no change"}.`
        : `${scope}. They show these changes, which need not be the cause:`;
  return { lead, shown, left, command: `agent-compat diff --${agent} ${lastGood}..${firstBad}` };
}

/** The sentences that lead into a boundary's rows. Each is null if it has no rows to go with it. */
export function rowsLead({ lastGood, firstBad, difference }: Boundary) {
  const where =
    difference?.source === "pipes" ? "in what the agent printed" : "on the screen where the failing run stood still";
  return {
    differing:
      difference &&
      (difference.rows.length > 0
        ? `These rows differ ${where} (- is ${lastGood}, + is ${firstBad}):`
        : `No row differs ${where}.`),
    moving: difference?.startsMoving.length
      ? `On ${lastGood}, nothing on that screen moves. On ${firstBad}, these rows keep changing:`
      : null,
  };
}
