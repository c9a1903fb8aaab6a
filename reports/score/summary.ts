import { columns, indent, NO_PAINT, oneLine, type Paint, printable } from "../printable.js";
import { counted, folded, groupBy } from "../wording.js";
import type { Case, Score } from "./score.schema.js";
import { factsOf, identityOf, listsOf, missesOf, tablesOf, titleOf, totalsSentence, verdictLine } from "./wording.js";

const MISSES_IN_FULL = 5;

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
    const facts = [...factsOf(first), ...(releases ? [["also on", releases]] : [])];
    const lines = columns(facts.map(([label, value = ""]) => [`${label}:`, oneLine(value, 1000)]));
    if (first.screen) lines.push(indent(printable(folded(first.screen)), "│ "));
    return `${paint("red", oneLine(titleOf(first)))}\n${indent(lines.join("\n"), "  ")}`;
  });
  const rest = kinds.slice(MISSES_IN_FULL).flat().length;
  return rest > 0
    ? [...blocks, `And ${counted(rest, "more miss", "more misses")}. --out DIR writes them all.`]
    : blocks;
}

/** A score for a person at a terminal: the misses that fail it, the tables, and the verdict last. */
export function renderScoreSummary(score: Score, paint: Paint = NO_PAINT): string {
  const misses = missesOf(score);
  const accepted = misses.filter((each) => each.accepted).length;
  const blocks = [
    columns(identityOf(score).map(([label, value]) => [`${label}:`, oneLine(value)])).join("\n"),
    ...missBlocks(misses.slice(0, misses.length - accepted), paint),
    ...tablesOf(score).map((rows) => {
      const [header = "", ...lines] = columns(rows.map((row) => row.map((cell) => oneLine(cell))));
      return [paint("bold", header), ...lines].join("\n");
    }),
    ...listsOf(score).map(([title, items]) => [`${title}:`, ...items.map((item) => `  - ${oneLine(item)}`)].join("\n")),
    [
      totalsSentence(score.totals) +
        (accepted > 0 ? ` The baseline accepts ${counted(accepted, "miss", "misses")}.` : ""),
      paint(score.verdict === "pass" ? "green" : "red", verdictLine(score)),
    ].join("\n"),
  ];
  return `${blocks.join("\n\n")}\n`;
}
