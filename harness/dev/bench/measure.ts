import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { CompatError } from "../../../recorders/error.js";

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Runs the contenders in turn, round after round, so that a change in the machine's load falls on all of them. */
export async function interleaved<Name extends string, Sample>(
  rounds: number,
  contenders: Record<Name, () => Sample | Promise<Sample>>,
): Promise<Record<Name, Sample[]>> {
  const names = Object.keys(contenders) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>;
  for (let round = 0; round < rounds; round++) {
    for (const name of names) samples[name].push(await contenders[name]());
  }
  return samples;
}

/** How many milliseconds the work took. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const CLI = join(import.meta.dirname, "../../cli/main.js");
export const CORPUS = join(import.meta.dirname, "../../../../fixtures");

/** Put before a script, these make the process report its peak memory. They cost it a few milliseconds. */
export const WITH_MEMORY = ["--import", new URL("peak-memory.js", import.meta.url).href];

/** With NODE_EXTRA_CA_CERTS, for one, Node 20 takes twice as long to start, which would make every ratio to it look better. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));

export interface Cost {
  /** From start to exit. */
  ms: number;
  /** The peak resident size, or NaN without `WITH_MEMORY`. */
  megabytes: number;
}

/** Runs Node to its end, discarding what it prints. A run that fails has measured nothing, so it throws. */
export async function runNode(
  args: readonly string[],
  expectedCode = 0,
  place: { cwd?: string; env?: Record<string, string> } = {},
): Promise<Cost> {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    cwd: place.cwd,
    env: { ...env, ...place.env },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const [errors, kilobytes, [code, signal]] = await Promise.all([
    text(child.stderr as Readable),
    text(child.stdio[3] as Readable),
    once(child, "exit"),
  ]);
  if (code === expectedCode) return { ms: performance.now() - start, megabytes: Number.parseInt(kilobytes, 10) / 1024 };
  throw new CompatError("check", `node ${args.join(" ")} ended with ${signal ?? `exit code ${code}`}.`, {
    cause: errors.slice(-2000) || undefined,
    hint: "Run that command by itself, and fix it before measuring it.",
  });
}

export function medianCost(costs: readonly Cost[]): Cost {
  return { ms: median(costs.map(({ ms }) => ms)), megabytes: median(costs.map(({ megabytes }) => megabytes)) };
}
