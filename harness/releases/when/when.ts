// Finds the releases in which a text or a name is seen.
import { distance } from "fastest-levenshtein";
import { ofGrade, plain } from "../../../reports/diff/change.js";
import { diffSentence } from "../../../reports/diff/wording.js";
import { historySentence } from "../../../reports/when/text.js";
import type { WhenMatch } from "../../../reports/when/when.schema.js";
import { bounds, counted, groupBy, groups } from "../../../reports/wording.js";
import { diffOf } from "../diff/compare.js";
import {
  type Area,
  evidenceOf,
  type Fact,
  type FactIndex,
  isLost,
  periodsOfAny,
  positionOf,
  rangesOf,
  showCommand,
  spansOn,
  textsOf,
} from "../facts/fact.js";
import { isFinding, namesOfFinding, subjectOf } from "../facts/findings.js";
import { replacementOf } from "../history/replacement.js";
import { findingForms, formsOf, hasValue } from "./forms.js";

const TEXTS: Fact["what"][] = ["row", "paragraph", "title", "heading", "option"];
const MEASURES: Fact["what"][] = ["layout", "keyboard", "verdict"];
const MASK = /‹[\w ]+›/;
/** How alike a name must be to be offered, from 0 to 1. */
const NEAR = 0.65;
const NEAR_LISTED = 5;
/** Each costs a comparison of two releases. */
const STEPS_TRIED = 3;

const isText = ({ what }: Fact) => TEXTS.includes(what);
const spaced = (text: string) => text.replace(/\s+/g, " ").trim();

/** Whether a whole row, as a user copied it, is this masked row: its fixed parts come in order, and are most of it. */
function fills(masked: string, text: string, share: number): boolean {
  const parts = masked.split(MASK);
  if (parts.length === 1 || parts.join("").length < text.length * share) return false;
  let from = 0;
  for (const part of parts) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return text.startsWith(parts[0] ?? "") && text.endsWith(parts.at(-1) ?? "");
}

function showsText({ what, value = "", example }: Fact, text: string, fold: (text: string) => string): boolean {
  const spellings = textsOf(value).map((each) => fold(spaced(each)));
  // After its spinner's glyph, a title holds whatever the session is called.
  const share = what === "title" && spellings.length > 1 && !value.includes("‹folder›") ? 0 : 0.5;
  const holds = (masked: string) =>
    masked.split(MASK).some((part) => part.includes(text)) || fills(masked, text, share);
  if (spellings.some(holds) || (text.includes("‹") && fold(spaced(value)).includes(text))) return true;
  // An example may hold the scenario's own words, which are no fact.
  return !!example && !value.includes("‹text›") && fold(spaced(example)).includes(text);
}

/** What a fact is called in code, by itself. A kind's parts are each a name. */
function ownNames(fact: Fact): string[] {
  const { what, kind = "", path, value } = fact;
  if (isFinding(fact)) return namesOfFinding(fact);
  if (value !== undefined) return [value, value.replace(/^(?:[</[]|--)|[>\]]$/g, "")];
  if (path !== undefined) return path.endsWith("[]") ? [] : [path.slice(path.lastIndexOf(".") + 1)];
  return what === "kind" ? [kind, kind.slice(kind.search(/[^:/(]*\)?$/)).replace(")", "")] : [kind, ...kind.split(".")];
}

/** A key path may be given by its end, with or without `[]`, and after its kind. `/` and `:` part a kind alike. */
function hasName(fact: Fact, text: string, fold: (text: string) => string): boolean {
  if (ownNames(fact).some((name) => fold(name) === text)) return true;
  if (!/[ .:/=]/.test(text) || fact.path?.endsWith("[]")) return false;
  const dotted = (name: string) =>
    `.${name.replace(/\[\d*\]|[()]/g, ".").replace(/[ .:/=]+/g, ".")}`.replace(/\.$/, "");
  return dotted(fold(fact.name)).endsWith(dotted(text));
}

function matching(index: FactIndex, text: string, areas: readonly Area[] | undefined, anyCase: boolean): Fact[] {
  const fold = (each: string) => (anyCase ? each.toLowerCase() : each);
  const wanted = fold(text);
  // Most facts lack the text's last word, which is quick to see.
  const word = /\p{L}[\p{L}\p{N}_-]*(?=\P{L}*$)/u.exec(wanted)?.[0] ?? "";
  return index.facts.filter((fact) => {
    if (MEASURES.includes(fact.what) || (areas && !areas.includes(fact.area))) return false;
    return isText(fact) ? showsText(fact, wanted, fold) : fold(fact.name).includes(word) && hasName(fact, wanted, fold);
  });
}

const versionsOf = ({ releases }: FactIndex) => releases.map(({ version }) => version);

/** The rows that hold a text are one match. So are the results about one name, such as a setting's for each value and file. */
function matchKey(fact: Fact): string {
  if (isText(fact)) return fact.area;
  const history = fact.periods.flatMap(({ status, after, first }) => (after === null ? [] : status + first));
  return `${fact.area} ${fact.what} ${isFinding(fact) && hasValue(fact) ? `${fact.kind} ${history}` : fact.name}`;
}

/** Findings are named for what they have in common. */
function nameAmong(facts: readonly Fact[], fact: Fact): string {
  if (facts.length === 1 || !isFinding(fact)) return fact.name;
  return facts.every(({ value }) => value === fact.value) ? subjectOf(fact) : (fact.kind ?? "");
}

function matchOf(index: FactIndex, facts: Fact[], corpus?: string): WhenMatch {
  const periods = periodsOfAny(index, facts).map(({ runs, ...period }) => period);
  const ranges = rangesOf(index.releases, periods);
  const { last = "", goneIn = null } = ranges.at(-1) ?? {};
  // The row that most runs show on the last release is the one to name.
  const weight = (fact: Fact) =>
    spansOn(index, fact, last).reduce(
      (sum, { runs, intermittent }) => sum + (intermittent ? 0.01 : (index.runSets[runs]?.length ?? 0)),
      0,
    ) / (fact.what === "paragraph" ? 2 : 1);
  const [{ fact }] = facts.map((fact) => ({ fact, weight: weight(fact) })).sort((a, b) => b.weight - a.weight) as [
    { fact: Fact; weight: number },
  ];
  const evidence = evidenceOf(index, fact, last);
  return {
    agent: index.agent,
    area: fact.area,
    what: fact.what,
    name: nameAmong(facts, fact),
    status: periods.at(-1)?.status ?? "seen",
    summary: historySentence(periods, versionsOf(index)),
    periods,
    ranges,
    forms: isFinding(fact) ? findingForms(index, facts) : formsOf(index, fact),
    now: (goneIn && replacementOf(index, fact, goneIn)?.name) || null,
    evidence,
    show: evidence && showCommand(evidence, corpus),
  };
}

/** A name can stay while its meaning or its effect changes, so the answer has the latest breaking change of that kind. */
function gravestFinding(index: FactIndex, findings: Fact[]): string[] {
  const names = new Set(findings.map(({ name }) => name));
  const steps = findings.flatMap((fact) =>
    formsOf(index, fact).flatMap(({ first }, at, forms) => (at > 0 ? { since: forms[at - 1]?.last ?? "", first } : [])),
  );
  const latestFirst = steps.sort((a, b) => positionOf(index, b.first) - positionOf(index, a.first));
  for (const [{ since, first }] of groups(latestFirst, (step) => step.first).slice(0, STEPS_TRIED)) {
    const [change] = ofGrade(diffOf(index, since, first).changes, "breaking").filter(({ facts }) =>
      facts.some(({ name }) => names.has(name)),
    );
    if (change) return [`A breaking change came ${bounds(change.since, change.first)}. ${plain(change.summary)}`];
  }
  return [];
}

/** One agent's answer over all its matches: a name that many records hold is still there while any of them is. */
function overall(index: FactIndex, text: string, found: { facts: Fact[]; match: WhenMatch }[]): string[] {
  const facts = found.flatMap((each) => each.facts);
  const periods = periodsOfAny(index, facts);
  const lost = found.filter(({ match }) => isLost(match.periods.at(-1))).length;
  const changed = found.filter(({ match, facts: own }) =>
    own.some(isFinding) ? own.some((fact) => formsOf(index, fact).length > 1) : match.forms.length > 1,
  ).length;
  const ofAll = (count: number) => `${count} of its ${counted(found.length, "match", "matches")}`;
  const breaking = gravestFinding(index, facts.filter(isFinding));
  const remarks = [
    ...(lost > 0 && lost < found.length ? [`It is gone or partly gone in ${ofAll(lost)}.`] : []),
    ...(isLost(periods.at(-1)) && found.some(({ match }) => match.area !== "cli" && match.area !== "schema")
      ? ["That is with default settings, and another setting may bring it back."]
      : []),
    ...(changed > breaking.length
      ? [`Its type or value has changed${found.length > 1 ? ` in ${ofAll(changed)}` : ""}.`]
      : []),
  ];
  return [`${index.title}: \`${text}\` is ${historySentence(periods, versionsOf(index))}.`, ...remarks, ...breaking];
}

/** What a release changed, where the text is its number. */
function aboutRelease(index: FactIndex, version: string): string[] {
  const position = positionOf(index, version);
  const previous = index.releases[position - 1]?.version;
  if (position < 0) return [];
  if (!previous) return [`${index.title} ${version} is the oldest recorded release.`];
  const diff = diffOf(index, previous, version);
  return [
    `${index.title} ${version}, against ${previous}. ${diffSentence(diff)}`,
    ...ofGrade(diff.changes, "breaking").map(({ summary }) => `Breaking: ${plain(summary)}`),
    `For all of them, run: agent-compat diff --${index.agent} ${version}`,
  ];
}

/** What the text may mean, as it is first: without its quotes, without the agent's command, and with a flag's long name. */
function readingsOf(index: FactIndex, text: string): string[] {
  const unquoted = /^(["'`])(.+)\1$/.exec(text)?.[2] ?? /^[“‘](.+)[”’]$/.exec(text)?.[1] ?? text;
  const line = unquoted.startsWith(`${index.agent} `) ? unquoted.slice(index.agent.length + 1) : unquoted;
  const [, command = "", short, value] = /^(.*?)(-[a-zA-Z])[ =](\S+)$/.exec(line) ?? [];
  const hasShort = index.facts.some(({ what, name }) => what === "flag" && name === command + short);
  const long =
    hasShort &&
    index.facts.find(
      (fact) => fact.what === "flag-value" && fact.value === value && fact.name.startsWith(`${command}--`),
    );
  return [text, unquoted, line, long ? long.name : line];
}

/** Names and rows that are spelt nearly so, or that hold the text. */
function nearTo(indexes: readonly FactIndex[], text: string, areas: readonly Area[] | undefined): string[] {
  const wanted = text.toLowerCase();
  const words = wanted.match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const scores = new Map<string, number>();
  const facts = indexes
    .flatMap((index) => index.facts)
    .filter(({ what, area }) => !MEASURES.includes(what) && what !== "paragraph" && (areas?.includes(area) ?? true));
  for (const name of new Set(
    facts.map((fact) => (fact.area === "cli" ? fact.name : (ownNames(fact).at(fact.what === "kind" ? -1 : 0) ?? ""))),
  )) {
    const folded = name.toLowerCase();
    const [shortest, longest] = [Math.min(wanted.length, folded.length), Math.max(wanted.length, folded.length)];
    const spelling = shortest / longest < NEAR ? 0 : 1 - distance(wanted, folded) / longest;
    const shared = words.filter((word) => folded.includes(word)).length / Math.max(1, words.length);
    scores.set(name, Math.max(spelling, shared * 0.9 + (0.09 * shortest) / longest));
  }
  const near = [...scores].filter(([, score]) => score >= NEAR).sort((a, b) => b[1] - a[1]);
  return near.slice(0, NEAR_LISTED).map(([name]) => name);
}

/** Each match, with the facts that it stands for. Case counts, as it does in code, unless nothing at all is spelt so. */
export function findMatches(indexes: readonly FactIndex[], given: string, areas?: readonly Area[], corpus?: string) {
  const text = spaced(given);
  const version = /^v?(\d+\.\d+\.\d+)$/.exec(text)?.[1];
  if (version) {
    const answer = indexes.flatMap((index) => aboutRelease(index, version));
    const recorded = indexes.map(
      ({ title, releases }) => `${title} ${releases[0]?.version} to ${releases.at(-1)?.version}`,
    );
    if (answer.length === 0)
      answer.push(`Release ${version} is not recorded. The recordings are of ${recorded.join(" and ")}.`);
    return { text, answer, found: [], otherCase: false, near: [] };
  }
  const readings = indexes.map((index) => readingsOf(index, text));
  for (const anyCase of [false, true]) {
    for (const reading of readings[0]?.keys() ?? []) {
      const byAgent = indexes.flatMap((index, at) => {
        const wanted = readings[at]?.[reading] ?? text;
        const facts = readings[at]?.indexOf(wanted) === reading ? matching(index, wanted, areas, anyCase) : [];
        const found = [...groupBy(facts, matchKey).values()].map((facts) => ({
          index,
          facts,
          match: matchOf(index, facts, corpus),
        }));
        return found.length > 0 ? { found, answer: overall(index, wanted, found) } : [];
      });
      const [found, answer] = [byAgent.flatMap((each) => each.found), byAgent.flatMap((each) => each.answer)];
      if (found.length > 0) return { text, answer, found, otherCase: anyCase, near: [] };
    }
  }
  return { text, answer: [], found: [], otherCase: false, near: nearTo(indexes, readings[0]?.[2] ?? text, areas) };
}

export function when(indexes: readonly FactIndex[], given: string, areas?: readonly Area[], corpus?: string) {
  const { text, answer, found, otherCase, near } = findMatches(indexes, given, areas, corpus);
  return { text, answer, matches: found.map(({ match }) => match), otherCase, near };
}
