/** The figures first, then what each break came to, then the findings that are wrong or still need a verdict. */
import { columns } from "../../../reports/printable.js";
import type { Accuracy, BreakResult, FindingResult } from "./accuracy.js";

function share<Item>(items: Item[], holds: (item: Item) => boolean): string {
  const count = items.filter(holds).length;
  return items.length === 0 ? "none" : `${count} of ${items.length} (${Math.round((100 * count) / items.length)}%)`;
}

function figures({ breaks, likely }: Accuracy): Record<string, string> {
  const found = breaks.filter((result) => result.found === "likely");
  const changesOf = (results: BreakResult[]) => [...new Set(results.map(({ label }) => label.change))];
  return {
    "Breaks found as likely": share(breaks, (result) => result.found === "likely"),
    "Breaks found as likely or possible": share(breaks, (result) => result.found !== "missed"),
    "Upstream changes found as likely": share(changesOf(breaks), (change) => changesOf(found).includes(change)),
    "Gone after the fix": share(
      breaks.filter(({ goneAfterFix }) => goneAfterFix !== null),
      ({ goneAfterFix }) => goneAfterFix === true,
    ),
    "Likely findings labelled right": share(likely, ({ verdict }) => verdict === "right"),
    "Likely findings with no label": String(likely.filter(({ verdict }) => verdict === "unlabelled").length),
  };
}

function figureRows(accuracy: Accuracy): string[][] {
  const agents = new Set([
    ...accuracy.breaks.map(({ label }) => label.agent),
    ...accuracy.likely.map(({ finding }) => finding.agent),
  ]);
  const ofAgent = (agent: string) => ({
    breaks: accuracy.breaks.filter(({ label }) => label.agent === agent),
    likely: accuracy.likely.filter(({ finding }) => finding.agent === agent),
  });
  const parts = [...[...agents].map(ofAgent), accuracy].map(figures);
  const rows = Object.keys(figures(accuracy)).map((name) => [name, ...parts.map((part) => part[name] ?? "")]);
  return [["Model-labelled", ...agents, "all"], ...rows];
}

function breakRow({ label, found, goneAfterFix }: BreakResult): string[] {
  const afterFix = goneAfterFix === null ? "" : `, ${goneAfterFix ? "gone" : "still there"} after the fix`;
  return [found + afterFix, `${label.repository}@${label.broken}`, `${label.agent} ${label.releases[0]}`, label.change];
}

function findingLine({ repository, commit, finding }: FindingResult): string {
  const { file, line, agent, goneIn, text, fact } = finding;
  return `${repository}@${commit}/${file}:${line}  ${agent} ${goneIn}  ${JSON.stringify(text)}  ${JSON.stringify(fact)}`;
}

export function summary(accuracy: Accuracy): string {
  const listed = (heading: string, wanted: FindingResult["verdict"]) => {
    const lines = accuracy.likely.filter(({ verdict }) => verdict === wanted).map(findingLine);
    return lines.length > 0 ? ["", heading, ...lines] : [];
  };
  return [
    ...columns(figureRows(accuracy)),
    "",
    ...columns(accuracy.breaks.map(breakRow)),
    ...listed("Likely findings labelled wrong:", "wrong"),
    ...listed("Likely findings with no label. Read each in its code, and add it to verdicts.json:", "unlabelled"),
  ].join("\n");
}
