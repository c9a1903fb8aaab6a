import type { Result } from "../result.schema.js";
import { counted, groupBy, scenarioOf, terminalOf } from "../wording.js";
import { type Phrase, phrase, type TerminalFinding } from "./change.js";

export interface Remark {
  summary: Phrase;
  items: Phrase[];
}

const ASPECTS = {
  colours: "Colours or styles differ",
  widths: "Glyph widths or spacing differ",
  text: "The text differs",
};

/** What there is to say of the terminals in which one release was recorded. */
export function terminalRemarks(results: readonly Result[], findings: readonly TerminalFinding[]): Remark[] {
  const fromSource = [...new Set(results.filter((run) => run.terminalDetails?.build === "source").map(terminalOf))];
  const were = fromSource.length === 1 ? "was" : "were";
  const built: Phrase = [
    ...phrase`${fromSource}`,
    ` ${were} built from source, not installed from a published release.`,
  ];
  return [
    ...agreement(results),
    ...findings.map(drawing),
    ...(fromSource.length > 0 ? [{ summary: built, items: [] }] : []),
  ];
}

function agreement(results: readonly Result[]): Remark[] {
  const shared = [...groupBy(results, scenarioOf)].filter(([, runs]) => new Set(runs.map(terminalOf)).size > 1);
  if (shared.length === 0) return [];
  const names = [...new Set(shared.flatMap(([, runs]) => runs.map(terminalOf)))].sort();
  const split = shared.filter(([, runs]) => new Set(runs.map((run) => run.verdict)).size > 1);
  const outcome = split.length === 0 ? "The verdicts agree." : `The verdicts differ in ${split.length}:`;
  const items = split.map(([scenario, runs]) => [
    ...phrase`${scenario}:`,
    ...[...groupBy(runs, (run) => run.verdict)].flatMap(([verdict, alike], index) => [
      `${index > 0 ? ";" : ""} ${verdict} in `,
      ...phrase`${alike.map(terminalOf)}`,
    ]),
  ]);
  return [
    {
      summary: [counted(shared.length, "scenario"), ...phrase` ran in more than one terminal (${names}). `, outcome],
      items,
    },
  ];
}

function drawing({ terminal, baseline, frames, differences }: TerminalFinding): Remark {
  const scope = `${counted(frames, "checkpoint")} that both have`;
  if (differences.length === 0) {
    return {
      summary: [...phrase`In ${terminal} the agent draws what it draws in ${baseline}, at the `, `${scope}.`],
      items: [],
    };
  }
  return {
    summary: [...phrase`In ${terminal} the frames differ from those in ${baseline}. Of the `, `${scope}:`],
    items: differences.map(({ aspect, frames, example }) => [
      `${ASPECTS[aspect]} at ${frames}. For example, `,
      ...example,
      ".",
    ]),
  };
}
