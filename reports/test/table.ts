// The table of tests by release. Neighbouring releases with the same results share a column.
import { runsIn } from "./conclusion.js";
import type { ReleaseRun, TestedRange, TestReport } from "./test.schema.js";

export const WHOLE_COMMAND = "The whole command";

export interface ResultTable {
  /** The first and last release of each column, which were both run. */
  columns: string[];
  /** For each column, how many of its releases were run. */
  coverage: string[];
  /** The rows that do not pass throughout come first. A cell is empty where the test was not reported. */
  rows: { name: string; cells: string[]; isClean: boolean }[];
}

export function resultTable(report: TestReport, range: TestedRange): ResultTable {
  const runs = runsIn(report, range);
  const names = [...new Set(runs.flatMap(({ tests }) => tests.map(({ name }) => name)))];
  const groups: { runs: ReleaseRun[]; cells: string[] }[] = [];
  for (const run of runs) {
    const verdicts = new Map(run.tests.map(({ name, verdict }) => [name, verdict]));
    const cells = [run.verdict, ...names.map((name) => verdicts.get(name) ?? "")];
    const last = groups.at(-1);
    if (last?.cells.join() === cells.join()) last.runs.push(run);
    else groups.push({ runs: [run], cells });
  }
  const spans = groups.map(({ runs: own }) => {
    const [first, last] = [own[0]?.version ?? "", own.at(-1)?.version ?? ""];
    const size = range.releases.indexOf(last) - range.releases.indexOf(first) + 1;
    const run = own.filter(({ times }) => times > 0).length;
    return { column: first === last ? first : `${first} to ${last}`, coverage: `${run} of ${size}` };
  });
  const [whole, ...tests] = [WHOLE_COMMAND, ...names].map((name, at) => {
    const cells = groups.map((group) => group.cells[at] ?? "");
    return { name, cells, isClean: cells.every((cell) => cell !== "fail" && cell !== "flaky") };
  });
  return {
    columns: spans.map(({ column }) => column),
    coverage: spans.map(({ coverage }) => coverage),
    rows: [...(whole ? [whole] : []), ...tests.toSorted((a, b) => Number(a.isClean) - Number(b.isClean))],
  };
}
