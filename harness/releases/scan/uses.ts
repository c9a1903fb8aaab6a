// `scan --uses FILE`: a plain list of fields, flags and texts, one a line, with an answer for each.
import { existsSync, statSync } from "node:fs";
import { CompatError } from "../../../recorders/error.js";
import { readText } from "../../../recorders/text.js";
import type { Use, Uses } from "../../../reports/scan/scan.schema.js";
import { type Fact, positionOf } from "../facts/fact.js";
import { grammarOf, spellingOf } from "./match/commands.js";
import { namedIn } from "./match/mentions.js";
import { changedIn } from "./match/names.js";
import { breakAt } from "./match/screens.js";
import { breakOf, type Comparison, comparedIn, holds, isLoss, NOT_COVERED, type Releases, within } from "./releases.js";
import { textAsPattern } from "./screens/patterns.js";
import { signsOfPattern } from "./screens/signs.js";

const MAX_BYTES = 2 ** 20;
const WORST_FIRST = ["gone", "changed", "never-observed", "not-observed"] as const;

const unquoted = (text: string) => /^["'`“‘](.+)["'`”’]$/.exec(text)?.[1] ?? text;

function entriesOf(path: string): { line: number; text: string }[] {
  const hint = "Give a text file with one field, record kind, flag or text on each line.";
  if (!existsSync(path) || statSync(path).isDirectory())
    throw new CompatError("usage", `There is no file "${path}".`, { hint });
  if (statSync(path).size > MAX_BYTES) throw new CompatError("usage", `${path} is over 1 MB.`, { hint });
  const entries = readText(path)
    .split(/\r\n?|\n/)
    .map((row, index) => ({ line: index + 1, text: row.replaceAll("\xa0", " ").trim() }))
    .filter(({ text }) => text !== "" && !text.startsWith("#"))
    .map(({ line, text }) => ({ line, text: unquoted(text) }));
  if (entries.length === 0) throw new CompatError("usage", `${path} lists nothing.`, { hint });
  return entries;
}

/** Whether `parts` stand in `whole` in this order. */
function inOrder(parts: readonly string[], whole: readonly string[]): boolean {
  let at = 0;
  for (const name of whole) if (name === parts[at]) at++;
  return at >= parts.length;
}

/** What one agent's recordings say of one thing. */
interface Answer extends Pick<Use, "matches" | "breaks"> {
  isThere: boolean;
}

function aboutFacts(facts: readonly Fact[], comparison: Comparison): Answer {
  const isThere = facts.some((fact) => holds(comparison, fact));
  // A common key is not changed by the end of one record that had it.
  const own = new Set([...changedIn(comparison).values()].flat().map(({ change }) => change));
  const changes = comparison.changes.filter(
    (change) =>
      facts.includes(change.fact) && (own.has(change) || (isLoss(change) && (!isThere || change.fact.area === "cli"))),
  );
  return { matches: facts.length, breaks: changes.map((change) => breakOf(change, comparison)), isThere };
}

/** The facts that a name, a path to one, or the words of a command end in. */
function factsNamed(text: string, comparison: Comparison): Fact[] {
  const path = text.replace(/\[(?:\d+|\*|["']([^"']+)["'])\]/g, "[$1]");
  for (const separator of [/[\s=]+/, /[\s=:.[\]]+/, /[\s=:./[\]]+/]) {
    const parts = path.split(separator).filter((part, at) => part && !(at === 0 && part === comparison.agent));
    const last = parts.at(-1) ?? "";
    const found = [
      ...(namedIn(comparison).get(last) ?? [])
        .filter(({ kinds, keys }) => inOrder(parts, [...kinds, ...keys, last]))
        .map(({ fact }) => fact),
      ...(grammarOf(comparison).byWord.get(last) ?? []).filter((fact) => inOrder(parts, spellingOf(fact))),
    ];
    if (found.length > 0) return found;
  }
  return comparison.index.facts.filter(({ name, area }) => name === text && area !== "screen");
}

function aboutText(text: string, comparison: Comparison): Answer {
  const [sign] = signsOfPattern(textAsPattern(text), "", comparison, text, /^\w+$/.test(text)) ?? [];
  const verdict = sign?.verdict();
  if (!sign || !verdict) return { matches: 0, breaks: [], isThere: false };
  const { turn, last } = verdict;
  const ofOption = comparison.changes.filter(
    ({ fact, aspect }) => fact.what === "option" && aspect === "position" && fact.value === text,
  );
  const isGone = turn?.type === "stops" && !turn.state;
  return {
    matches: sign.rows.size,
    breaks: [
      ...(turn ? [breakAt(sign, turn, comparison)] : []),
      ...ofOption.map((change) => breakOf(change, comparison)),
    ],
    isThere: !isGone && last === positionOf(comparison.index, comparison.to),
  };
}

/** What each flag of a command line names: its value if that is one of a fixed set, or else the flag. */
function flagsIn(text: string, comparison: Comparison): Fact[][] {
  const words = text.match(/"[^"]*"|'[^']*'|[^\s=]+/g) ?? [];
  const isFlag = (word: string) => /^--?[a-z][\w-]*$/i.test(word);
  const named = (...parts: string[]) => factsNamed(parts.join(" "), comparison).filter(({ area }) => area === "cli");
  const lead = words.slice(0, Math.max(0, words.findIndex(isFlag)));
  // A prompt may stand between the command and its flags.
  while (lead.length > 1 && named(...lead).length === 0) lead.pop();
  return words.flatMap((flag, at) => {
    // A short flag is usually the long one's first letter.
    const isOfFlag = (long = "") => long === flag || long.slice(1, 3) === flag;
    const values = isFlag(flag)
      ? named(...lead, words[at + 1] ?? flag).filter((each) => isOfFlag(spellingOf(each).at(-2)))
      : undefined;
    return values ? [values.length > 0 ? values : named(...lead, flag)] : [];
  });
}

/** An answer for each thing that a line names. A row on screen may look like an item, so the line as typed is first. */
function answersFor(line: string, comparison: Comparison): Answer[] {
  const item = unquoted(line.replace(/^([-*]|\d+\.) +|\s+# .*$/g, "").replace(/,$/, ""));
  for (const text of [line, item]) {
    const facts = factsNamed(text, comparison);
    const answer = facts.length > 0 ? aboutFacts(facts, comparison) : aboutText(text, comparison);
    if (answer.matches > 0) return [answer];
  }
  return flagsIn(item, comparison).map((facts) => aboutFacts(facts, comparison));
}

function statusOf(answers: readonly (Answer | undefined)[]): Use["status"] {
  const isChanged = answers.some((answer) => answer?.breaks.length);
  if (answers.some((answer) => answer?.isThere)) return isChanged ? "changed" : "unchanged";
  return isChanged ? "gone" : answers.some((answer) => answer?.matches) ? "not-observed" : "never-observed";
}

export function checkUses(path: string, { comparisons, named }: Releases): Uses {
  const compared = comparisons.filter(({ agent }) => named.length === 0 || named.includes(agent));
  // What went before the range is gone too.
  const whole = compared.map((comparison) => within(comparison, comparison.to));
  const uses = entriesOf(path).map(({ line, text }): Use => {
    const agent = comparisons.find((each) => text.startsWith(`${each.agent} `))?.agent;
    const byAgent = compared.map((comparison, at) => {
      const answers = agent && agent !== comparison.agent ? [] : answersFor(text, comparison);
      const wentEarlier = answers.some(({ isThere, breaks }) => !isThere && breaks.length === 0);
      return wentEarlier ? answersFor(text, whole[at] as Comparison) : answers;
    });
    const parts = Array.from({ length: Math.max(1, ...byAgent.map(({ length }) => length)) }, (_, at) =>
      statusOf(byAgent.map((answers) => answers[at])),
    );
    const status = WORST_FIRST.find((each) => parts.includes(each)) ?? "unchanged";
    const all = byAgent.flat();
    return {
      line,
      text,
      status,
      matches: all.reduce((sum, { matches }) => sum + matches, 0),
      breaks: all.flatMap(({ breaks }) => breaks),
    };
  });
  return { uses, compared: compared.map(comparedIn), notCovered: NOT_COVERED };
}
