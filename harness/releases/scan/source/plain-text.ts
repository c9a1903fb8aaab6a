// Reads what has no grammar: a command line inside a string, and a file in any other language or format.
import { addNode, HOLE, type Node } from "./tree.js";

const SHELL_TOKEN = /\\\n|[\n;|&()`]|(?:"(?:[^"\\\n]|\\.)*"|(?<![a-z])'[^'\n]*'|\\.|[^\s;|&()`])+/g;
const QUOTED = /"((?:[^"\\\n]|\\.)*)"|(?<![a-zA-Z])'([^'\n]*)'/g;
const COMMENT = /^\s*(#|\/\/|\/?\*|--\s|;|<!--|rem\s|::)/i;
/** In a line of unknown syntax, these words show that its strings are looked for, or are only shown. */
const LOOKS_FOR =
  /contains|include|match|find|search|regex|compile|index|with\b|prefix|expect|equals|[=~!]=|=~|\b(case|in)\b|->/i;
const SHOWS = /\b(print\w*|puts|log(ger)?|echo|write-\w+|error|throw)\b/i;

/** A line, with those that a backslash or an open list of strings carries it on to. */
const STATEMENT = /(?:\\\n|(?<=[([{,])\n(?=[ \t]*["'])|.)+/g;
/** A quoted string, Lua's long string, or a regular expression after an operator or a keyword. */
const LITERAL = new RegExp(
  String.raw`${QUOTED.source}|\[\[(\w[^\]\n]*)\]\]|(?<=(?:[=!]~ ?m?|~r|\b(?:if|unless) ))/(?:[^/\\\n]|\\.)+/[a-z]*`,
  "g",
);
/** The name that a line sets, as in `val name: Type = …`. */
const SETS = /^[^"'=(]{0,100}?([\w-]{1,60})(?:: ?[\w<>]+)? *[=:]\s/d;

/** Adds a command for each one in `text`, with its words as strings. `text` stands at `start` in the file. */
export function addCommands(parent: Node, text: string, start: number): void {
  let command: Node | undefined;
  for (const { 0: token, index } of text.matchAll(SHELL_TOKEN)) {
    if (/^[\n;|&()`]$/.test(token)) command = undefined;
    else if (token !== "\\\n") {
      const [from = 0, to = 0] = [index, index + token.length].map((at) => Math.min(parent.end, start + at));
      command ??= addNode(parent, "command", from, to);
      command.end = to;
      const word = token.replace(QUOTED, "$1$2").replace(/\$\{[^}]{0,80}\}|\$\w+/g, HOLE);
      addNode(command, "string", from, to, word);
    }
  }
}

/** A list of the line's literals, under what the line seems to do with them. */
function addStatement(root: Node, line: string, start: number): void {
  const [bare, end] = [line.replace(QUOTED, ""), start + line.length];
  const statement = addNode(root, "block", start, end);
  // The quotes of a command line belong to its words.
  if (bare === line || /\s--?[a-z]/.test(bare)) addNode(statement, "string", start, end, line);
  const literals = [...line.matchAll(LITERAL)];
  if (literals.length === 0) return;
  const key = SETS.exec(line)?.indices?.[1];
  const kind = LOOKS_FOR.test(bare) ? "in" : SHOWS.test(bare) ? "throw" : key ? "pair" : "other";
  const holder = addNode(statement, kind, start, end);
  if (key && kind === "pair") addNode(holder, "name", start + key[0], start + key[1]);
  const list = addNode(holder, "list", start, end);
  for (const { 0: written, 3: long, index } of literals) {
    // PHP puts a regular expression's slashes inside quotes.
    const margin = Number(bare.includes("preg_") && /^.\/.+\/[a-z]*.$/.test(written));
    const [from, to] = [start + index + margin, start + index + written.length - margin];
    addNode(list, margin || written.startsWith("/") ? "regex" : "string", from, to, long);
  }
}

/** In Markdown only code counts. */
export function plainTextTree(text: string, isMarkdown: boolean): Node {
  const root = addNode(undefined, "file", -1, text.length + 1);
  let inCode = !isMarkdown || text.startsWith("---\n");
  for (const { 0: line, index } of text.matchAll(STATEMENT)) {
    const isFence = /^\s*(```|~~~)/.test(line) || (line === "---" && index > 0 && inCode);
    if (isMarkdown && isFence) inCode = !inCode;
    else if (!inCode && !line.startsWith("    ")) {
      for (const span of line.matchAll(/`([^`]+)`/g))
        addNode(root, "string", index + span.index, index + span.index + span[0].length, span[1]);
    } else if (!COMMENT.test(line)) addStatement(root, line, index);
  }
  return root;
}
