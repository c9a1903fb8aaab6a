// The phrases that every form of report shares. They carry recorded text as it is: the caller escapes them.

import { shellWord } from "../recorders/fixture/strings.js";
import { gradedCheckpoints } from "./grades.js";
import type { Check, Grade, Result, Verdict } from "./result.schema.js";

const VERDICTS: Record<Verdict, [one: string, many: string]> = {
  pass: ["passed", "passed"],
  fail: ["failed", "failed"],
  error: ["ended in an error", "ended in an error"],
  "known-failure": ["is a known failure", "are known failures"],
  unsupported: ["is unsupported", "are unsupported"],
};

const AT_FAULT: Record<Check["subject"], string> = {
  agent: "the agent, which did not do what the scenario expects",
  profile: "the profile, which misread the agent",
  controller: "the controller, which broke one of its promises",
  scenario: "the scenario, which does not match what was recorded",
};

const CAUSES: Record<NonNullable<Result["cause"]>, string> = {
  environment: "the machine, which kept a scripted command from running",
  scenario: "the scenario, which could not run as written",
  "old-release": "not known. This release is older than agent-compat supports",
};

export function atFault({ id, subject }: Pick<Check, "id" | "subject">, cause?: Result["cause"]): string {
  if (cause) return CAUSES[cause];
  if (id === "recording.complete") return "the fixture, which has lost events. Record it again";
  if (id !== "scenario.completed") return AT_FAULT[subject];
  // An agent that ended may have been killed, and a timeout does not show who is at fault.
  return subject === "agent"
    ? "the agent or the machine, which kept the scenario from its end"
    : "not known. It may be the scenario, the way agent-compat starts this release, the machine or the agent";
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function listed(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** Whether this result makes the command exit 1. */
export function isFailure(result: Pick<Result, "verdict">): boolean {
  return result.verdict === "fail" || result.verdict === "error";
}

type Judged = Pick<Result, "verdict"> & Partial<Pick<Result, "evidence">>;

/** Such as "Of 9 runs, 8 passed and 1 failed. Both synthetic cases passed." A synthetic case is no run of an agent. */
export function verdictSentence(results: readonly Judged[]): string {
  if (results.length === 0) return "Nothing was run.";
  const kinds = groupBy(results, ({ evidence }) => (evidence === "synthetic" ? "synthetic case" : "run"));
  return [...kinds].map(([noun, its]) => tallySentence(its, noun)).join(" ");
}

function tallySentence(results: readonly Judged[], noun: string): string {
  const parts = Object.entries(VERDICTS).flatMap(([verdict, [one, many]]) => {
    const count = results.filter((result) => result.verdict === verdict).length;
    return count > 0 ? [counted(count, one, many)] : [];
  });
  if (results.length === 1) return `The one ${noun} ${parts.join("").slice(2)}.`;
  const every = results.length === 2 ? "Both" : `All ${results.length}`;
  if (results.every((result) => result.verdict === "pass")) return `${every} ${noun}s passed.`;
  return `Of ${results.length} ${noun}s, ${listed(parts)}.`;
}

export function gradeCounts(results: readonly Result[]): Record<Grade, number> {
  const counts = { right: 0, abstained: 0, wrong: 0, unsafe: 0, indistinguishable: 0 };
  for (const { grade } of gradedCheckpoints(results)) counts[grade]++;
  return counts;
}

/** How the profile read the screens; null if there were no checkpoints. Every `unknown` counts as an abstention. */
export function gradeSentence(results: readonly Result[]): string | null {
  const { total, graded, indistinguishable } = rawGrades(results);
  if (total === 0) return null;
  const parts = Object.entries(graded).flatMap(([grade, count]) => (count > 0 ? [`${count} ${grade}`] : []));
  const sentence = `${counted(total, "checkpoint")} graded: ${listed(parts)}`;
  if (graded.abstained === 0) return `${sentence}.`;
  const rates = [...groupBy(results, ({ agent }) => agent)].map(([agent, its]) => {
    const { total, graded } = rawGrades(its);
    return `${((100 * graded.abstained) / Math.max(1, total)).toFixed(1)}% on ${agent}`;
  });
  const why = ` Of the abstentions, ${indistinguishable} came where the release may draw working and idle alike.`;
  return `${sentence} (${rates.join(", ")}).${indistinguishable > 0 ? why : ""}`;
}

function rawGrades(results: readonly Result[]) {
  const { indistinguishable, ...graded } = gradeCounts(results);
  graded.abstained += indistinguishable;
  return { total: Object.values(graded).reduce((sum, count) => sum + count), graded, indistinguishable };
}

export const releaseOf = (result: Result): string => `${result.agent} ${result.version}`;

export const terminalOf = (result: Result): string => `${result.terminal} ${result.terminalVersion}`.trim();

export const scenarioOf = (result: Result): string =>
  result.variant ? `${result.scenario} (${result.variant})` : result.scenario;

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

/** The result's reason, unless it only repeats a failed check that is given in full. */
export function ownReason({ reason, checks }: Result): string {
  return checks.some(({ id, verdict }) => verdict === "fail" && reason?.startsWith(`${id}: `)) ? "" : (reason ?? "");
}

/** A screen with each long run of empty rows folded into one line. */
export function folded(screen: string): string {
  return screen.trimEnd().replace(/\n{4,}/g, (run) => `\n(${run.length - 1} empty rows)\n`);
}

export function positionOf(check: Check): string | null {
  const parts = [
    check.at === undefined ? null : `event ${check.at} of the timeline`,
    check.step === undefined ? null : `step ${check.step} of the scenario`,
  ];
  return parts.filter(Boolean).join(", ") || null;
}

/** The command that shows where a check failed; null if no fixture was kept. */
export function showCommand(result: Pick<Result, "fixture" | "evidence">, check?: Pick<Check, "at">): string | null {
  if (!result.fixture) return null;
  // A synthetic run's positions are on an edited timeline, which the fixture does not hold.
  const at = check?.at === undefined || result.evidence === "synthetic" ? "" : ` --at ${check.at}`;
  return `agent-compat show ${shellWord(result.fixture)}${at}`;
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function megabytes(bytes: number): string {
  return bytes < 2 ** 30 ? `${Math.round(bytes / 2 ** 20)} MB` : `${(bytes / 2 ** 30).toFixed(1)} GB`;
}

/** Each group of items with one key, and its first. */
export function groups<T>(items: readonly T[], keyOf: (item: T) => string): [first: T, all: T[]][] {
  return [...groupBy(items, keyOf).values()].map((all) => [all[0] as T, all]);
}

/** Whether the numbers leave no room for a release between the two. A patch of the older one cannot be ruled out. */
export function follows(older = "", newer = ""): boolean {
  const [[major, minor = NaN, patch = NaN] = [], next] = [older, newer].map((version) =>
    version.split(".").map(Number),
  );
  return [`${major},${minor},${patch + 1}`, `${major},${minor + 1},0`].includes(String(next));
}

/** When something changed: "in 1.0.1" or, where other releases may lie between, "after 1.0.0, by 1.0.5". */
export const bounds = (after: string, first: string): string =>
  follows(after, first) ? `in ${first}` : `after ${after}, by ${first}`;
