import type { Result, Verdict } from "../result.schema.js";

/** Gravest first, each with its mark in a matrix. */
export const MARKS: Record<Verdict, string> = {
  fail: "✗",
  error: "!",
  "known-failure": "k",
  unsupported: "–",
  pass: "✓",
};

/** The verdict that stands for several runs of one scenario. */
export function gravest(runs: readonly Pick<Result, "verdict">[]): Verdict | undefined {
  return (Object.keys(MARKS) as Verdict[]).find((verdict) => runs.some((run) => run.verdict === verdict));
}

/** By code unit, which is the same in every locale. */
export const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : Number(a > b));
