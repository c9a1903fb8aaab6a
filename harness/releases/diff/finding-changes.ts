// Changes to what the sweeps find: requests, settings, methods, hooks, MCP, cost and files.
import { type FindingKind, SETTING_RESULTS } from "../../../recorders/around/finding.js";
import { type Change, type Phrase, phraseOf } from "../../../reports/diff/change.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import { naming, overflow, some } from "../../../reports/diff/wording.js";
import { groupBy, groups, listed } from "../../../reports/wording.js";
import { defaultModelOf, type Fact, type FactIndex, perIndex, positionOf, spansOn } from "../facts/fact.js";
import {
  conditionsInWords,
  FINDING_KINDS,
  findingSentence,
  isFinding,
  subjectOf,
  withCode,
} from "../facts/findings.js";
import type { FactChange } from "../history/net.js";
import type { Comparison } from "./comparison.js";

type FindingChange = FactChange & {
  fact: Fact & { what: FindingKind };
  /** What the history holds, where the sentence puts it another way. */
  stored?: FactChange;
};

/** The rule for each way in which a kind of finding can change. A way that has none is said by other facts. */
interface Grading {
  gone?: RuleId;
  new?: RuleId;
  changed?: RuleId | ((before: string, after: string) => RuleId | undefined);
  /** Those that come or go are listed by name, since there may be many. */
  listed?: true;
}

const { effective, isDefault, ineffective, fatal, warning } = SETTING_RESULTS;

function settingRule(before: string, after: string): RuleId | undefined {
  const [was, now] = [before, after].map((result) => result.replace(warning, ""));
  if (was === now) return "setting-other";
  if (now === fatal) return "setting-refused";
  // Whether a default value is heeded cannot be seen, so it tells only when a value becomes the default.
  if (was === isDefault || now === isDefault) return was === effective ? "setting-other" : undefined;
  return was === effective && now === ineffective ? "setting-ignored" : "setting-other";
}

function methodRule(before: string, after: string): RuleId {
  if (before === "accepted") return "method-refused";
  return after === "accepted" ? "method-accepted" : "refusal-wording";
}

/** The subagent's turn comes after a resume, so whether a total starts with the process is said of that already. */
const usageRule = (before: string, after: string): RuleId | undefined =>
  before.replace("the process,", "the session,") === after.replace("the process,", "the session,")
    ? undefined
    : "usage-meaning";

const REQUEST: Grading = { gone: "request-shape", new: "request-shape", changed: "request-shape", listed: true };

const GRADINGS: Record<FindingKind, Grading> = {
  "request-path": { ...REQUEST, listed: undefined },
  "request-header": REQUEST,
  "request-beta": REQUEST,
  "request-field": REQUEST,
  "request-tool": { gone: "tools-offered", new: "tools-offered", listed: true },
  "tool-argument": { gone: "tool-argument", new: "tool-argument", changed: "tool-argument", listed: true },
  credential: { changed: "credential" },
  "resume-option": { changed: settingRule },
  "setting-key": { gone: "setting-unlisted", new: "setting-new", listed: true },
  setting: { changed: settingRule },
  method: { changed: methodRule },
  "hook-firing": { gone: "hook-effect-lost", new: "hook-effect", changed: "hook-effect" },
  "hook-matcher": { gone: "hook-effect-lost", new: "hook-effect" },
  "hook-return": { gone: "hook-effect-lost", new: "hook-effect", changed: "hook-effect-lost" },
  "mcp-message": { gone: "mcp", new: "mcp", changed: "mcp", listed: true },
  "mcp-effect": { changed: "mcp" },
  "usage-field": { changed: usageRule },
  "signal-effect": { changed: "behaviour" },
  file: { gone: "file-gone", new: "file-new", listed: true },
  table: { gone: "file-gone", new: "file-new", listed: true },
  process: { changed: "behaviour" },
  sharing: { changed: "sharing" },
};

/** A cache mark goes on the conversation's last block, so it comes and goes in each kind of block. */
const isPlacement = ({ fact, type }: FindingChange) =>
  type !== "changed" && fact.what === "request-field" && /^messages.*\.cache_control\.type$/.test(fact.kind ?? "");

function ruleOf(change: FindingChange): RuleId | undefined {
  const { fact, type, before, after } = change;
  if (isPlacement(change)) return "cache-mark";
  const grading = GRADINGS[fact.what];
  if (type !== "changed") return type === "new" ? grading.new : grading.gone;
  const { changed } = grading;
  return typeof changed === "function" ? changed(String(before?.value), String(after?.value)) : changed;
}

/** A tool's arguments, a file's tables, a key's values and a message's fields come and go with it. */
function withoutParts(changes: FindingChange[], all: FactChange[]): FindingChange[] {
  const keyOf = ({ fact, type }: FactChange) => `${type} ${fact.area} ${fact.kind} ${fact.path}`;
  const wholes = new Set(changes.filter(({ fact, type }) => type !== "changed" && fact.value === undefined).map(keyOf));
  // The first request's tools are facts of every scenario already.
  const offered = new Set(all.flatMap(({ fact }) => (fact.area === "tool" ? fact.name : [])));
  return changes.filter((change) => {
    const { what, kind = "", value } = change.fact;
    return value === undefined ? what !== "request-tool" || !offered.has(kind) : !wholes.has(keyOf(change));
  });
}

/**
 * Only a message's innermost values are facts. So a field that comes or goes while the other side has fields inside it
 * has only changed its type, as when a string turns into a list.
 */
function asRetyped(index: FactIndex, change: FindingChange): FindingChange | [] {
  const { fact, type, before, after, since, first } = change;
  const isField = fact.what === "request-field" || (fact.what === "mcp-message" && fact.value !== undefined);
  if (!isField || type === "changed") return change;
  const holderOn = (version: string) => {
    const isInside = (other: Fact, opening: string) =>
      other.what === fact.what &&
      other.path === fact.path &&
      subjectOf(other).startsWith(subjectOf(fact) + opening) &&
      spansOn(index, other, version).length > 0;
    const holds = (opening: string) => index.facts.some((other) => isInside(other, opening));
    return holds("[") ? "a list" : holds(".") ? "an object" : undefined;
  };
  const [was, now] = [holderOn(since), holderOn(first)];
  if (!(type === "new" ? was : now)) return change;
  const form = (...types: unknown[]) => ({ value: [...new Set(types.filter(Boolean))].join(" or ") });
  const forms = { before: form(before?.value, was), after: form(after?.value, now) };
  // An empty object that gains fields is still an object, and those fields are said to be new.
  const isSame = forms.before.value === forms.after.value || (before ?? after)?.value === undefined;
  return isSame ? [] : { ...change, type: "changed", ...forms, stored: change };
}

/** The ways of giving the same credential, with a further setting, that still get what this one got. */
function stillSent(index: FactIndex, { fact, before, first }: FindingChange): string {
  const ways = index.facts.filter(
    (other) =>
      other.what === "credential" &&
      other.kind?.startsWith(`${fact.kind} `) &&
      spansOn(index, other, first).some(({ value }) => value === before?.value),
  );
  return ways.length > 0 ? ` It still gets that given ${listed(ways.map(({ kind = "" }) => withCode(kind)))}.` : "";
}

/** What a setting does can depend on the model, and the sweep tries only the default one. */
function modelCaveat(index: FactIndex, { since, first }: FindingChange): string {
  const [was, now] = [since, first].map((version) => defaultModelOf(index.releases[positionOf(index, version)]));
  return was && now && was !== now ? ` That is with the default model, which is now \`${now}\`.` : "";
}

/** The changes of one subject under all its conditions. */
interface Subject {
  first: FindingChange;
  all: FindingChange[];
  name: string;
  conditions: (string | undefined)[];
}

const OTHERS_NAMED = 3;

function sentenceOf(index: FactIndex, [{ first, conditions }, ...others]: [Subject, ...Subject[]]): Phrase {
  const { fact, type, before, after } = first;
  const now = findingSentence(fact, (after ?? before)?.value, conditions);
  const rest =
    fact.what === "credential" ? stillSent(index, first) : fact.what === "setting" ? modelCaveat(index, first) : "";
  const said =
    type === "changed"
      ? `${now} ${beforeInWords(first)}.${rest}`
      : `${type === "new" ? "New" : "No longer so"}: ${now}`;
  const names = others.map(
    ({ first: { fact: other }, name }) => `\`${(other.kind === fact.kind && other.value) || name}\``,
  );
  return phraseOf(names.length > 0 ? `${said} The same goes for ${some(names, OTHERS_NAMED)}.` : said);
}

const PAST = new Map(
  Object.entries({
    is: "was",
    has: "had",
    takes: "took",
    stops: "stopped",
    adds: "added",
    counts: "counted",
    gets: "got",
  }),
);

/** The earlier sentence, from the first word in which it differs: in the past tense, if that word is or follows a verb. */
function beforeInWords({ fact, before, after }: FindingChange): string {
  const [was = [], now = []] = [before, after].map((form) =>
    findingSentence(fact, form?.value).slice(0, -1).split(" "),
  );
  const differing = was.findIndex((word, index) => word !== now[index]);
  const resultWords = String(before?.value ?? "").split(" ").length;
  const start = Math.min(differing < 0 ? was.length : differing, Math.max(0, was.length - resultWords));
  const verb = [start, start - 1].find((at) => PAST.has(was[at] ?? ""));
  return verb === undefined
    ? `Before: ${was.slice(start).join(" ")}`
    : ["Before, it", PAST.get(was[verb] ?? ""), ...was.slice(verb + 1)].join(" ");
}

/** These may live on: a setting under its old name, and a tool that the model has to look up first. */
const LOSSES: Partial<Record<FindingKind, string>> = {
  "setting-key": "no longer listed",
  "request-tool": "left out of the request",
};

function listOf(subjects: [Subject, ...Subject[]], isPartial: boolean): { summary: Phrase; items: Phrase[] } {
  const [{ first, conditions }] = subjects;
  const names = subjects.map(({ name }) => name);
  const { what } = first.fact;
  const verb = first.type === "new" ? "new" : (LOSSES[what] ?? "gone");
  const state = isPartial ? `${verb} ${conditionsInWords(conditions)}` : verb;
  const values = subjects.flatMap(({ name, first: { after } }) =>
    after?.value === undefined ? [] : [phraseOf(`\`${name}\`: ${after.value}`)],
  );
  return {
    summary: naming(FINDING_KINDS[first.fact.what].noun, names, state),
    items: values.length === names.length ? values : overflow(names),
  };
}

const conditionsByKind = perIndex(({ facts }) => {
  const kinds = [...groupBy(facts.filter(isFinding), ({ what }) => what)];
  return new Map(kinds.map(([what, all]) => [what, new Set(all.map(({ path }) => path)).size]));
});
const conditionsTried = (index: FactIndex, what: FindingKind) => conditionsByKind(index).get(what) ?? 0;

export function findingChanges({ index, lost, added, changed, report }: Comparison): Change[] {
  const everything = [...lost, ...added, ...changed];
  const findings = everything.filter((change): change is FindingChange => isFinding(change.fact));
  const graded = withoutParts(findings, everything)
    .flatMap((change) => asRetyped(index, change))
    .filter(ruleOf);
  // Strict gateways refuse an empty string where they take any other, so it gets a sentence of its own.
  const isListed = ({ fact, type, after }: FindingChange) =>
    GRADINGS[fact.what].listed && type !== "changed" && after?.value !== "an empty string";
  const howOf = (change: FindingChange) =>
    JSON.stringify([
      change.fact.what,
      change.type,
      ruleOf(change),
      isListed(change) || [change.before?.value, change.after?.value],
    ]);
  const subjects = groups(graded, (change) => howOf(change) + subjectOf(change.fact))
    .map(
      ([first, all]): Subject => ({
        first,
        all,
        name: subjectOf(first.fact),
        conditions: all.map(({ fact }) => fact.path),
      }),
    )
    .sort((a, b) => a.name.length - b.name.length);
  // The subjects of these areas are phrases, which cannot share a sentence.
  const keyOf = ({ first, conditions }: Subject) =>
    JSON.stringify([
      howOf(first),
      conditions.toSorted(),
      ["hook-effect", "behaviour"].includes(first.fact.area) && subjectOf(first.fact),
    ]);
  return groups(subjects, keyOf).flatMap(([lead, alike]) => {
    const all = alike as [Subject, ...Subject[]];
    const { summary, items } = isListed(lead.first)
      ? listOf(all, lead.conditions.length < conditionsTried(index, lead.first.fact.what))
      : {
          summary: sentenceOf(index, all),
          items: alike.length > OTHERS_NAMED + 2 ? overflow(alike.map(({ name }) => name)) : [],
        };
    return report(
      ruleOf(lead.first) as RuleId,
      alike.flatMap((each) => each.all.map((change) => change.stored ?? change)),
      summary,
      { items },
    );
  });
}
