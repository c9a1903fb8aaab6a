// What stands around a literal in the tree: the names of what holds it, the conditions that it is under, and its
// alternatives. The names of local variables, and distances in lines, are never looked at.
import { isLogLine, usagesOf } from "./roles.js";
import { literalsIn, type Source, stringOf, targetOf, textOf } from "./source.js";
import { ancestors, descendants, enclosing, HOLE, type Node, remembered } from "./tree.js";

/** A longer list is data, and looking through it for each of its members would take quadratic time. */
const MAX_ALTERNATIVES = 300;

/** `userMessage`, `user_message` and "User message" have the same words. */
export const wordsIn = (text: string): string[] =>
  text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z]+/g) ?? [];

/** A pair's key, a function's name, or the name that an assignment sets. */
export function nameOf(node: Node, source: Source): string | undefined {
  const isLocal = node.kind === "assign" && node.children[0]?.kind === "name" && enclosing(node, "function");
  let name: Node | undefined;
  if (node.kind === "function") name = node.children.find(({ slot }) => slot === "name");
  if (node.kind === "pair" || node.kind === "type") name = node.children[0];
  if (node.kind === "assign" && (!isLocal || node.children.at(-1)?.kind === "function")) name = targetOf(node);
  return name && (name.kind === "string" ? stringOf(name, source) : textOf(name, source).slice(0, 200));
}

/** The names of the keys, constants, functions and types around the node, innermost first. */
export const labelsOf = (node: Node, source: Source): string[] =>
  ancestors(node).flatMap((each) => nameOf(each, source) ?? []);

/** The labels of the literal and of each place where it is used. */
export const allLabelsOf = (node: Node, source: Source): string[] => [
  ...new Set([node, ...usagesOf(node, source).map(({ at }) => at)].flatMap((each) => labelsOf(each, source))),
];

export const valuesIn = (node: Node, source: Source): string[] =>
  literalsIn(node, source)
    .map((each) => stringOf(each, source))
    .filter((value) => value !== HOLE);

/** True if the expression around the node is true where the node does not match, as in `kind != "x"`. */
export function isNegated(node: Node, top: Node | undefined = enclosing(node, "block", "file")): boolean {
  const path = ancestors(node);
  const between = path.slice(0, top ? path.indexOf(top) + 1 : undefined);
  return between.filter(({ kind }) => kind === "not" || kind === "unequal").length % 2 === 1;
}

const conditionsIn = (branch: Node) => branch.children.filter(({ slot }) => slot === "condition" || slot === "label");

/** The statements of an `if` or a `case`, without its `else`. */
export function bodyOf(branch: Node): Node[] {
  const rest = branch.children.filter(({ slot }) => slot === undefined);
  return rest.flatMap((each) => (each.kind === "block" ? each.children : each));
}

export const exitOf = (branch: Node): Node | undefined =>
  bodyOf(branch).find(({ kind }) => kind === "return" || kind === "continue" || kind === "throw");

/** The values for which a condition comes out as `outcome`. */
const testedBy = (condition: Node, outcome: boolean, source: Source): string[] =>
  descendants(condition)
    .filter(({ kind, children }) => children.length === 0 && kind !== "number")
    .filter((leaf) => isNegated(leaf, condition) !== outcome)
    .flatMap((leaf) =>
      valuesIn(leaf.parent?.kind === "member" && leaf.parent.children.at(-1) === leaf ? leaf.parent : leaf, source),
    );

const ownTests = remembered((branch: Node, source: Source) =>
  conditionsIn(branch).flatMap((condition) => testedBy(condition, branch.kind !== "unless", source)),
);

/** What is known after each statement such as `if kind != "x": continue`. */
const guardsIn = remembered((block: Node, source: Source) =>
  block.children
    .filter((child) => (child.kind === "if" || child.kind === "unless") && exitOf(child))
    .map((guard) => ({
      end: guard.end,
      values: conditionsIn(guard).flatMap((condition) => testedBy(condition, guard.kind === "unless", source)),
    }))
    .filter(({ values }) => values.length > 0)
    .slice(0, MAX_ALTERNATIVES),
);

/** The values that the code has tested for on its way to the node, innermost first. */
export function conditionsOf(node: Node, source: Source): string[] {
  return ancestors(node).flatMap((child) => {
    const { parent } = child;
    if (!parent) return [];
    if (child.slot === "label") return valuesIn(child, source);
    if (parent.kind === "and" || (parent.kind === "or" && isNegated(node)))
      return parent.children
        .filter((each) => each !== child)
        .flatMap((each) => testedBy(each, parent.kind === "and", source));
    if (parent.kind === "if" || parent.kind === "case") return child.slot ? [] : ownTests(parent, source);
    return guardsIn(parent, source)
      .flatMap(({ end, values }) => (end <= child.start ? values : []))
      .reverse();
  });
}

/** The branches of one block or chain of `if`s, by what they do. */
const byOutcome = remembered((block: Node, source: Source) => {
  const groups = new Map<string, Node[]>();
  const visit = (branch: Node) => {
    const statements = bodyOf(branch).filter((each) => !isLogLine(each, source));
    const key = statements.map((each) => textOf(each, source).replace(/[\s;]/g, "")).join();
    if (key) groups.get(key)?.push(branch) ?? groups.set(key, [branch]);
    const rest = branch.children.filter(({ slot }) => slot === "else");
    for (const next of rest.flatMap((each) => (each.kind === "if" ? each : each.children)))
      if (next.kind === "if") visit(next);
  };
  for (const child of block.children) if (child.kind === "if" || child.kind === "case") visit(child);
  return new Map([...groups.values()].flatMap((group) => group.map((branch) => [branch, group])));
});

/** The labels of the cases that share a body with this one, as in `case "a": case "b":`. */
function sharedLabels(branch: Node, source: Source): Node[] {
  const cases = branch.parent?.children ?? [];
  const fallsThrough = (each?: Node) => each?.kind === "case" && source.language !== "go" && bodyOf(each).length === 0;
  let [first, last] = [cases.indexOf(branch), cases.indexOf(branch)];
  while (fallsThrough(cases[first - 1])) first--;
  while (fallsThrough(cases[last])) last++;
  return cases.slice(first, last + 1).flatMap(conditionsIn);
}

/** The expressions that would do the literal's job if it no longer matched. */
export const alternativesOf = remembered((literal: Node, source: Source): Node[] => {
  const found = new Set<Node>();
  for (const start of new Set([literal, ...usagesOf(literal, source).map(({ at }) => at)])) {
    const path = ancestors(start);
    for (const child of path) {
      const { parent } = child;
      if (!parent || parent.children.length > MAX_ALTERNATIVES || /^(block|file|return|assign)$/.test(parent.kind))
        break;
      const isChoice =
        parent.kind === (isNegated(start, child) ? "and" : "or") ||
        (parent.kind === "list" && child.kind !== "pair") ||
        (parent.kind === "arguments" && parent.children.every(({ kind }) => kind !== "pair"));
      const others = isChoice ? [...parent.children] : [];
      if (child.slot === "label" && parent.kind === "case") others.push(...sharedLabels(parent, source));
      if (child.slot === "condition" || child.slot === "label") {
        const block = ancestors(parent).find((each) => each.slot !== "else" && !/^(if|case)$/.test(each.kind));
        const alike = (block && byOutcome(block, source).get(parent)) || [];
        others.push(...alike.slice(0, MAX_ALTERNATIVES).flatMap(conditionsIn));
      }
      for (const other of others) if (!path.includes(other)) found.add(other);
      if (parent.kind === "if" || parent.kind === "case") break;
    }
  }
  return [...found];
});

/** The literal that makes an expression true, if `holds` says so of any. Under `&&`, none may be known to fail. */
export function satisfiedBy(
  node: Node,
  source: Source,
  holds: (literal: Node) => boolean | undefined,
): Node | undefined {
  const literals = literalsIn(node, source).slice(0, MAX_ALTERNATIVES);
  const fails = (part: Node) =>
    !satisfiedBy(part, source, holds) && literalsIn(part, source).some((each) => holds(each) === false);
  if (
    node.kind === "and" &&
    descendants(node).length < 100 &&
    node.children.some((part) => part.kind !== "not" && fails(part))
  )
    return undefined;
  return literals.find((each) => holds(each));
}
