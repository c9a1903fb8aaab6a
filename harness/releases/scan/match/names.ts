// Matches a file's strings and keys against record kinds, fields and enumerated values. One name often belongs to
// many facts, and to the tool's own data too, so the names around it decide which is meant.
import { groupBy } from "../../../../reports/wording.js";
import { type Fact, idOf, parentOf, sightingsOn } from "../../facts/fact.js";
import { changeOfType } from "./changed-forms.js";
import { type Change, removalOf, type Tracked } from "./comparison.js";
import { areAlternatives, definitionOf, type Located, type Match, type ScannedFile, wordsIn } from "./scanned-file.js";

/** A fact under the name by which code would spell it. */
export interface Named {
  tracked: Tracked;
  name: string;
  /** The names on the way to it: the parts of its kind, and the keys that hold it. */
  holders: string[];
  /** Facts with the same holders. */
  family: string;
  /** The traffic of an app-server and its generated schema describe one protocol. */
  format: string;
}

/** At this distance in lines, a related name counts half. */
const HALF_WEIGHT_LINES = 12;
/** The support that a name needs, by its number of words. One holder of two words on the same line gives 2. */
const LIKELY = { 1: 1.6, 2: 0.7, 3: 0 };
const POSSIBLE = { 1: 0.8, 2: 0.3, 3: 0 };
/** A gone fact must have this much more support than any of the same name that still holds. */
const LEAD = 1.15;
/** How far a test for one kind is taken to reach. */
const BRANCH_LINES = 8;
/** How long a list of kinds is taken to be at most. */
const LIST_LINES = 200;
/** How far apart the constants for the kinds of one format are taken to be at most. */
const CONSTANT_LINES = 30;
const FEW_RUNS = 8;
/** The rest of a condition, and then a body that does nothing. */
const SKIPS = /^[^\n]*\n?\s*\bcontinue\b/;
/** The rest of a condition that may go on for some lines, and then a body that leaves. */
const LEAVES = /^[^\n]*(\n\s*(&&|\|\||and\b|or\b|[){])[^\n]*)*\n?\s*\b(continue|return|break|raise|throw)\b/;

/** Leaving where a record is of this kind skips it. So does going on where it is not. */
function isSkipped({ start, end }: Located, { source }: ScannedFile): boolean {
  const operator = /(!==?|\bnot in|===?|\bin) *[([{]?$/.exec(source.slice(Math.max(0, start - 10), start))?.[1];
  const rest = source.slice(end, end + 300);
  if (!operator) return false;
  return /^(!|not)/.test(operator) ? !LEAVES.test(rest) : SKIPS.test(rest);
}

/**
 * A string that is not itself compared may be the tool's own name for something. It takes a list or call around it, a
 * decoder's `rename` or `alias`, or a constant that the file compares or defines beside that of its holder.
 */
function isLookedFor({ scope, line, list }: Located, holder: string | undefined, file: ScannedFile): boolean {
  const constant = /(?<= )\w+$/.exec(scope)?.[0];
  if (!constant) return list !== undefined;
  if (/^(rename|alias)$/.test(constant) || (holder && list?.includes(holder)) || file.compares(constant)) return true;
  return /^_?[A-Z]/.test(constant) && (!holder || file.distance(holder, line) <= CONSTANT_LINES);
}

const lengthOf = (name: string) =>
  Math.min(3, Math.max(1, wordsIn(name).length + (name.includes("/") ? 1 : 0))) as 1 | 2 | 3;

/** The innermost of its holders that is more than an everyday word. */
const holderOf = ({ holders }: Named) => holders.findLast((name) => lengthOf(name) > 1);

function partsOfKind({ area, kind = "" }: Fact): string[] {
  // A schema's own names for its types are not sent. Its methods and the tags of its variants are.
  if (area === "schema")
    return /^[A-Z]/.test(kind) ? Array.from(kind.matchAll(/\((.+?)\)/g), ([, tag]) => tag ?? "") : [kind];
  return kind
    .replace(/ reply$/, "")
    .split(area === "rpc" ? ":" : /[:/ ]/)
    .filter(Boolean);
}

export function namedFacts(facts: readonly Tracked[]): Named[] {
  return facts.flatMap((tracked) => {
    const { fact, comparison } = tracked;
    const { area, what, kind = "", path = "", value } = fact;
    const isTool = what === "tool" || what === "hook-event";
    if (!(isTool || what === "kind" || what === "field" || what === "value") || kind.includes(" after ")) return [];
    if (
      what === "kind" ? / reply$|^[A-Z][^(]*$/.test(kind) && area !== "hook" : what === "field" && /[\]›]$/.test(path)
    )
      return [];
    const holders = [...partsOfKind(fact), ...(path.match(/[^.[\]]+/g) ?? []), ...(value === undefined ? [] : [value])];
    const name = holders.pop();
    const format = `${comparison.index.agent} ${area === "schema" ? "rpc" : area}`;
    const definition =
      area === "schema" ? kind.replace(/^[a-z].*/, "").replace(what === "kind" ? /\(.*/ : /^$/, "") : "";
    return name
      ? [{ tracked, name, holders, format, family: `${format} ${what} ${definition} ${holders.join(" ")}` }]
      : [];
  });
}

const goneIds = new WeakMap<object, Set<string>>();

/** Whether the kind or field that holds the fact is gone, which is the finding to make. */
export function wentWithHolder({ fact, comparison }: Tracked): boolean {
  const gone =
    goneIds.get(comparison) ??
    new Set(comparison.facts.filter(({ status }) => status === "gone").map(({ fact }) => idOf(fact)));
  goneIds.set(comparison, gone);
  let holder = parentOf(fact);
  while (holder && !gone.has(idOf(holder))) holder = parentOf(holder);
  return holder !== undefined;
}

export function nameMatcher(facts: readonly Tracked[]): (file: ScannedFile) => Match[] {
  const all = namedFacts(facts).filter(({ tracked }) => tracked.status !== "gone" || !wentWithHolder(tracked));
  const byName = groupBy(all, ({ name }) => name);
  const families = groupBy(all, ({ family }) => family);
  const kindsByFormat = groupBy(
    all.filter(({ tracked }) => tracked.fact.what === "kind"),
    ({ format }) => format,
  );
  const changes = new Map<Named, Change | undefined>();
  for (const named of all) {
    const change = named.tracked.status === "seen" && changeOfType(named.tracked);
    if (change || named.tracked.status === "gone") changes.set(named, change || undefined);
  }
  const troubled = groupBy([...changes.keys()], ({ name }) => name);
  const rivals = new Map<Named, string[]>();
  const weights = new Map<string, number>();
  const weightOf = (name: string) => {
    if (!weights.has(name)) weights.set(name, lengthOf(name) > 1 ? 1 : 0.15);
    return weights.get(name) as number;
  };

  /** How strongly the names around this line say that the code means this fact. */
  function support(named: Named, literal: Located, file: ScannedFile): number {
    const [{ name, holders, family }, { line, scope }] = [named, literal];
    const near = (other: string) =>
      other === name ? 0 : weightOf(other) / (1 + file.distance(other, line) / HALF_WEIGHT_LINES);
    // A class or function that is named after a holder, as `TurnContext` is after `turn_context`, is as good as the name.
    const bare = (text: string) => text.toLowerCase().replaceAll("_", "");
    const branch = branchOf(named, literal, file);
    const isInScope = (holder: string) =>
      weightOf(holder) === 1 && (holder === branch || bare(scope).includes(bare(holder)));
    const held = (holder: string) =>
      isInScope(holder) ? 1 : branch && !holders.includes(branch) ? near(holder) / 2 : near(holder);
    const siblings = (families.get(family) ?? []).map((sibling) => near(sibling.name)).sort((a, b) => b - a);
    const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
    // A long list of siblings must not outweigh the holder.
    return 2 * sum(holders.map(held)) + sum(siblings.slice(0, 3)) / 2;
  }

  /** The kinds that code would test for in place of those that hold this fact. */
  function rivalsOf(named: Named): string[] {
    const { format, holders, tracked } = named;
    if (!rivals.has(named)) {
      const others = (kindsByFormat.get(format) ?? []).flatMap((kind) =>
        tracked.fact.what === "kind" ? kind.holders : [kind.name],
      );
      rivals.set(
        named,
        [...new Set(others)].filter((name) => lengthOf(name) > 1 && !holders.includes(name)),
      );
    }
    return rivals.get(named) as string[];
  }

  /** The outer kind that the same function last tested for, however long its branch is. */
  function branchOf(named: Named, literal: Located, file: ScannedFile): string | undefined {
    if (named.tracked.fact.what !== "kind" || literal.usage !== "tested") return undefined;
    const [test] = [...named.holders, ...rivalsOf(named)]
      .flatMap((name) => file.lastTest(name, literal.start) ?? [])
      .sort((a, b) => b.start - a.start);
    return test && definitionOf(test) === definitionOf(literal) ? test.text : undefined;
  }

  function doubtAbout(named: Named, literal: Located, score: number, file: ScannedFile): string | undefined {
    const { what, area } = named.tracked.fact;

    if (what === "tool") return "A default session no longer has this tool, but another model or setting may.";
    if (named.tracked.status === "seen") return "It breaks only if the code assumes the old type.";
    if (what === "value" && area !== "schema")
      return "The recordings no longer show this value, but other sessions may.";
    // The branch that tests for a name often passes the same name on, as the tool's own.
    const isPassedOn = literal.line - (file.lastTest(literal.text, literal.start)?.line ?? -Infinity) <= BRANCH_LINES;
    // A client writes the names of the protocol that it speaks.
    const isSent = named.format.endsWith("rpc");
    const isWritten =
      literal.usage === "written" ||
      (literal.usage === "mapped" && what === "field") ||
      (literal.usage === "listed" && isPassedOn);
    if (isWritten && !isSent) return "The code seems to write this name, not to read it.";
    if (file.isData) return "It stands in a data file, which may be a sample and not a rule.";
    const { replacement, lastSeen } = removalOf(named.tracked);
    if (
      what === "kind" &&
      area !== "schema" &&
      !replacement &&
      sightingsOn(named.tracked.comparison.index, named.tracked.fact, lastSeen).length < FEW_RUNS
    ) {
      return "Few runs showed it and nothing replaces it, so another setting may still bring it.";
    }
    const heir =
      what === "kind" && replacement && partsOfKind(replacement).find((part) => !named.holders.includes(part));
    if (heir && file.distance(heir, literal.line) < Infinity) return `The file also names ${heir}, which replaces it.`;
    if (isSkipped(literal, file)) return "The code only skips this record.";
    const holds = (name: string) =>
      byName.has(name) &&
      !troubled.has(name) &&
      weightOf(name) === 1 &&
      !named.holders.includes(name) &&
      byName
        .get(name)
        ?.some(
          ({ tracked: { fact, status, comparison } }) =>
            fact.what === what && status === "seen" && comparison === named.tracked.comparison,
        );
    const isBeside = (other: Located) => holds(other.text) && areAlternatives(literal, other, file);
    const around = file.within(literal.line - LIST_LINES, literal.line + LIST_LINES);
    // The fields of one list are each read, and stand in for each other only after an "or".
    const sibling = around.find((other) => (what === "kind" || !literal.list) && isBeside(other));
    if (sibling) return `The same list has ${sibling.text}, which still holds.`;
    const holder = holderOf(named);
    const above = (name: string) => file.distanceAbove(name, literal.line);
    const reach = Math.min(BRANCH_LINES, holder ? above(holder) : 0);
    const rival = rivalsOf(named).find((name) => above(name) < reach);
    if (rival) return `It stands under ${rival}, and the fact belongs to ${holder}.`;
    if (area !== "schema" && holder && file.distance(holder, literal.line) === Infinity) {
      return `The file does not name ${holder}, so it may get this name from elsewhere.`;
    }
    const isMethod = isSent && what === "kind" && named.name.includes("/");
    if (literal.form === "string" && literal.usage === "listed" && !isMethod && !isLookedFor(literal, holder, file))
      return "Nothing shows that the code looks for this name.";
    return score < LIKELY[lengthOf(named.name)] ? "Few names near it belong to the same record." : undefined;
  }

  return (file) => {
    const literals = file.literals.filter(
      ({ text, usage, form }) => usage !== "own" && form !== "regex" && byName.has(text),
    );
    const spells = (name: string) => file.distance(name, 0) < Infinity;
    // The formats that this file reads, known by a kind that could hardly be anyone else's.
    const formats = new Set<string>();
    const handled = new Map<string, Tracked[]>();
    for (const text of new Set(literals.map(({ text }) => text))) {
      const kinds = (byName.get(text) ?? []).filter(
        ({ tracked, holders }) => tracked.fact.what === "kind" && holders.every(spells),
      );
      for (const { format } of lengthOf(text) > 1 ? kinds : []) formats.add(format);
      handled.set(
        text,
        kinds.map(({ tracked }) => tracked),
      );
    }

    return literals.flatMap((literal): Match[] => {
      const { text, usage } = literal;
      const length = lengthOf(text);
      const allowed = new Map<string, boolean>();
      const fits = ({ tracked, format }: Named) => {
        const { agent } = tracked.comparison.index;
        if (!allowed.has(agent)) allowed.set(agent, file.attribution(literal, agent) !== "other");
        const isField = tracked.fact.what === "field";
        const isPlaced = formats.has(format) || (length > 1 && (file.mentions.has(agent) || length > 2));
        const isOwnWord = usage === "written" && length === 1 && tracked.fact.what === "value";
        return allowed.get(agent) && isPlaced && !isOwnWord && (isField || usage !== "key");
      };
      const best = (candidates: readonly Named[] = []) =>
        candidates
          .filter(fits)
          .map((named) => ({ named, score: support(named, literal, file) }))
          .reduce((a, b) => (b.score > a.score ? b : a), { named: undefined as Named | undefined, score: -1 });

      // A field's name alone may be anyone's.
      const isAnchored = (each: Named) =>
        each.tracked.fact.what !== "field" ||
        length > 2 ||
        formats.has(each.format) ||
        each.holders.some((holder) => lengthOf(holder) > 1 && spells(holder));
      const { named, score } = best(troubled.get(text)?.filter(isAnchored));
      const holder = named?.tracked.fact.what === "kind" && holderOf(named);
      const namesHolder = holder && spells(holder);
      if (named && (score >= POSSIBLE[length] || namesHolder)) {
        const rival = best(byName.get(text)?.filter((other) => !changes.has(other) && !repeats(other, named)));
        const { tracked } = named;

        const leads = score > rival.score * LEAD;
        if (leads || namesHolder) {
          const doubt = leads
            ? doubtAbout(named, literal, score, file)
            : `It may mean ${rival.named?.tracked.fact.name}, which still holds.`;
          return [{ literal, text, tracked, change: changes.get(named) ?? removalOf(tracked), doubt }];
        }
      }
      const isSpecific = ({ format }: Named) =>
        formats.has(format)
          ? length > 1 || usage === "key" || usage === "tested" || handled.get(text)?.length
          : length > 2;
      const first = (status: Tracked["status"]) =>
        byName.get(text)?.find((other) => other.tracked.status === status && isSpecific(other) && fits(other));
      const meant = first("seen") ?? first("unobserved");
      return meant ? [{ literal, text, tracked: meant.tracked, handles: handled.get(text) }] : [];
    });
  };
}

/** A fact that is merely not observed any more does not speak against the schema, which says that it is gone. */
const repeats = (other: Named, gone: Named) =>
  other.tracked.status === "unobserved" && other.format === gone.format && other.tracked.last <= gone.tracked.last;
