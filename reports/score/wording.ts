// What every form of a score says. The caller escapes it.
import { counted, showCommand } from "../wording.js";
import type { Case, Score, Totals } from "./score.schema.js";

export const isMiss = ({ grade }: Pick<Case, "grade">) => grade === "wrong" || grade === "unsafe" || grade === "error";

/** Rounded down, so that 100% means every case. */
export const percent = (share: number) => `${Math.floor(share * 1000 + 1e-9) / 10}%`;

export const toolOf = ({ adapter }: Score) => [adapter.name, adapter.version].filter(Boolean).join(" ");

export function totalsSentence({
  right,
  abstained,
  wrong,
  unsafe,
  errors,
  indistinguishable,
  coverage,
}: Totals): string {
  const apart = indistinguishable > 0 ? ` Counted apart: ${indistinguishable} indistinguishable.` : "";
  const grades = `${right} right, ${abstained} abstained, ${wrong} wrong (${unsafe} unsafe)`;
  return `${grades}, ${counted(errors, "error")}. Coverage ${percent(coverage)}.${apart}`;
}

export function verdictLine({ checks }: Score): string {
  const failed = checks.filter((check) => check.verdict === "fail");
  return failed.length === 0 ? "Passed." : `Failed: ${failed.map(({ id, seen }) => `${seen} (${id})`).join("; ")}.`;
}

/** Each table's header comes first. */
export function tablesOf(score: Score): string[][][] {
  const groups = { Method: score.byMethod, Version: score.byVersion, Scenario: score.byScenario };
  return Object.entries(groups).map(([title, totals]) => [
    [title, "Right", "Abstained", "Wrong", "Unsafe", "Errors", "Coverage"],
    ...Object.entries(totals).map(([name, { right, abstained, wrong, unsafe, errors, coverage }]) => [
      name,
      ...[right, abstained, wrong, unsafe, errors].map(String),
      percent(coverage),
    ]),
  ]);
}

const GRAVITY: Case["grade"][] = ["unsafe", "wrong", "error"];

/** The misses, those that fail the run first, and of those the gravest. */
export function missesOf({ cases }: Score): Case[] {
  const rank = (each: Case) => GRAVITY.indexOf(each.grade) + (each.accepted ? GRAVITY.length : 0);
  return cases.filter(isMiss).sort((a, b) => rank(a) - rank(b));
}

export const titleOf = ({ grade, id, accepted }: Case) =>
  `${grade.toUpperCase()} ${id}${accepted ? " (accepted)" : ""}`;

export function factsOf({ expected, seen, fixture, at }: Case): [label: string, value: string][] {
  const look = showCommand({ fixture: fixture ?? null, evidence: "replayed" }, { at });
  return Object.entries({ expected, seen, look }).flatMap(([label, value]) => (value ? [[label, value]] : []));
}

/** Each titled list that has anything in it. */
export function listsOf({ stale, unreadable, notCovered }: Score): [title: string, items: string[]][] {
  return Object.entries({
    "Stale baseline entries": stale,
    "Fixtures that could not be read": unreadable.map(({ fixture, reason }) => `${fixture}: ${reason}`),
    "Not covered": notCovered,
  }).filter(([, items]) => items.length > 0);
}

export function identityOf(score: Score): [label: string, value: string][] {
  const { adapter, scoredBy, fixturesHash } = score;
  return [
    ["Tool", toolOf(score)],
    ["Tree hash", adapter.treeHash ? `${adapter.treeHash} (${adapter.tree})` : "none: name its folder with --tree"],
    ["Scored", `${score.kind}, by ${scoredBy.name} ${scoredBy.version}`],
    fixturesHash ? ["Fixtures hash", fixturesHash] : ["Model", "scripted"],
  ];
}
