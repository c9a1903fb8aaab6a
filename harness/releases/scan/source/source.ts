// A parsed file, and the values of its literals: escapes, raw strings, concatenation and constants are resolved.
import { groupBy } from "../../../../reports/wording.js";
import type { Language } from "./languages.js";
import { addCommands } from "./plain-text.js";
import { contains, descendants, enclosing, HOLE, type Node, remembered } from "./tree.js";

export interface Source {
  /** With `/` on every platform. */
  path: string;
  /** The part of the path that may say which agent the file is for. */
  ownPath: string;
  /** The agents that have recordings. */
  agents: string[];
  /** Whether any of them has a record, field, value or tool of this name. */
  isKnownName(name: string): boolean;
  /** The agents that the user says the file is for, if they do. */
  declaredFor: string[] | undefined;
  language: Language;
  text: string;
  root: Node;
  /** Every string and regular expression, and each word of a command line within one. */
  literals: Node[];
  numbers: Node[];
  /** Identifiers, by their text. */
  names: Map<string, Node[]>;
}

const MAX_VALUE_LENGTH = 100_000;
const MAX_CONSTANT_DEPTH = 4;
const OPENING = /^([a-zA-Z$]{0,2})(#*)("""|'''|["'`])/;
const ESCAPE = /(?:\\x[\da-f]{2}|\\[0-3][0-7]{2})+|\\(?:u\{[\da-f]+\}|u[\da-f]{4}|U[\da-f]{8}|\n\s*|[\s\S])/gi;
const SIMPLE_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", e: "\x1b", "0": "\0" };

/** `mayBeCommand` picks the strings that are worth splitting into words. */
export function sourceOf(file: Omit<Source, "literals" | "numbers" | "names">, mayBeCommand: RegExp): Source {
  const nodes = descendants(file.root);
  const names = groupBy(
    nodes.filter(({ kind }) => kind === "name"),
    ({ start, end }) => file.text.slice(start, end),
  );
  const source: Source = { ...file, names, literals: [], numbers: nodes.filter(({ kind }) => kind === "number") };
  function add(node: Node, depth: number): void {
    const value = stringOf(node, source);
    source.literals.push(node);
    if (node.kind === "regex" || depth > 2 || !/\s/.test(value) || !mayBeCommand.test(value)) return;
    const before = node.children.length;
    addCommands(node, value, node.start);
    const words = node.children.slice(before).flatMap(({ children }) => children);
    for (const word of words) if (word.value !== value) add(word, depth + 1);
  }
  for (const node of nodes) {
    // A literal that is only a variable, such as "$PATTERN", is judged where the variable is set.
    const isVariable = node.children[0]?.kind === "hole" && /^["`]?[$#{]+\w+\}?["`]?$/.test(textOf(node, source));
    if (isLiteral(node) && !(node.parent?.kind === "concat") && !isVariable) add(node, 0);
  }
  return source;
}

const isLiteral = (node: Node): boolean =>
  node.kind === "string" || node.kind === "regex" || (node.kind === "concat" && node.children.some(isLiteral));

export const textOf = (node: Node, { text }: Source): string => text.slice(Math.max(0, node.start), node.end);

/** The name that an assignment sets, such as `b` in `a.b = 1`. */
export function targetOf({ children: [target] }: Node): Node | undefined {
  return target?.kind === "member" || target?.kind === "index" ? target.children.at(-1) : target;
}

const definitions = remembered(({ names }: Source) => {
  const isSet = (name: Node) => name.parent?.kind === "assign" && name.parent.children[0] === name;
  return new Map([...names].map(([text, nodes]) => [text, nodes.filter(isSet).slice(0, 200)]));
});

/** The value that a name was given in the innermost scope around it, if it was given just one. */
export function definitionOf(node: Node, source: Source): Node | undefined {
  const name = node.kind === "member" || node.kind === "hole" ? node.children.at(-1) : node;
  if (
    name?.kind !== "name" ||
    (node.kind === "name" && node.parent?.kind === "member" && node.start > node.parent.start)
  )
    return undefined;
  const all = definitions(source).get(textOf(name, source)) ?? [];
  const scopeOf = (each: Node) => enclosing(each, "function");
  const local = all.filter((each) => scopeOf(each) && contains(scopeOf(each) as Node, node));
  const [only, other] = local.length > 0 ? local : all.filter((each) => !scopeOf(each));
  const value = only?.parent?.children.at(-1);
  return other || only === name || value === only ? undefined : value;
}

/** The text of a string, of a regular expression, or of a constant that holds a string. Anything else is a hole. */
export function stringOf(node: Node, source: Source, depth = 0): string {
  if (node.value !== undefined) return node.value;
  if (!isLiteral(node)) {
    const defined = depth < MAX_CONSTANT_DEPTH && definitionOf(node, source);
    return defined ? stringOf(defined, source, depth + 1) : HOLE;
  }
  const parts =
    node.kind === "concat" ? node.children.map((part) => stringOf(part, source, depth)) : partsOf(node, source, depth);
  node.value = parts.join("").slice(0, MAX_VALUE_LENGTH);
  return node.value;
}

function partsOf(node: Node, source: Source, depth: number): string[] {
  const { language, text } = source;
  const written = textOf(node, source);
  const [opening = "", prefix = "", hashes = "", quote = ""] = OPENING.exec(written) ?? [];
  const slashes = node.kind === "regex" ? /^(#*\/|%r.)[\s\S]*?(.#*[a-z]*)$/.exec(written) : null;
  const end = node.end - (slashes?.[2]?.length ?? quote.length + hashes.length);
  const isRaw =
    node.kind === "regex" ||
    /r/i.test(prefix) ||
    hashes !== "" ||
    (quote === "`" && language === "go") ||
    (quote.startsWith("'") && prefix === "" && /^(bash|toml|ruby)$/.test(language));
  const decode = (part: string) => {
    const plain = /f/i.test(prefix) ? part.replace(/([{}])\1/g, "$1") : part;
    if (isRaw || !plain.includes("\\")) return plain;
    if (language !== "bash" || prefix === "$") return plain.replace(ESCAPE, unescaped);
    return plain.replace(quote ? /\\(["$`\\])|\\\n/g : /\\( )|\\\n/g, "$1");
  };
  const parts: string[] = [];
  let at = node.start + (slashes?.[1] ?? opening).length;
  for (const hole of node.children.filter(({ kind }) => kind === "hole")) {
    // Swift's holes leave out the brackets of `\(…)`.
    const margin = language === "swift" ? 1 : 0;
    parts.push(decode(text.slice(at, hole.start - 2 * margin)), stringOf(hole, source, depth + 1));
    at = hole.end + margin;
  }
  return [...parts, decode(text.slice(at, end))];
}

/** An escape that strings do not have, such as `\d`, stays: the string is probably a pattern. */
function unescaped(written: string): string {
  const body = written.slice(1);
  if (/^(x[\da-f]{2}|[0-3][0-7]{2})/i.test(body)) {
    const codes = body.split("\\").map((each) => Number.parseInt(each.replace(/x/i, ""), /x/i.test(each) ? 16 : 8));
    const asUtf8 = Buffer.from(codes).toString();
    return asUtf8.includes("\ufffd") ? Buffer.from(codes).toString("latin1") : asUtf8;
  }
  const code = /^u./i.test(body) ? Number.parseInt(body.replace(/[u{}]/gi, ""), 16) : Number.NaN;
  if (code <= 0x10ffff) return String.fromCodePoint(code);
  return body.startsWith("\n") ? "" : (SIMPLE_ESCAPES[body] ?? (/["'`\\/$]/.test(body) ? body : written));
}

/** The literals in an expression, with those of the constants that it names. */
export function literalsIn(node: Node, source: Source, depth = 0): Node[] {
  if (isLiteral(node) || node.kind === "number") return [node];
  const defined = depth < 2 && definitionOf(node, source);
  if (defined && defined.kind !== "function") return literalsIn(defined, source, depth + 1);
  return node.children.flatMap((child) => literalsIn(child, source, depth));
}

const lineStarts = remembered(({ text }: Source) => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]);

/** From 1. */
export function lineAt(source: Source, offset: number): number {
  const starts = lineStarts(source);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as number) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}
