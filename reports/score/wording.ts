// What every form of a score says. The caller escapes it.
import { counted, groupBy, listed, showCommand } from "../wording.js";
import type { Case, Regression, Score, Totals } from "./score.schema.js";

const RELEASES_NAMED = 3;

export const isMiss = ({ grade, blind }: Pick<Case, "grade" | "blind">) =>
  grade === "wrong" || grade === "unsafe" || grade === "error" || blind === true;

export const fails = (each: Case) => isMiss(each) && !each.accepted && !each.beyondBaseline;

/** Rounded down, so that 100% means every case. */
export const percent = (share: number) => `${Math.floor(share * 1000 + 1e-9) / 10}%`;

export const toolOf = ({ adapter }: Score) => [adapter.name, adapter.version].filter(Boolean).join(" ");

export function totalsSentence(totals: Totals): string {
  const { right, abstained, wrong, unsafe, errors, indistinguishable, coverage } = totals;
  const grades = `${right} right, ${abstained + indistinguishable} abstained, ${wrong} wrong (${unsafe} unsafe)`;
  const explained =
    indistinguishable > 0
      ? ` Of the abstentions, ${indistinguishable} are where a release draws working and idle alike.`
      : "";
  return `${grades}, ${counted(errors, "error")}. Coverage ${percent(coverage)}.${explained}`;
}

export function verdictLine({ checks }: Score): string {
  const failed = checks.filter((check) => check.verdict === "fail");
  return failed.length === 0 ? "Passed." : `Failed: ${failed.map(({ id, seen }) => `${seen} (${id})`).join("; ")}.`;
}

const REFUSALS_NAMED = 3;

/** What a reader must know beside the verdict: why the tool refused, and which misses did not count. */
export function remarksOf({ cases }: Score): string[] {
  const refusals = [...groupBy(cases, ({ refusal = "" }) => refusal)]
    .filter(([reason]) => reason !== "")
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, REFUSALS_NAMED)
    .map(
      ([reason, alike]) =>
        `Your tool refused ${alike.length === 1 ? "once" : `${alike.length} times`}, saying: ${reason}`,
    );
  const beyond = cases.filter(({ beyondBaseline }) => beyondBaseline).length;
  const uncounted = `Not counted: ${counted(beyond, "miss", "misses")} that the baseline is too old to list. Run --update-baseline to list them and to guard the newer cases.`;
  return [...refusals, ...(beyond > 0 ? [uncounted] : [])];
}

/** The first sentence of every report. Null if there was no second release to compare with. */
export function headlineOf(score: Score): string | null {
  const releases = [
    ...groupBy(
      score.regressions.filter(({ accepted }) => !accepted),
      ({ agent, to }) => `${agent} ${to}`,
    ).keys(),
  ];
  if (releases.length > 0) {
    const more = releases.length > RELEASES_NAMED + 1 ? [`${releases.length - RELEASES_NAMED} more releases`] : [];
    return `${toolOf(score)} regresses on ${listed([...releases.slice(0, more.length ? RELEASES_NAMED : undefined), ...more])}.`;
  }
  if (score.regressions.length > 0) return `${toolOf(score)} has no regression beyond its baseline.`;
  const agents = groupBy(Object.keys(score.byVersion), (release) => release.split(" ")[0] ?? "");
  const compared = [...agents.values()].some((releases) => releases.length > 1);
  return compared ? `${toolOf(score)} has no regression from one release to the next.` : null;
}

export function regressionTitle({ agent, from, to, cause, cases, grade, accepted, rightAgainIn }: Regression): string {
  const notes = [
    counted(cases.length, "case"),
    grade === "indistinguishable" ? "abstained" : grade,
    rightAgainIn && `right again in ${rightAgainIn}`,
    accepted && "accepted",
  ];
  return `${agent} ${from} → ${to}: ${cause} (${notes.filter(Boolean).join(", ")})`;
}

/** `limit` is the most changes and scenarios to name. */
export function regressionFacts(regression: Regression, limit = Number.POSITIVE_INFINITY): [string, string][] {
  const { method, changes, scenarios, before, after } = regression;
  const rest = scenarios.length > limit ? [`${scenarios.length - limit} more`] : [];
  const facts = [
    ...changes
      .slice(0, limit)
      .flatMap(({ summary, gone, added }) => [
        ["changed", summary],
        ...gone.map((row) => ["  gone", row]),
        ...added.map((row) => ["  new", row]),
      ]),
    ["in", `${method} cases of ${listed([...scenarios.slice(0, limit), ...rest])}`],
    ["before", showOf(before)],
    ["after", showOf(after)],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

/** Each table's header comes first. */
export function tablesOf(score: Score): string[][][] {
  const groups = { Method: score.byMethod, Version: score.byVersion, Look: score.byLook, Scenario: score.byScenario };
  return Object.entries(groups).map(([title, totals]) => [
    [title, "Right", "Abstained", "Wrong", "Unsafe", "Errors", "Coverage"],
    ...Object.entries(totals).map(
      ([name, { right, abstained, indistinguishable, wrong, unsafe, errors, coverage }]) => [
        name,
        ...[right, abstained + indistinguishable, wrong, unsafe, errors].map(String),
        percent(coverage),
      ],
    ),
  ]);
}

const SEVERITY: Case["grade"][] = ["unsafe", "wrong", "error", "abstained"];

/** The misses, with those that fail the run first, then the most severe, then the regressions. */
export function missesOf({ cases, regressions }: Score): Case[] {
  const order = new Map(regressions.flatMap((each, index) => each.cases.map((id) => [id, index])));
  const rank = (each: Case) => SEVERITY.indexOf(each.grade) + (fails(each) ? 0 : SEVERITY.length);
  const place = ({ id }: Case) => order.get(id) ?? regressions.length;
  return cases.filter(isMiss).sort((a, b) => rank(a) - rank(b) || place(a) - place(b));
}

export const titleOf = ({ grade, id, accepted, beyondBaseline }: Case) =>
  `${grade.toUpperCase()} ${id}${accepted ? " (accepted)" : beyondBaseline ? " (not counted)" : ""}`;

const showOf = ({ fixture, at }: Pick<Case, "fixture" | "at">) =>
  showCommand({ fixture: fixture ?? null, evidence: "replayed" }, { at });

export function factsOf({ expected, seen, fixture, at }: Case): [label: string, value: string][] {
  return Object.entries({ expected, seen, show: showOf({ fixture, at }) }).flatMap(([label, value]) =>
    value ? [[label, value]] : [],
  );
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
