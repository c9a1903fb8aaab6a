// What a fact is, and the questions that an index answers about one.

import { shellWord } from "../../../recorders/fixture/strings.js";
import { follows, groupBy } from "../../../reports/wording.js";
import type { FactsFile, Form, Identity, Period, Range, Sample, Span } from "./facts.schema.js";
import { isFinding, subjectOf } from "./findings.js";

export type { Area } from "../../../reports/diff/change.js";

/** The zone of a row that stays on screen until a key is sent, where no checkpoint says who has the keyboard. */
export const BETWEEN_CHECKPOINTS = "between checkpoints";

/** The occurrence that the agent drops a response under way when the user sends more. */
export const PREEMPTS = "steer.preempts";

export interface Fact extends Identity, Sample {
  /** Unique within its area and `what`. */
  name: string;
  /** Oldest first. Facts with the same history share these three lists. */
  periods: Period[];
  ranges: Range[];
  spans: Span[];
}

/** All that is known of one agent. */
export interface FactIndex extends Pick<FactsFile, "agent" | "title" | "releases" | "runSets" | "wordings"> {
  facts: Fact[];
}

export interface Evidence {
  /** Its path in the corpus. */
  fixture: string;
  /** The event's position. Null for a schema file, or where the index does not hold it. */
  at: number | null;
}

/** Such as `event_msg:user_message`, `user message.role = user`, `exec --json` or `trust: No, exit`. */
export function nameOf(fact: Identity): string {
  const { area, kind, path, value } = fact;
  if (isFinding(fact)) return subjectOf(fact) + (path === undefined ? "" : ` (${path})`);
  const holder = path === undefined ? kind : `${kind} ${path}`;
  if (holder === undefined || value === undefined) return holder ?? value ?? "";
  return `${holder}${area === "dialog" ? ": " : area === "cli" ? " " : " = "}${value}`;
}

export const idOf = (fact: Identity): string => `${fact.area} ${fact.what} ${nameOf(fact)}`;

/** Each text that a masked text stands for: `‹◐|◑› Claude Code` gives one for each glyph. */
export function textsOf(value: string): string[] {
  const [set, members = ""] = /‹([^‹›|]*\|[^‹›]*)›/.exec(value) ?? [];
  return set ? members.split("|").flatMap((member) => textsOf(value.replace(set, () => member))) : [value];
}

/**
 * Such as `send`, `send (default-look)` or `send [pty, darwin-arm64]`. Only recordings with the same name are compared.
 * Every release is recorded in tmux or headless, on linux-x64, so those are left out.
 */
export function runName(run: { scenario: string; variant?: string | null; terminal?: string; platform?: string }) {
  const conditions = [run.terminal, run.platform].filter((each) => each && !/^(tmux|headless|linux-x64)$/.test(each));
  return run.scenario + (run.variant ? ` (${run.variant})` : "") + (conditions[0] ? ` [${conditions.join(", ")}]` : "");
}

export function partsOfRun(run: string): { scenario: string; variant: string } {
  const [, scenario = run, variant = ""] = /^(\S+)(?: \((.*)\))?(?: \[.*\])?$/.exec(run) ?? [];
  return { scenario, variant };
}

/** The field or kind that holds a field, a value or a tag. */
export function parentOf({ area, what, kind, path }: Identity): Identity | undefined {
  if (what === "value" && path !== undefined) return { area, what: "field", kind, path };
  if (what !== "field" && what !== "tag" && what !== "value") return undefined;
  const outer = path?.replace(/\[\]$|\.?[^.\]]*$/, "");
  return outer && outer !== path ? { area, what: "field", kind, path: outer } : { area, what: "kind", kind };
}

export function indexFrom({ agent, title, releases, runSets, wordings, histories, facts }: FactsFile): FactIndex {
  const whole = facts.map(({ history, ...fact }) => Object.assign(fact, { name: nameOf(fact) }, histories[history]));
  return { agent, title, releases, runSets, wordings, facts: whole };
}

/** Works a value out once for each index. */
export function perIndex<T>(make: (index: FactIndex) => T): (index: FactIndex) => T {
  const known = new WeakMap<FactIndex, T>();
  return (index) => known.get(index) ?? (known.set(index, make(index)).get(index) as T);
}

const positions = perIndex(({ releases }) => new Map(releases.map(({ version }, at) => [version, at])));
const factsById = perIndex(
  ({ facts }) => new Map(facts.map((fact) => [`${fact.area} ${fact.what} ${fact.name}`, fact])),
);

export const factOf = (index: FactIndex, identity: Identity): Fact | undefined => factsById(index).get(idOf(identity));

/** -1 for a release that is not recorded. */
export const positionOf = (index: FactIndex, version: string | null | undefined): number =>
  positions(index).get(version ?? "") ?? -1;

/** The model that most of a release's runs used, since few scenarios name one. */
export function defaultModelOf(release: Pick<FactIndex["releases"][number], "runs"> | undefined): string | undefined {
  const byModel = groupBy(Object.values(release?.runs ?? {}), ({ model }) => model ?? "");
  return [...byModel].filter(([model]) => model !== "").sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** Whether it is gone, at least under some conditions. */
export const isLost = (period?: Pick<Period, "status">): boolean =>
  period?.status === "gone" || period?.status === "partly-gone";

/** Whether some run had it when it was last looked for. */
export const remains = (period?: Period): boolean => period?.status === "seen" || period?.still !== undefined;

/** What was last known of a fact on a recorded release. Undefined before it was first seen. */
export function periodOn(index: FactIndex, { periods }: Pick<Fact, "periods">, version: string): Period | undefined {
  const position = positionOf(index, version);
  return periods.findLast(({ first }) => positionOf(index, first) <= position);
}

/** `unobserved` is also the answer before a fact's first release, and where it is only no longer seen. */
export function statusOn(
  index: FactIndex,
  fact: Fact,
  version: string,
): "seen" | "partly-gone" | "gone" | "unobserved" {
  const { status } = periodOn(index, fact, version) ?? {};
  if (status === "gone" || status === "partly-gone") return status;
  return spansOn(index, fact, version).length > 0 ? "seen" : "unobserved";
}

/**
 * The periods of a text or name that any of these facts holds. It is lost only when all are. A fact that was last seen
 * before the others were does not keep it alive, since its scenario may never be recorded again.
 */
export function periodsOfAny(index: FactIndex, facts: readonly Fact[]): Period[] {
  const distinct = [...new Map(facts.map((fact) => [fact.periods, fact])).values()];
  if (distinct.length === 1) return distinct[0]?.periods ?? [];
  const at = (version?: string | null) => positionOf(index, version);
  const steady = new Set(distinct.filter(({ spans }) => spans.some(({ intermittent }) => !intermittent)));
  const starts = new Set(distinct.flatMap(({ periods }) => periods.map(({ first }) => first)));
  const joined: Period[] = [];
  for (const version of [...starts].sort((a, b) => at(a) - at(b))) {
    const known = distinct.flatMap((fact) => {
      const period = periodOn(index, fact, version);
      if (!period) return [];
      return {
        period,
        steady: steady.has(fact),
        goesNext: fact.periods[fact.periods.indexOf(period) + 1]?.status === "gone",
      };
    });
    const lastSeen = Math.max(...known.map(({ period }) => (period.status === "seen" ? -1 : at(period.after))));
    const isPartlyGone = known.some(({ period }) => period.status === "partly-gone");
    const current = known.flatMap(({ period, steady, goesNext }) => {
      // Its next recording lacks it too, and it has not been seen since the others were.
      if (goesNext && period.status === "seen" && at(period.last) <= lastSeen) return [];
      const counts = remains(period)
        ? isLost(period) || (steady ? at(period.last) >= lastSeen : at(period.last) >= at(version) && !isPartlyGone)
        : at(period.after) === lastSeen;
      return counts ? period : [];
    });
    const rank = (period: Period) => Number(!remains(period)) * 2 + Number(remains(period) === isLost(period));
    const [best] = current.toSorted(
      (a, b) => rank(a) - rank(b) || at(b.first) - at(a.first) || at(b.after) - at(a.after),
    );
    if (!best) continue;
    const isSeen = rank(best) === 0;
    const previous = joined.at(-1);
    // A row that is confirmed gone later, by a scenario that is seldom recorded, does not move the date.
    const goesOn = isSeen ? previous?.status === "seen" : previous?.status === best.status;
    if (!goesOn)
      joined.push(
        isSeen ? { status: "seen", first: version, after: best.after, runs: best.runs } : { ...best, first: version },
      );
    const open = joined.at(-1) as Period;
    open.last = index.releases[Math.max(at(open.last), ...current.map(({ last }) => at(last)))]?.version;
  }
  return joined;
}

/** The stretches of releases from a fact's coming to its loss. */
export function rangesOf(releases: FactIndex["releases"], periods: readonly Omit<Period, "runs">[]): Range[] {
  const ranges: Range[] = [];
  const isExact = ({ after, first }: Omit<Period, "runs">) =>
    after === null ? first === releases[0]?.version : follows(after, first);
  for (const [at, period] of periods.entries()) {
    const { first, last = first, after, where } = period;
    const open = ranges.at(-1)?.goneIn === null ? ranges.at(-1) : undefined;
    if (isLost(period)) {
      if (open)
        Object.assign(open, {
          last: after,
          goneIn: first,
          ...(where && { where }),
          exact: open.exact && isExact(period),
        });
    } else if (open) open.last = period.last ?? open.last;
    else if (period.last) ranges.push({ first, last, goneIn: null, exact: isExact(period) });
    const final = at === periods.length - 1 ? ranges.at(-1) : undefined;
    if (final?.goneIn === null) final.exact &&= final.last === releases.at(-1)?.version;
  }
  return ranges;
}

/** The spans that hold a recording of this release. They give the fact's form there, such as its type. */
export function spansOn(index: FactIndex, fact: Fact, version: string): Span[] {
  const position = positionOf(index, version);
  const recorded = index.releases[position]?.runs ?? {};
  return fact.spans.filter(
    ({ first, last, runs }) =>
      positionOf(index, first) <= position &&
      position <= positionOf(index, last) &&
      index.runSets[runs]?.some((run) => Object.hasOwn(recorded, run)),
  );
}

/** The runs of one release that steadily show a fact, and its form in each. */
export function sightingsOn(index: FactIndex, fact: Fact, version: string): { run: string; form: Form }[] {
  const recorded = index.releases[positionOf(index, version)]?.runs ?? {};
  return spansOn(index, fact, version).flatMap((form) =>
    (form.intermittent ? [] : (index.runSets[form.runs] ?? [])).flatMap((run) =>
      Object.hasOwn(recorded, run) ? { run, form } : [],
    ),
  );
}

/** A fixture that shows the fact on this release, by default the last that has it. */
export function evidenceOf(index: FactIndex, fact: Fact, version = fact.ranges.at(-1)?.last ?? ""): Evidence | null {
  const recorded = index.releases[positionOf(index, version)]?.runs ?? {};
  const worth = (span: Span) => (span.last === version && span.at !== undefined ? 2 : 0) + (span.intermittent ? 0 : 1);
  const [span] = spansOn(index, fact, version).sort((a, b) => worth(b) - worth(a));
  const run = span && index.runSets[span.runs]?.find((name) => Object.hasOwn(recorded, name));
  const fixture = run && recorded[run]?.fixture;
  return fixture ? { fixture, at: span.last === version ? (span.at ?? null) : null } : null;
}

/** The command that shows the evidence, or the file's name where it is a schema. */
export function showCommand({ fixture, at }: Evidence, corpus?: string): string {
  if (!fixture.endsWith(".tar.gz")) return fixture;
  const options = [at === null ? [] : ["--at", at], corpus === undefined ? [] : ["--corpus", shellWord(corpus)]];
  return ["agent-compat show", shellWord(fixture), ...options.flat()].join(" ");
}
