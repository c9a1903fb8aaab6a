import type { TargetName } from "./targets.js";

/** How many cases in a hundred go to each target. The cheap ones get more. */
export const SHARES: [TargetName, number][] = [
  ["screen", 46],
  ["transcript", 24],
  ["rpc", 18],
  ["archive", 4],
  ["fixture", 3],
  ["scenario", 5],
];

/** What the worker is to do: the cases from `from` to just before `to`, each written to the file `input`. */
export interface Orders {
  seed: number;
  from: number;
  to: number;
  only?: TargetName;
  input: string;
}

export interface News {
  index: number;
  target: TargetName;
  outcome: "started" | "read" | "refused" | "failed";
  fault?: string;
}

/** Processor time, which a loaded machine does not stretch. */
export function busyMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
