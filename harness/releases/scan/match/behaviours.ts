// Matches names that are still there but no longer work as they did: a tool that is not offered, a hook's matcher, a
// method that is refused, a field that counts something else, and what an agent's hints list.
import { groupBy } from "../../../../reports/wording.js";
import { type FactChange, netChanges } from "../../history/net.js";
import { breakOf, type Comparison, holds, isLoss } from "../releases.js";
import { attributionOf, vocabularyOf } from "../source/agents.js";
import { labelsOf } from "../source/context.js";
import { isTest, roleOf } from "../source/roles.js";
import { type Source, stringOf, targetOf, textOf } from "../source/source.js";
import { contains, descendants, enclosing, functionOf, type Node, remembered } from "../source/tree.js";
import {
  CHECKS_VERSION,
  type Doubt,
  KEPT_FOR_OLD,
  type Matcher,
  METHOD_NOT_CALLED,
  OTHER_METHOD,
  type Place,
  type Rule,
} from "./matcher.js";
import { isDistinctive, type Mention, mentionsIn, namedIn } from "./mentions.js";

export const BEHAVIOUR_RULES = {
  tool: { id: "tool-gone", sentence: "is gone from {place}", harm: 2 },
  method: { id: "method-refused", sentence: "is a method that is refused", harm: 2 },
  meaning: { id: "meaning-changed", sentence: "has another meaning", harm: 3 },
} satisfies Record<string, Rule>;

interface Case extends Place {
  rule: Rule;
  mention?: Mention;
  isSure: boolean;
}

/** How code asks for the condition under which a field changed. */
const WHEN: Record<string, string> = { resume: "[rR]esume|--continue", fork: "fork[-_]?[sS]ession" };

/** A method may be refused for some releases before it goes. */
const refusalsBeforeLoss = ({ index, from, changes }: Comparison) =>
  changes
    .filter((change) => change.fact.what === "method" && isLoss(change))
    .flatMap(({ fact, since }) => netChanges({ ...index, facts: [fact] }, from, since));

/** Each change, with the name that code would spell and the other words that its file must have. */
const watchedIn = remembered((comparison: Comparison) =>
  [...refusalsBeforeLoss(comparison), ...comparison.changes].flatMap((change: FactChange) => {
    const { fact, before, after, aspect } = change;
    const { what, kind = "", value = "", path = "" } = fact;
    const { tool, method, meaning } = BEHAVIOUR_RULES;
    if (/^(tool|hook-event|hook-matcher)$/.test(what) && isLoss(change))
      return { change, rule: tool, name: what === "hook-matcher" ? kind : value, words: [] };
    if (what === "method" && before?.value === "accepted" && String(after?.value).startsWith("refused"))
      return { change, rule: method, name: kind, words: value.match(/\w+/g) ?? [] };
    if (what === "usage-field" && aspect === "value" && !String(before?.value).startsWith("the process"))
      return {
        change,
        rule: meaning as Rule,
        name: value.split(".").at(-1) ?? "",
        words: [
          ...value.split(".").slice(0, -1).filter(isDistinctive),
          WHEN[/resume|fork/.exec(path)?.[0] ?? ""] ?? "",
        ],
      };
    return [];
  }),
);

const watchedByName = remembered((comparison: Comparison) => groupBy(watchedIn(comparison), ({ name }) => name));

const changeNamed = remembered(
  ({ hints, changes }: Comparison) =>
    new Map(
      hints.symptoms.map(({ fact }) => [
        fact,
        changes.find((each) => fact.test(each.fact.name) && each.type !== "no-longer-seen"),
      ]),
    ),
);

const isMatcher = ({ node, source }: Place) =>
  /matcher|tools/i.test(labelsOf(node, source)[0] ?? "") && enclosing(node, "pair") !== undefined;

/** True if an agent's or a skill's front matter grants the tool, and its instructions name it too. */
function isToldToUse(mention: Mention | undefined, { language, text }: Source): boolean {
  const end = language === "markdown" && text.startsWith("---\n") ? text.indexOf("\n---") : -1;
  if (!mention || mention.node.start > end) return false;
  const key = text
    .slice(0, mention.node.end)
    .match(/^[\w-]+:/gm)
    ?.at(-1);
  return /^(allowed-)?tools:$/.test(key ?? "") && text.includes(mention.name, end);
}

/** True if the field, or the variable or property that takes its value, is a term of a sum. */
function isAddedUp(field: Node, source: Source): boolean {
  const isTerm = (node: Node) => {
    const text = textOf(enclosing(node, "assign", "return") ?? node, source);
    return !/ - /.test(text) && /^[^=]*\+=|^([\w.]+)\s*=.*\1\b[^+]*\+|\b(sum|reduce)\(/s.test(text.slice(0, 300));
  };
  const holder = enclosing(field, "assign", "pair");
  // A Go field's name stands before its tag.
  const declared =
    field.slot === "field" && field.kind === "string"
      ? field.parent?.children[field.parent.children.indexOf(field) - 1]
      : undefined;
  const name = declared ?? (field.slot === "field" ? field : holder && targetOf(holder));
  const scope = (holder?.kind === "assign" && functionOf(field)) || source.root;
  const others = name ? (source.names.get(textOf(name, source)) ?? []) : [];
  return [field, ...others.filter((each) => contains(scope, each))].some(isTerm);
}

export const BEHAVIOUR_DOUBTS: Doubt<Case>[] = [
  KEPT_FOR_OLD,
  {
    id: "one-of-many-tools",
    sentence: "The code knows other tools too, such as {}, and may not need this one.",
    applies: ({ rule, node, source, comparison, mention }) => {
      if (rule !== BEHAVIOUR_RULES.tool || isToldToUse(mention, source)) return false;
      const scope = isMatcher({ node, source, comparison })
        ? (node.parent as Node)
        : (functionOf(node) ?? enclosing(node, "list", "switch", "object") ?? node);
      const beside = mentionsIn(source)
        .filter((other) => contains(scope, other.node))
        .map(({ name }) => name);
      const names = [...(mention?.beside ?? []), ...beside];
      return names.find((name) =>
        namedIn(comparison)
          .get(name)
          ?.some(({ fact }) => fact.what === "tool" && holds(comparison, fact)),
      );
    },
  },
  {
    id: "tool-not-awaited",
    sentence: "Nothing shows that the code waits for this tool.",
    applies: (found) =>
      found.rule === BEHAVIOUR_RULES.tool &&
      !isToldToUse(found.mention, found.source) &&
      !isTest(found.mention?.role ?? "stored") &&
      !/^matcher$/i.test(labelsOf(found.node, found.source)[0] ?? ""),
  },
  METHOD_NOT_CALLED,
  CHECKS_VERSION,
  OTHER_METHOD,
  {
    id: "old-meaning",
    sentence: "It breaks only if the code relies on what it did before.",
    applies: ({ isSure }) => !isSure,
  },
];

/** The literals within a node, and the keys of its tables that have no quotes. */
const wordsUnder = remembered((scope: Node, source: Source): Node[] => [
  ...source.literals.filter((node) => contains(scope, node)),
  ...descendants(scope).flatMap(({ kind, children: [key] }) => (kind === "pair" && key?.kind === "name" ? key : [])),
]);
const spellingOf = (node: Node, source: Source) => (node.kind === "name" ? textOf : stringOf)(node, source);

export const matchBehaviours: Matcher = (source, comparison, output) => {
  const isFor = ({ node }: Pick<Place, "node">) =>
    !/^(other|elsewhere)$/.test(attributionOf(node, source, comparison.agent));
  for (const mention of mentionsIn(source)) {
    for (const { change, rule, name, words } of watchedByName(comparison).get(mention.name) ?? []) {
      const { node, role } = mention;
      if (role === "shown" || !isFor(mention)) continue;
      const isMeaning = rule === BEHAVIOUR_RULES.meaning;
      const scope =
        rule === BEHAVIOUR_RULES.method
          ? textOf(functionOf(node) ?? node.parent ?? node, source)
          : vocabularyOf(source);
      // A refusal may name the argument that avoids it.
      const remedy = /requires `(\w+)/.exec(String(change.after?.value))?.[1];
      if (remedy && scope.includes(remedy)) continue;
      if ((isMeaning && role !== "key") || !words.every((word) => new RegExp(word).test(scope))) continue;
      // A field that now counts the whole session is wrong where the code adds it up.
      const isSure = !isMeaning || isAddedUp(node, source);
      output.find(
        { node, source, comparison, rule, mention, isSure },
        name,
        rule,
        breakOf(change, comparison),
        BEHAVIOUR_DOUBTS,
      );
    }
  }
  for (const { fact, at, needs, unless, setIn } of comparison.hints.symptoms) {
    if (!needs.every((pattern) => pattern.test(source.text)) || (!setIn && unless?.test(source.text))) continue;
    const change = changeNamed(comparison).get(fact);
    for (const node of change ? wordsUnder(source.root, source) : []) {
      const text = at.exec(spellingOf(node, source))?.[0];
      const role = text && roleOf(node, source);
      if (!text || role === "shown" || !isFor({ node }) || (node.kind === "name" && !setIn)) continue;
      if (setIn) {
        const scope = functionOf(node) ?? source.root;
        const isSet =
          role === "stored" ? text !== spellingOf(node, source) : /^(mapped|written|passed)$/.test(role || "");
        const isInTable = wordsUnder(scope, source).some((each) => setIn.test(spellingOf(each, source)));
        if (!isSet || !isInTable || unless?.test(textOf(scope, source))) continue;
      }
      const rule = BEHAVIOUR_RULES.meaning;
      output.find(
        { node, source, comparison, rule, isSure: setIn !== undefined },
        text,
        rule,
        breakOf(change as FactChange, comparison),
        BEHAVIOUR_DOUBTS,
      );
    }
  }
};
