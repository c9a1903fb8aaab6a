// Reads what has no grammar: a command line inside a string, and a file in any other language or format.
import { addNode, HOLE, type Node } from "./tree.js";

const SHELL_TOKEN = /\\\n|[\n;|&()`]|(?:"(?:[^"\\\n]|\\.)*"|(?<![a-z])'[^'\n]*'|\\.|[^\s;|&()`])+/g;
const QUOTED = /"((?:[^"\\\n]|\\.)*)"|(?<![a-zA-Z])'([^'\n]*)'/g;
const COMMENT = /^\s*(#|\/\/|\/?\*|--\s|;|<!--|rem\s|::)/i;
/** In a line of unknown syntax, these words show that its strings are looked for, or are only shown. */
const LOOKS_FOR = /contains|include|match|find|search|regex|index|with\b|prefix|expect|equals|[=~!]=|=~|\bcase\b|->/i;
const SHOWS = /\b(print\w*|puts|log(ger)?|echo|write-\w+|error|throw)\b/i;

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

/** Each line is a list of its quoted strings, and is read as a command too. In Markdown only code counts. */
export function plainTextTree(text: string, isMarkdown: boolean): Node {
  const root = addNode(undefined, "file", -1, text.length + 1);
  let inCode = !isMarkdown || text.startsWith("---\n");
  for (const { 0: line, index } of text.matchAll(/(?:\\\n|.)+/g)) {
    const end = index + line.length;
    const isFence = /^\s*(```|~~~)/.test(line) || (line === "---" && index > 0 && inCode);
    if (isMarkdown && isFence) inCode = !inCode;
    else if (!inCode && !line.startsWith("    ")) {
      for (const span of line.matchAll(/`([^`]+)`/g))
        addNode(root, "string", index + span.index, index + span.index + span[0].length, span[1]);
    } else if (!COMMENT.test(line)) {
      const bare = line.replace(QUOTED, "");
      const statement = addNode(root, "block", index, end);
      // The quotes of a command line belong to its words.
      if (bare === line || /\s--?[a-z]/.test(bare)) addNode(statement, "string", index, end, line);
      const strings = addNode(
        statement,
        LOOKS_FOR.test(bare) ? "in" : SHOWS.test(bare) ? "throw" : "other",
        index,
        end,
      );
      const list = addNode(strings, "list", index, end);
      for (const { 0: quoted, index: at } of line.matchAll(QUOTED))
        addNode(list, "string", index + at, index + at + quoted.length);
    }
  }
  return root;
}
