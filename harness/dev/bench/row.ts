import { table } from "../../../reports/markdown-syntax.js";

export interface Quantity {
  value: number;
  unit: "µs" | "ms" | "s" | "MB" | "MB/s" | "fixtures/s" | "runs";
}

/** One measured figure, beside the baseline that the same run measured, if its target has one. */
export interface Row {
  work: string;
  figure: Quantity;
  /** In the figure's unit. */
  baseline?: { what: string; value: number };
  target: string;
  met: boolean;
}

/** What a benchmark's file exports. `scratch` is an empty folder, which is removed afterwards. */
export type Measure = (scratch: string) => Promise<Row[]>;

/** The row of a figure that may be at most so many times its baseline. */
export function timesBaseline(work: string, figure: Quantity, baseline: Row["baseline"], most: number): Row {
  return { work, figure, baseline, target: `at most ${most}x`, met: figure.value <= most * (baseline?.value ?? 0) };
}

export function peakMemory(work: string, value: number, most: number, baseline?: Row["baseline"]): Row {
  return { work, figure: { value, unit: "MB" }, baseline, target: `under ${most} MB`, met: value < most };
}

export const ratioOf = ({ figure, baseline }: Row): number | null => (baseline ? figure.value / baseline.value : null);

const rounded = (value: number) => (value >= 100 ? String(Math.round(value)) : value.toPrecision(3));

export function renderRows(rows: readonly Row[]): string {
  const cells = rows.map((row) => {
    const { work, figure, baseline, target, met } = row;
    const ratio = ratioOf(row);
    return [
      work,
      `${rounded(figure.value)} ${figure.unit}`,
      baseline ? `${rounded(baseline.value)} ${figure.unit}: ${baseline.what}` : "",
      ratio === null ? "" : ratio < 0.5 ? `1/${rounded(1 / ratio)}` : `${rounded(ratio)}x`,
      target,
      met ? "met" : "missed",
    ];
  });
  return table(["Work", "Figure", "Baseline", "Ratio", "Target", "Outcome"], cells);
}
