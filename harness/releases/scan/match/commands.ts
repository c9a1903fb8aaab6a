// Matches command lines and argument lists against a release's commands, flags and the values that flags accept.
import { groupBy } from "../../../../reports/wording.js";
import type { Fact } from "../../facts/fact.js";
import type { FactChange } from "../../history/net.js";
import { breakOf, type Comparison, holds, isLoss } from "../releases.js";
import { type Attribution, attributionOf, isAgentName } from "../source/agents.js";
import { allLabelsOf, conditionsOf, wordsIn } from "../source/context.js";
import { isTest, usagesOf } from "../source/roles.js";
import { definitionOf, type Source, stringOf, textOf } from "../source/source.js";
import { ancestors, contains, functionOf, HOLE, type Node, remembered } from "../source/tree.js";
import { DOCUMENTATION, type Doubt, KEPT_FOR_OLD, type Matcher, type Place, type Rule } from "./matcher.js";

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

const MAX_WORDS = 200;
const OTHER_PROGRAMS = /^(git|gh|docker|podman|pip|cargo|curl|rg|grep|jq|go|make|kubectl|cursor-agent)$/;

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

/** The words that an expression gives, in order. A name that lasts, such as `CODEX_BIN`, stands for its program. */
function wordsOf(node: Node, source: Source, depth = 0): { node: Node; text: string }[] {
  if (node.kind === "string" || (node.kind === "concat" && !node.children.some(({ kind }) => kind === "list"))) {
    const holes = node.children.flatMap((child) =>
      child.kind === "hole" || child.kind === "string" ? child.children : [],
    );
    const named = stringOf(node, source).startsWith(HOLE) && holes[0] ? wordsOf(holes[0], source, depth) : [];
    const text = stringOf(node, source);
    const parts =
      source.language === "bash" || /^\S+( \S+){1,2}$/.test(text)
        ? text.split(" ").slice(0, /^[\w/@.-]+ [a-z-]+$/.test(text) ? 2 : 0)
        : [];
    return named.length > 0 ? named : (parts.length > 0 ? parts : [text]).map((part) => ({ node, text: part }));
  }
  const defined = depth < 2 && definitionOf(node, source);
  if (defined && /^(string|list|concat)$/.test(defined.kind))
    return wordsOf(defined, source, depth + 1).map(({ text }) => ({ node, text }));
  if (node.kind === "name" || node.kind === "hole") {
    const name = textOf(node, source);
    const isLasting =
      /^\W*[A-Z_]+\W*$/.test(name) || node.start > (node.parent?.kind === "member" ? node.parent.start : Infinity);
    const words = wordsIn(name);
    const agent =
      isLasting && /^(bin|binary|path|cmd|cli|command|exe|executable)$/.test(words.at(-1) ?? "")
        ? words.find((word) => isAgentName(word, source))
        : undefined;
    return [
      {
        node,
        text:
          agent ??
          (isLasting && words.length === 1 && source.agents.includes(words[0] as string) ? (words[0] as string) : HOLE),
      },
    ];
  }
  return node.kind === "function"
    ? []
    : node.children.slice(0, MAX_WORDS).flatMap((child) => wordsOf(child, source, depth));
}

const statementWords = remembered((statement: Node, source: Source) => wordsOf(statement, source));

/** The words before this one in its command, its call, or its entry of a table. */
function wordsBefore(node: Node, source: Source): string[] {
  const path = ancestors(node).slice(1);
  const end = path.findIndex(
    ({ kind }) =>
      /^(command|object|block|file|function|if|case|assign|return|loop)$/.test(kind) ||
      (kind === "pair" && source.language === "toml" && path.at(-2)?.kind === kind),
  );
  const isWhole = /^(command|object|pair)$/.test(path[end]?.kind ?? "");
  let statement = path[isWhole ? end : end - 1];
  if (source.language === "toml") statement = path.at(-2);
  if (!statement) return [];
  // In a table, `command` holds the program wherever it stands, and the other entries hold nothing of this line.
  const pairs = statement.children.filter(({ kind }) => kind === "pair");
  const isProgram = ({ children: [key] }: Node) =>
    key && /^\W*(command|cmd|program|bin|binary|executable)\W*$/i.test(textOf(key, source));
  const own = pairs.find((pair) => contains(pair, node));
  const parts = own
    ? [...pairs.filter((pair) => pair !== own && isProgram(pair)), own].flatMap(({ children }) => children.slice(1))
    : [statement];
  const words = parts.flatMap((part) => statementWords(part, source));
  return words
    .slice(
      0,
      Math.max(
        0,
        words.findIndex((word) => word.node === node),
      ),
    )
    .slice(-MAX_WORDS)
    .map(({ text }) => text);
}

/** Such as `codex` for `/opt/bin/codex`, `codex.exe` or `@openai/codex@latest`. */
function programOf(word: string, source: Source, { agent, hints }: Comparison): string | undefined {
  if (word.replace(/(?<=.)@.*/, "") === hints.package) return agent;
  const name = word.replace(/^.*[/\\=]|\.(exe|cmd)$/g, "");
  return isAgentName(name, source) || OTHER_PROGRAMS.test(name) ? name : undefined;
}

/** The plain words that each function spells, for argument lists that are built up step by step. */
const wordsByScope = remembered((source: Source) => {
  const scopes = groupBy(
    source.literals.filter((node) => /^[a-z][\w-]*$/.test(stringOf(node, source))),
    (node) => stringOf(node, source),
  );
  return (word: string, scope: Node) => scopes.get(word)?.some((node) => contains(scope, node)) === true;
});

/** Such as "Run it with --flag.", where the program does not open a line or follow a shell operator. */
function isProse(text: string, agent: string): boolean {
  const unquoted = text.replace(/"[^"]*"|'[^']*'/g, "");
  return (
    /\p{Lu}\p{Ll}+ \p{Ll}+ |\b(the|is|was|with|for|to|or|and|not|use|via) /iu.test(unquoted.replace(/\p{Lu}/gu, "")) &&
    !new RegExp(`(^|[\\n;&|(])\\s*${agent} [a-z-]+ -`).test(text)
  );
}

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
  {
    id: "checked-first",
    sentence: "The code passes it only after a test for it.",
    applies: ({ node, source, fact }) =>
      conditionsOf(node, source).some(
        (value) => value.includes(spellingOf(fact).at(-1) ?? "") && value.includes("--"),
      ) ||
      ancestors(node).some(
        ({ kind, children }) =>
          kind === "if" &&
          children.some(
            (each) =>
              each.slot === "condition" && /(supports?|version|has_?flag)\w*\s*[(.<>]/i.test(textOf(each, source)),
          ),
      ),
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
      if (fact.what === "command") return !wordsByScope(source)(comparison.agent, functionOf(node) ?? source.root);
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

export const matchCommands: Matcher = (source, comparison, output) => {
  const { agent } = comparison;
  const { byWord, losses } = grammarOf(comparison);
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
    const earlier = [...wordsBefore(node, source), ...(text === given ? [flag as string] : [])];
    const place = earlier.findLastIndex(
      (word, at) =>
        programOf(word, source, comparison) &&
        !/^--?[a-z]{1,8}$/.test(earlier[at - 1]?.replace(/^-[yc]$|^--yes$/, "") ?? ""),
    );
    const program = programOf(earlier[place] ?? "", source, comparison);
    const attribution = program ? "named" : attributionOf(node, source, agent);
    if ((program && program !== agent) || attribution === "other" || attribution === "elsewhere") continue;
    // A shell command that starts with another word runs another program.
    if (
      !program &&
      node.parent?.kind === "command" &&
      /^[\w./]+$/.test(earlier[0] ?? "") &&
      !byWord.has(earlier[0] as string) &&
      attribution !== "named"
    )
      continue;
    const args = earlier.slice(place + 1);
    const before = args.at(-1);

    const fitting = known.filter((fact) => {
      const path = spellingOf(fact).slice(0, -1);
      if (fact.what === "feature") return feature !== undefined || /^--(en|dis)able$/.test(before ?? "");
      if (fact.what === "slash-command") return attribution === "named" && !program;
      // A short flag is usually the long one's first letter.
      if (fact.what === "flag-value")
        return before === path.at(-1) || (before === path.at(-1)?.slice(1, 3) && attribution !== "open");
      if (fact.what !== "command") return isFlag;
      const rest = args.filter((word) => !path.includes(word));
      const isValue = /^(-[a-zA-Z]|--(model|profile|name))$/.test(before ?? "");
      return (
        path.every((word) => args.includes(word)) &&
        isCommandAfter(rest) &&
        !isValue &&
        (program !== undefined || (attribution === "named" && text.includes("-") && node.parent?.kind === "list"))
      );
    });
    const spells = (command: string) =>
      args.includes(command) ||
      (!program && wordsByScope(source)(command, functionOf(node) ?? source.root)) ||
      (!program && attribution === "named" && wordsByScope(source)(command, source.root));
    // It belongs to the longest command that is spelt out. If none is, it may belong to any that is still there.
    const isLive = (fact: Fact) =>
      !byWord
        .get(commandsOf(fact).at(-1) ?? "")
        ?.some((each) => each.name === commandsOf(fact).join(" ") && losses.has(each));
    const placed = fitting.filter((fact) => isLive(fact) && commandsOf(fact).every(spells));
    const depth = Math.max(...placed.map((fact) => commandsOf(fact).length));
    const meant =
      placed.length > 0
        ? placed.filter((fact) => commandsOf(fact).length === depth)
        : fitting.filter((fact) => isLive(fact) && commandsOf(fact).length < 2);
    const [fact] = meant;
    if (!fact || meant.some((each) => !losses.has(each))) {
      if (program && (fact || (isFlag && known.length === 0)))
        output.use(
          node,
          text,
          !fact ? "never-observed" : meant.some((each) => holds(comparison, each)) ? "holds" : "not-observed",
        );
      else if (fact && attribution === "named") output.use(node, text, "holds");
      continue;
    }
    const hasCommand = placed.length > 0;
    if (
      (attribution === "open" && !(hasCommand && depth > 0)) ||
      (source.language === "markdown" && !program && node.parent?.kind !== "command")
    )
      continue;
    const change = breakOf(losses.get(fact) as FactChange, comparison);
    const unplaced = `no recorded release has it outside "${commandsOf(fact).join(" ")}", so this line may have broken earlier`;
    const found = { node, source, comparison, fact, attribution, program, hasCommand };
    output.find(
      found,
      text,
      COMMAND_RULES[fact.area === "cli" ? "cli" : "tool"],
      hasCommand || !program ? change : { ...change, now: unplaced },
      COMMAND_DOUBTS,
    );
  }
};
