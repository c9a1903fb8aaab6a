// Parses a file with tree-sitter's WebAssembly grammars, or with `yaml`, into the tree of tree.ts.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type { Parser, Query } from "@vscode/tree-sitter-wasm";
import pLimit from "p-limit";
import { packagePath } from "../../../../recorders/package-path.js";
import { isData, type Language } from "./languages.js";
import { plainTextTree } from "./plain-text.js";
import { addNode, KINDS, type Kind, type Node, type Slot } from "./tree.js";

const require = createRequire(import.meta.url);

const MAX_DEPTH = 400;
/** tree-sitter reports progress once in 100 steps. Counting those gives a limit that is the same on every machine. */
const STEPS_PER_CHARACTER = 30;
/** The build copies these from a package that is too large to depend on. */
const COPIED: Language[] = ["swift", "toml", "json"];
const RANKS = new Map<string, number>(KINDS.map((kind, rank) => [kind, rank]));

const grammars = new Map<Language, { parser: Parser; query: Query }>();

/** Two grammars that load at once corrupt the WebAssembly memory that they share. */
const oneAtATime = pLimit(1);

async function grammarOf(language: Language) {
  const known = grammars.get(language);
  if (known) return known;
  const treeSitter: typeof import("@vscode/tree-sitter-wasm") = require("@vscode/tree-sitter-wasm");
  if (grammars.size === 0) await treeSitter.Parser.init();
  // V8's optimising compiler spends many seconds and over a gigabyte on these grammars' lexers.
  if (/^(swift|ruby|bash)$/.test(language)) setFlagsFromString("--liftoff-only");
  const name = `tree-sitter-${language}.wasm`;
  const grammar = await treeSitter.Language.load(
    COPIED.includes(language)
      ? packagePath(`dist/grammars/${name}`)
      : require.resolve(`@vscode/tree-sitter-wasm/wasm/${name}`),
  );
  const source = readFileSync(packagePath(`dist/grammars/${language === "tsx" ? "typescript" : language}.scm`), "utf8");
  const loaded = { parser: new treeSitter.Parser().setLanguage(grammar), query: new treeSitter.Query(grammar, source) };
  grammars.set(language, loaded);
  return loaded;
}

/** Null if the file is nested too deeply or takes too many steps. */
export async function parse(text: string, language: Language): Promise<Node | null> {
  if (language === "text" || language === "markdown") return plainTextTree(text, language === "markdown");
  if (language === "yaml") return yamlTree(text);
  const { parser, query } = await oneAtATime(grammarOf, language);
  let steps = STEPS_PER_CHARACTER * (text.length + 1000);
  const progressCallback = () => {
    steps -= 100;
    return steps < 0;
  };
  // Swift's grammar cannot read a raw string, so it is shown a plain one of the same length.
  const shown =
    language === "swift" ? text.replace(/#"(?!"")(.{0,999}?)"#/g, (all) => `"${"x".repeat(all.length - 2)}"`) : text;
  // Many JSON files may have a comma before a closing bracket, which the grammar takes for an error.
  const tree = parser.parse(language === "json" ? text.replace(/,(?=\s*[\]}])/g, " ") : shown, null, {
    progressCallback,
  });
  if (!tree) {
    parser.reset();
    return null;
  }
  const captures = query
    .matches(tree.rootNode, { maxStartDepth: 2 * MAX_DEPTH })
    .flatMap((match) => match.captures)
    .map(({ name, node }) => ({
      name,
      start: node.startIndex,
      end: node.endIndex,
      rank: RANKS.get(name) ?? KINDS.length,
    }));
  const isMalformed = isData(language) && tree.rootNode.hasError;
  tree.delete();
  captures.sort((a, b) => a.start - b.start || b.end - a.end || a.rank - b.rank);

  const root = addNode(undefined, "file", -1, text.length + 1);
  if (isMalformed) root.slot = "malformed";
  const open = [root];
  const keys: Node[] = [];
  for (const { name, start, end, rank } of captures) {
    while ((open.at(-1) as Node).end < end || (open.at(-1) as Node).end <= start) open.pop();
    const parent = open.at(-1) as Node;
    const isSame = parent.start === start && parent.end === end;
    if (parent.kind === "ignored" || (isSame && parent.kind === name)) continue;
    if (rank < KINDS.length || !isSame)
      open.push(addNode(parent, rank < KINDS.length ? (name as Kind) : "other", start, end));
    if (open.length > MAX_DEPTH) return null;
    if (!name.startsWith("as.")) continue;
    const node = open.find((each) => each.start === start && each.end === end) as Node;
    node.slot = name.slice(3) as Slot;
    if (node.slot === "key") keys.push(node);
  }
  for (const parent of new Set(keys.map((key) => key.parent as Node))) pairUp(parent);
  return root;
}

/** Some grammars have no node for a key and its value. */
function pairUp(parent: Node): void {
  let pair: Node | undefined;
  for (const child of parent.children.splice(0)) {
    if (child.slot === "key") pair = addNode(parent, "pair", child.start, child.end);
    child.parent = pair ?? parent;
    child.parent.children.push(child);
    if (pair) pair.end = child.end;
    if (child.slot !== "key") pair = undefined;
  }
}

async function yamlTree(text: string): Promise<Node | null> {
  const { isCollection, isMap, isPair, isScalar, parseAllDocuments } = await import("yaml");
  const root = addNode(undefined, "file", -1, text.length + 1);
  function add(item: unknown, parent: Node, depth: number): void {
    if (depth > MAX_DEPTH) throw new RangeError("Nested too deeply.");
    if (isScalar(item) && item.range) addNode(parent, "string", item.range[0], item.range[1], String(item.value));
    if (isCollection(item) && item.range) {
      const node = addNode(parent, isMap(item) ? "object" : "list", item.range[0], item.range[1]);
      for (const inner of item.items) add(inner, node, depth + 1);
    }
    if (!isPair(item)) return;
    const pair = addNode(parent, "pair", parent.start, parent.end);
    for (const inner of [item.key, item.value]) add(inner, pair, depth + 1);
    Object.assign(pair, { start: pair.children[0]?.start ?? pair.start, end: pair.children.at(-1)?.end ?? pair.end });
  }
  try {
    const documents = parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false });
    // A template, such as a Helm chart, is not YAML until it is filled in.
    if (documents.some(({ errors }) => errors.length > 0))
      return Object.assign(plainTextTree(text, false), { slot: "malformed" });
    for (const { contents } of documents) add(contents, root, 0);
    return root;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
