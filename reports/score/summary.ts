import { columns, indent, NO_PAINT, oneLine, type Paint, printable } from "../printable.js";
import { counted, folded, groupBy } from "../wording.js";
import type { Case, Score, Totals } from "./score.schema.js";
import {
  factsOf,
  fails,
  headlineOf,
  identityOf,
  listsOf,
  missesOf,
  regressionFacts,
  regressionTitle,
  remarksOf,
  tablesOf,
  titleOf,
  totalsSentence,
  verdictLine,
} from "./wording.js";

const REGRESSIONS_IN_FULL = 5;
const CHANGES_NAMED = 2;
const MISSES_IN_FULL = 3;
const SCENARIOS_LISTED = 10;

const factLines = (facts: string[][]) =>
  columns(facts.map(([label, value = ""]) => [`${label}:`, oneLine(value, 1000)]));
const block = (title: string, lines: string[]) => `${title}\n${indent(lines.join("\n"), "  ")}`;
const andMore = (rest: number, one: string, many: string) =>
  rest > 0 ? [`And ${counted(rest, one, many)}. --out DIR writes them all.`] : [];

function regressionBlocks({ regressions }: Score, paint: Paint): string[] {
  const open = regressions.filter(({ accepted }) => !accepted);
  const blocks = open
    .slice(0, REGRESSIONS_IN_FULL)
    .map((each) =>
      block(paint("red", oneLine(regressionTitle(each))), factLines(regressionFacts(each, CHANGES_NAMED))),
    );
  return [...blocks, ...andMore(open.length - blocks.length, "more regression", "more regressions")];
}

/** One misreading repeats on every release, so it is shown once. */
function missBlocks(misses: Case[], paint: Paint): string[] {
  const kinds = [
    ...groupBy(misses, ({ grade, method, scenario, id }) =>
      [grade, method, scenario, id.split("/").at(-1)].join(),
    ).values(),
  ];
  const blocks = kinds.slice(0, MISSES_IN_FULL).flatMap(([first, ...alike]) => {
    if (!first) return [];
    const releases = [...new Set(alike.map((each) => each.release))].join(", ");
    const lines = factLines([...factsOf(first), ...(releases ? [["also on", releases]] : [])]);
    if (first.screen) lines.push(indent(printable(folded(first.screen)), "│ "));
    return block(paint("red", oneLine(titleOf(first))), lines);
  });
  return [...blocks, ...andMore(kinds.slice(MISSES_IN_FULL).flat().length, "more miss", "more misses")];
}

/** A long table of scenarios is cut to those with the most cases that are not right. */
function tableBlocks(score: Score, paint: Paint): string[] {
  const notRight = (totals: Totals) => totals.wrong + totals.errors + totals.abstained + totals.indistinguishable;
  const scenarios = Object.entries(score.byScenario);
  const worst = scenarios.sort(([, a], [, b]) => notRight(b) - notRight(a)).slice(0, SCENARIOS_LISTED);
  const tables = tablesOf({ ...score, byScenario: Object.fromEntries(worst) }).map((rows) => {
    const [header = "", ...lines] = columns(rows.map((row) => row.map((cell) => oneLine(cell))));
    return [paint("bold", header), ...lines].join("\n");
  });
  return [...tables, ...andMore(scenarios.length - worst.length, "more scenario", "more scenarios")];
}

/** A score for a person at a terminal: the regressions, the misses that fail it and the tables, with the verdict at both ends. */
export function renderScoreSummary(score: Score, paint: Paint = NO_PAINT): string {
  const misses = missesOf(score);
  const accepted = misses.filter((each) => each.accepted).length;
  const verdict = paint(score.verdict === "pass" ? "green" : "red", verdictLine(score));
  const headline = headlineOf(score);
  const remarks = remarksOf(score).map((remark) => oneLine(remark, 1000));
  const blocks = [
    [...(headline ? [paint("bold", oneLine(headline))] : []), verdict, ...remarks].join("\n"),
    ...regressionBlocks(score, paint),
    ...missBlocks(misses.filter(fails), paint),
    ...tableBlocks(score, paint),
    ...listsOf(score).map(([title, items]) => [`${title}:`, ...items.map((item) => `  - ${oneLine(item)}`)].join("\n")),
    factLines(identityOf(score)).join("\n"),
    [
      totalsSentence(score.totals) +
        (accepted > 0 ? ` The baseline accepts ${counted(accepted, "miss", "misses")}.` : ""),
      verdict,
    ].join("\n"),
  ];
  return `${blocks.join("\n\n")}\n`;
}
