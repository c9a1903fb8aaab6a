// The command line that a word stands in, whether it is written as a shell command, a list, a call or a table's entry.
import { groupBy } from "../../../../reports/wording.js";
import { isAgentName } from "../source/agents.js";
import { wordsIn } from "../source/context.js";
import { usagesOf } from "../source/roles.js";
import { definitionOf, type Source, stringOf, textOf } from "../source/source.js";
import { ancestors, contains, HOLE, type Node, remembered } from "../source/tree.js";
import type { Place } from "./matcher.js";

export interface CommandLine {
  /** An agent or a well-known program, if the statement names one. */
  program: string | undefined;
  /** The words between the program and this one. */
  args: string[];
}

const MAX_WORDS = 200;
const OTHER_PROGRAMS = /^(git|gh|docker|podman|pip|cargo|curl|rg|grep|jq|go|make|kubectl|cursor-agent)$/;

/** A name that lasts, such as `CODEX_BIN` or `config.codexPath`, stands for its program. A method's name is no word. */
function wordsOfName(node: Node, source: Source): string[] {
  const name = textOf(node, source);
  const isMember = node.parent?.kind === "member" && node.start > node.parent.start;
  const [first = "", ...rest] = isMember || /^\W*[A-Z_]+\W*$/.test(name) ? wordsIn(name) : [];
  const isPath = /^(bin|binary|path|cmd|cli|command|exe|executable)$/.test(rest.at(-1) ?? "");
  const agent = isPath
    ? [first, ...rest].find((word) => isAgentName(word, source))
    : rest.length === 0 && source.agents.includes(first) && first;
  return agent ? [agent] : isMember ? [] : [HOLE];
}

/** The words that an expression gives, in order. */
function wordsOf(node: Node, source: Source, depth = 0): { node: Node; text: string }[] {
  const own = (texts: string[]) => texts.map((text) => ({ node, text }));
  if (node.kind === "string" || (node.kind === "concat" && !node.children.some(({ kind }) => kind === "list"))) {
    const text = stringOf(node, source);
    const [hole] = text.startsWith(HOLE)
      ? node.children.flatMap(({ kind, children }) => (kind === "hole" || kind === "string" ? children : []))
      : [];
    return hole ? wordsOf(hole, source, depth) : own(/^[\w/@.-]+ [a-z-]+$/.test(text) ? text.split(" ") : [text]);
  }
  const defined = depth < 2 && definitionOf(node, source);
  if (defined && /^(string|list|concat)$/.test(defined.kind))
    return own(wordsOf(defined, source, depth + 1).map(({ text }) => text));
  if (node.kind === "name" || node.kind === "hole") return own(wordsOfName(node, source));
  return node.kind === "function"
    ? []
    : node.children.slice(0, MAX_WORDS).flatMap((child) => wordsOf(child, source, depth));
}

const statementWords = remembered((statement: Node, source: Source) => wordsOf(statement, source));

/** The words before this one in its command, its call, or its entry of a table. */
export function wordsBefore(node: Node, source: Source): string[] {
  const path = ancestors(node).slice(1);
  const end = path.findIndex(({ kind }) =>
    /^(command|object|block|file|function|if|case|assign|return|loop)$/.test(kind),
  );
  const statement =
    source.language === "toml" ? path.at(-2) : path[/^(command|object)$/.test(path[end]?.kind ?? "") ? end : end - 1];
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
  const place = Math.max(
    0,
    words.findIndex((word) => word.node === node),
  );
  return words.slice(Math.max(0, place - MAX_WORDS), place).map(({ text }) => text);
}

/** Such as `codex` for `/opt/bin/codex`, `codex.exe`, `@openai/codex@latest` or a Makefile's `@codex`. */
function programOf(word: string, { source, comparison: { agent, hints } }: Place): string | undefined {
  if (word.replace(/(?<=.)@.*/, "") === hints.package) return agent;
  const name = word.replace(/^.*[/\\=]|^@|\.(exe|cmd)$/g, "");
  return isAgentName(name, source) || OTHER_PROGRAMS.test(name) ? name : undefined;
}

/** The words around the literal, after those where its variable is used. `joined` is the `--flag` of `--flag=value`. */
export function commandLineAt(place: Place, joined: string[]): CommandLine {
  const { node, source } = place;
  const lineOf = (words: string[]): CommandLine => {
    // In `--agent codex`, the name is an option's value.
    const start = words.findLastIndex(
      (word, at) => programOf(word, place) && !/^(?!-[yc]$|--yes$)--?[a-z]{1,8}$/.test(words[at - 1] ?? ""),
    );
    return { program: programOf(words[start] ?? "", place), args: words.slice(start + 1) };
  };
  const own = [...wordsBefore(node, source), ...joined];
  const atUses = usagesOf(node, source).flatMap(({ via, role }) =>
    via && role !== "shown" ? lineOf([...wordsBefore(via, source), ...own]) : [],
  );
  return (
    atUses.find(({ program }) => program) ??
    (own.length === 0 ? atUses.find(({ args }) => args.at(-1)?.startsWith("-")) : undefined) ??
    lineOf(own)
  );
}

/** Tells whether a function or file spells a word, for argument lists that are built up step by step. */
export const isSpelledIn = remembered((source: Source) => {
  const places = groupBy(source.literals, (node) => stringOf(node, source));
  return (word: string, scope: Node) => places.get(word)?.some((node) => contains(scope, node)) === true;
});
