// Matches command lines and argument lists against a release's commands, flags and the values that flags accept.
import { groupBy } from "../../../../reports/wording.js";
import type { Fact } from "../../facts/fact.js";
import type { FactChange } from "../../history/net.js";
import { breakOf, type Comparison, holds, isLoss } from "../releases.js";
import { type Attribution, attributionOf } from "../source/agents.js";
import { allLabelsOf, conditionsOf, labelsOf } from "../source/context.js";
import { isTest, usagesOf } from "../source/roles.js";
import { stringOf } from "../source/source.js";
import { functionOf, HOLE, remembered } from "../source/tree.js";
import { type CommandLine, commandLineAt, isSpelledIn, wordsBefore } from "./command-line.js";
import {
  CHECKS_VERSION,
  DOCUMENTATION,
  type Doubt,
  fallbacksOf,
  KEPT_FOR_OLD,
  type Matcher,
  type Place,
  type Rule,
} from "./matcher.js";

export const COMMAND_RULES = {
  cli: { id: "argument-gone", sentence: "is gone from {place}", harm: 1 },
  tool: { id: "feature-gone", sentence: "is gone from {place}", harm: 3 },
} satisfies Record<string, Rule>;

interface Case extends Place {
  fact: Fact;
  attribution: Attribution;
  /** The program that the words are passed to, if the statement says. */
  program: string | undefined;
  /** The code names the command that had the flag. */
  hasCommand: boolean;
}

/** The words that code must spell to use the fact: those that lead to it, then its own. */
export const spellingOf = ({ kind = "", value = "" }: Fact): string[] => [...kind.split(" "), value].filter(Boolean);
const commandsOf = (fact: Fact) =>
  spellingOf(fact)
    .slice(0, -1)
    .filter((word) => !word.startsWith("-"));

/** The facts of the command line by their last word, and the loss of each that is gone. */
export const grammarOf = remembered(({ index, changes }: Comparison) => {
  const isWord = ({ area, what }: Fact) => area === "cli" || what === "slash-command" || what === "feature";
  return {
    byWord: groupBy(index.facts.filter(isWord), (fact) => spellingOf(fact).at(-1) ?? ""),
    losses: new Map(
      changes.filter((change) => isLoss(change) && isWord(change.fact)).map((change) => [change.fact, change]),
    ),
  };
});

/** Such as "Run it with --flag.", where the program does not open a line or follow a shell operator. */
const isProse = (text: string, agent: string): boolean =>
  /^\W*\p{Lu}\p{Ll}+ \p{Ll}+ |(^| )(the|is|was|with|for|to|or|and|not|use|via) /u.test(
    text.replace(/"[^"]*"|'[^']*'/g, ""),
  ) && !new RegExp(`(^|[\\n;&|(])\\s*${agent} [a-z-]+ -`).test(text);

export const COMMAND_DOUBTS: Doubt<Case>[] = [
  DOCUMENTATION,
  KEPT_FOR_OLD,
  {
    id: "looked-for",
    sentence: "The code seems to look for this word, not to pass it.",
    applies: ({ node, source, program, fact }) => {
      const { role, listed } = usagesOf(node, source)[0];
      const isListOfFlags =
        listed &&
        !program &&
        /pattern|known|allow|valid|deny|block|forbid|danger|boolean|strip/i.test(allLabelsOf(node, source)[0] ?? "");
      const isRead = usagesOf(node, source).every(
        (each) => isTest(each.role) || each.role === "mapped" || each.role === "key",
      );
      const isArgument = listed && wordsBefore(node, source).some((word) => commandsOf(fact).includes(word));
      return (
        (isRead && !isArgument) ||
        isListOfFlags ||
        (role === "stored" && /pattern/i.test(allLabelsOf(node, source)[0] ?? ""))
      );
    },
  },
  CHECKS_VERSION,
  {
    id: "checked-first",
    sentence: "The code passes it only after a test for it.",
    applies: ({ node, source, fact }) =>
      conditionsOf(node, source).some((value) => value.includes(spellingOf(fact).at(-1) ?? "") && value.includes("--")),
  },
  {
    id: "tried-without",
    sentence: "The code also tries the command without it.",
    applies: (found) => {
      const words = fallbacksOf(found).flatMap((text) => text.split(" "));
      return words.includes(found.comparison.agent) && !words.includes(spellingOf(found.fact).at(-1) ?? "");
    },
  },
  {
    id: "in-a-sentence",
    sentence: "It stands in a sentence, not in a command.",
    applies: ({ node, source, comparison }) => {
      const line = node.parent?.parent;
      const row =
        line?.kind === "string" || line?.kind === "concat"
          ? stringOf(line, source)
              .split("\n")
              .find((each) => each.includes(stringOf(node, source)))
          : undefined;
      return row !== undefined && isProse(row, comparison.agent);
    },
  },
  {
    id: "no-program",
    sentence: "Nothing says which program it is passed to.",
    applies: ({ fact, program, attribution, hasCommand, node, source, comparison }) => {
      if (program) return false;
      if (fact.what === "command") return !isSpelledIn(source)(comparison.agent, functionOf(node) ?? source.root);
      return (
        attribution !== "named" &&
        !(hasCommand && commandsOf(fact).length > 0) &&
        !(attribution === "mentioned" && node.parent?.kind !== "command")
      );
    },
  },
  {
    id: "may-be-alias",
    sentence: "It can leave the agent's list and still be accepted.",
    applies: ({ fact }) => fact.area === "tool",
  },
];

/** True if only options and their values stand between the program and this word. */
const isCommandAfter = (words: string[]) =>
  words.every((word, at) => word.startsWith("-") || word === HOLE || words[at - 1]?.startsWith("-"));

/** True if the word stands where the fact's own word would. */
function fits(fact: Fact, { args, program }: CommandLine, { node, source }: Place, attribution: Attribution): boolean {
  const path = spellingOf(fact).slice(0, -1);
  const before = args.at(-1) ?? "";
  if (fact.what === "feature") return /^(--enable|--disable|features)$/.test(before);
  if (fact.what === "slash-command") return attribution === "named" && !program;
  if (fact.what === "flag-value") {
    const flag = path.at(-1) ?? "";
    // The value may come from a table, or be added by a statement of its own.
    const isApart =
      !program &&
      !before.startsWith("-") &&
      isSpelledIn(source)(flag, source.root) &&
      !/trust/i.test(labelsOf(node, source)[0] ?? "");
    // A short flag is usually the long one's first letter.
    return before === flag || isApart || (before === flag.slice(1, 3) && attribution !== "open");
  }
  if (fact.what !== "command") return true;
  return (
    path.every((word) => args.includes(word)) &&
    isCommandAfter(args.filter((word) => !path.includes(word))) &&
    !/^(-[a-zA-Z]|--(model|profile|name))$/.test(before) &&
    (program !== undefined || (attribution === "named" && fact.name.includes("-") && node.parent?.kind === "list"))
  );
}

export const matchCommands: Matcher = (source, comparison, output) => {
  const { agent } = comparison;
  const { byWord, losses } = grammarOf(comparison);
  const isLive = (fact: Fact) =>
    !byWord
      .get(commandsOf(fact).at(-1) ?? "")
      ?.some((each) => each.name === commandsOf(fact).join(" ") && losses.has(each));
  for (const node of source.literals) {
    const value = node.kind === "regex" ? "" : stringOf(node, source);
    const [, flag, given, feature] = /^(--[\w-]+)=(.*)$|^features\.([\w.]+)=/.exec(value) ?? [];
    const isFlag = /^--[a-z][\w-]*$/.test(flag ?? value);
    const text = feature ?? (given && byWord.has(given) ? given : (flag ?? value));
    const known = byWord.get(text) ?? [];
    if (!isFlag && !known.some((fact) => losses.has(fact) || fact.what === "command")) continue;
    const { role, syntax } = usagesOf(node, source)[0];
    // A shell script's `case` reads the script's own options.
    if (role === "shown" || syntax === "glob") continue;
    const place = { node, source, comparison };
    const line = commandLineAt(place, feature ? ["features"] : text === given ? [flag as string] : []);
    const { program, args } = line;
    const attribution = program ? "named" : attributionOf(node, source, agent);
    if ((program && program !== agent) || attribution === "other" || attribution === "elsewhere") continue;
    const isInShell = node.parent?.kind === "command";
    // A shell command that starts with another word runs another program.
    const isOthers = isInShell && /^[\w./][\w./-]*$/.test(args[0] ?? "") && !byWord.has(args[0] as string);
    if (!program && isOthers && attribution !== "named") continue;

    const fitting = known.filter(
      (fact) => (fact.what !== "flag" || isFlag) && isLive(fact) && fits(fact, line, place, attribution),
    );
    const scope = attribution === "named" ? source.root : (functionOf(node) ?? source.root);
    const spells = (command: string) => args.includes(command) || (!program && isSpelledIn(source)(command, scope));
    // It belongs to the longest command that is spelt out. If none is, it may belong to any that is still there.
    const placed = fitting.filter((fact) => commandsOf(fact).every(spells));
    const hasCommand = placed.length > 0;
    const depth = Math.max(...placed.map((fact) => commandsOf(fact).length));
    const meant = hasCommand
      ? placed.filter((fact) => commandsOf(fact).length === depth)
      : fitting.filter((fact) => commandsOf(fact).length < 2);
    const [fact] = meant;
    if (!fact) {
      if (program && isFlag && known.length === 0) output.use(node, text, "never-observed");
    } else if (meant.some((each) => !losses.has(each))) {
      if (attribution === "named")
        output.use(node, text, meant.some((each) => holds(comparison, each)) ? "holds" : "not-observed");
    } else if ((attribution !== "open" || depth > 0) && (source.language !== "markdown" || program || isInShell)) {
      const change = breakOf(losses.get(fact) as FactChange, comparison);
      const unplaced = `no recorded release has it outside "${commandsOf(fact).join(" ")}", so this line may have broken earlier`;
      const rule = COMMAND_RULES[fact.area === "cli" ? "cli" : "tool"];
      const found = { ...place, fact, attribution, program, hasCommand };
      output.find(found, text, rule, hasCommand || !program ? change : { ...change, now: unplaced }, COMMAND_DOUBTS);
    }
  }
};
