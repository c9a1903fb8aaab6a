// One syntax tree for every language. A query in queries/ picks the nodes that matter and gives each a kind, such as
// `@call`, and perhaps a place in its parent, such as `@as.condition`. All other nodes, comments included, drop out.

/** Where two kinds cover the same text, the earlier one is the parent. */
export const KINDS = [
  ...(["ignored", "file", "block", "type", "function", "loop", "switch", "case", "if", "unless", "try"] as const),
  ...(["return", "continue", "throw", "assign", "command", "pair", "object", "list", "or", "and", "not"] as const),
  ...(["equal", "unequal", "in", "order", "call", "arguments", "member", "index", "concat", "attribute"] as const),
  ...(["string", "regex", "hole", "number", "name", "other"] as const),
];
export type Kind = (typeof KINDS)[number];

/**
 * `label`: what a `case` or a literal type matches. `field`: a key that a type or a destructuring declares.
 * `malformed`: the root of a data file that does not parse, so that its keys may be lost.
 */
export type Slot = "condition" | "else" | "label" | "name" | "field" | "key" | "malformed";

export interface Node {
  kind: Kind;
  slot: Slot | undefined;
  start: number;
  end: number;
  parent: Node | undefined;
  children: Node[];
  /** A string's text, once it is known. */
  value: string | undefined;
}

/** Stands in a string for an interpolation whose value is not known. */
export const HOLE = "\ufffc";

export function addNode(parent: Node | undefined, kind: Kind, start: number, end: number, value?: string): Node {
  const node: Node = { kind, slot: undefined, start, end, parent, children: [], value };
  parent?.children.push(node);
  return node;
}

/** The node and all below it, in source order. */
export function descendants(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const child of node.children) descendants(child, found);
  return found;
}

/** The node and all above it, innermost first. */
export function ancestors(node: Node): Node[] {
  const found = [];
  for (let at: Node | undefined = node; at; at = at.parent) found.push(at);
  return found;
}

export function enclosing(node: Node, ...kinds: Kind[]): Node | undefined {
  let at: Node | undefined = node;
  while (at && !kinds.includes(at.kind)) at = at.parent;
  return at;
}

/** The outermost function around the node, so that a callback belongs to the function that it is written in. */
export const functionOf = (node: Node): Node | undefined => ancestors(node).findLast(({ kind }) => kind === "function");

export const contains = (outer: Node, inner: Node): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** Remembers what a function gives for each node or file, for as long as that lives. */
export function remembered<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) {
      value = compute(key, ...rest);
      known.set(key, value);
    }
    return value as Value;
  };
}
