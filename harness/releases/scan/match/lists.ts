// Additions break tools too: a closed list of record kinds, values, wrappers or row labels that lacks a new member.
import { groupBy } from "../../../../reports/wording.js";
import type { Fact } from "../../facts/fact.js";
import type { FactChange } from "../../history/net.js";
import { breakOf, type Comparison } from "../releases.js";
import { attributionOf } from "../source/agents.js";
import { bodyOf, isNegated, wordsIn } from "../source/context.js";
import { calleeOf, usagesOf } from "../source/roles.js";
import { literalsIn, type Source, stringOf, textOf } from "../source/source.js";
import { ancestors, descendants, enclosing, functionOf, type Node, remembered } from "../source/tree.js";
import { type Doubt, KEPT_FOR_OLD, type Matcher, type Place, type Rule } from "./matcher.js";
import { attributesOf, mentionsIn, namedOf, speaksProtocol } from "./mentions.js";

export const LIST_RULE = {
  id: "list-lacks-member",
  sentence: "is missing from this list, and is new in {place}",
  harm: 2,
} satisfies Rule;

interface Case extends Place {
  member: string;
  fact: Fact;
  isClosed: boolean;
}

interface Member {
  family: string;
  name: string;
  fact: Fact;
}

const MAX_MEMBERS = 200;

/** The set that a fact belongs to, and how code would spell it there. */
function membersOf(fact: Fact): Member[] {
  const { area, what, kind, path, value = "", states = [] } = fact;
  if (what === "tag")
    return value.startsWith("<") ? [{ family: `wrapper ${kind}`, name: value.slice(0, -1), fact }] : [];
  const label = what === "row" && /^\W*(\p{L}[\p{L} .]+):\s/u.exec(value)?.[1];
  if (label)
    return states
      .filter((state) => !/^(idle|working)$/.test(state))
      .map((state) => ({ family: `row ${state}`, name: label, fact }));
  const named = (what === "kind" || what === "value") && namedOf(fact);
  if (!named) return [];
  const ofKind = area === "schema" ? kind?.replace(/\(.*|^[a-z].*/, "") : named.kinds[0];
  const holder = what === "value" ? `${kind} ${path}` : ofKind;
  // `attachment/x` shows that there is a kind `attachment`, too.
  const outer =
    what === "kind" && area !== "schema" && named.kinds[0]
      ? [{ family: `${area} kind undefined`, name: named.kinds[0], fact }]
      : [];
  return [{ family: `${area} ${what} ${holder}`, name: named.name, fact }, ...outer];
}

/** The families that gained a member in the range, by the name of each member. */
const familiesIn = remembered(({ index, changes }: Comparison) => {
  const added = new Map(changes.filter(({ type }) => type === "new").map((change) => [change.fact, change]));
  const families = [...groupBy(index.facts.flatMap(membersOf), ({ family }) => family)].flatMap(([family, members]) => {
    const byName = groupBy(members, ({ name }) => name);
    const fresh = [...byName].flatMap(([name, same]) => {
      const [first] = same.flatMap(({ fact }) => added.get(fact) ?? []);
      // A wrapper matters where it opens a message.
      const counts =
        first &&
        same.every(({ fact }) => added.has(fact)) &&
        (first.fact.what !== "tag" || first.after?.value === "opening");
      return counts ? { name, change: first as FactChange } : [];
    });
    return fresh.length > 0 ? { isWrappers: family.startsWith("wrapper"), names: new Set(byName.keys()), fresh } : [];
  });
  return groupBy(
    families.flatMap((family) => [...family.names].map((name) => ({ name, family }))),
    ({ name }) => name,
  );
});

const namesIn = (text: string) =>
  /<\(?(\?:)?[a-z]/.test(text)
    ? (text.match(/[a-z]+[_-][a-z_-]+/g) ?? []).map((tag) => `<${tag}`)
    : [text.replace(/:\s*$/, ""), ...(/^[a-z]+-[a-z-]+$/.test(text) ? [`<${text}`] : [])];

const fails = (statement: Node, source: Source) =>
  descendants(statement).some(({ kind }) => kind === "throw") ||
  /^(return\b.*\b(Err\(|errors\.New|Errorf)|(panic|unreachable|bail|assertNever|fatalError)\b|exit [1-9])/.test(
    textOf(statement, source),
  );

/** True if what the list lacks is an error, and not just passed over. */
function isClosed(list: Node, member: Node, source: Source): boolean {
  if (list.kind === "type")
    return (
      source.language === "swift" || !/serde\((other|untagged)/.test(textOf(list, source) + attributesOf(list, source))
    );
  if (list.kind === "if") {
    const rest = list.children.findLast(({ slot }) => slot === "else");
    const next = rest && [rest, ...rest.children].find(({ kind }) => kind === "if");
    return next
      ? isClosed(next, member, source)
      : rest !== undefined && [rest, ...descendants(rest)].some((each) => fails(each, source));
  }
  if (list.kind === "switch") {
    const last = descendants(list).findLast((each) => each.kind === "case" && enclosing(each, "switch") === list);
    const isDefault = last?.children.every(
      (each) => each.slot !== "label" || /^([_*]|\w+)$/.test(textOf(each, source)),
    );
    return Boolean(last && isDefault && bodyOf(last).some((each) => fails(each, source)));
  }
  if (list.parent?.kind === "arguments" && /^z\.(enum|union|discriminatedunion)$/.test(calleeOf(list.parent, source)))
    return true;
  if (source.language === "python" && list.slot === "label") return /pydantic/.test(source.text);
  return usagesOf(list.kind === "object" ? list : member, source).some(({ at }) => {
    const branch = ancestors(at).find(({ slot }) => slot === "condition")?.parent;
    return branch && isNegated(at) === (branch.kind === "if") && bodyOf(branch).some((each) => fails(each, source));
  });
}

export const LIST_DOUBTS: Doubt<Case>[] = [
  KEPT_FOR_OLD,
  {
    id: "member-handled",
    sentence: "{} seems to handle it.",
    applies: ({ member }) => ({ if: [[`member ${member}`]] }),
  },
  {
    id: "open-list",
    sentence: "It breaks only if the code needs to know every one.",
    applies: ({ isClosed }) => !isClosed,
  },
  {
    id: "own-list",
    sentence: "Nothing shows that these values come from the agent. The list may be the tool's own.",
    applies: ({ fact, node, source, comparison }) =>
      (fact.what === "value" || fact.area !== "transcript") &&
      attributionOf(node, source, comparison.agent) !== "named" &&
      !speaksProtocol(source),
  },
];

/** The members of a union of schemas, such as `UserEntrySchema`, without the words that they all end in. */
function unionMembers(list: Node, source: Source): string[] {
  const all = list.children.map((child) => wordsIn(textOf(child, source)));
  while (all.length > 1 && all.every((words) => words.length > 1 && words.at(-1) === all[0]?.at(-1)))
    for (const words of all.toReversed()) words.pop();
  return all.flatMap((words) => [words.join("-"), words.join("_")]);
}

/** The list, pattern, type, table, `switch` or chain of `if`s that a member stands in. */
function listOf(member: Node): Node | undefined {
  const path = ancestors(member);
  if (path.slice(0, 4).some(({ slot, parent }) => slot === "label" && parent?.kind === "case"))
    return enclosing(member, "switch");
  const at = path.findIndex(({ kind }) => /^(list|regex|type|block|pair|or|if)$/.test(kind));
  const holder = path[at];
  if (holder?.kind === "pair")
    return holder.children[0] === member && holder.parent?.kind === "object" ? holder.parent : undefined;
  const isSame = ({ kind, slot }: Node) => kind === holder?.kind || slot === "else";
  const end = path.findIndex((each, place) => place > at && !isSame(each));
  return holder?.kind === "block" ? undefined : path[end - 1];
}

export const matchLists: Matcher = (source, comparison, output) => {
  const families = familiesIn(comparison);
  const items = [
    ...source.literals.flatMap((node) =>
      node.end - node.start < 400 ? namesIn(stringOf(node, source)).map((name) => ({ node, name })) : [],
    ),
    ...mentionsIn(source).filter(
      ({ node, role }) => node.kind === "name" && (role === "compared" || role === "mapped"),
    ),
    ...["union", "discriminatedUnion"]
      .flatMap((callee) => source.names.get(callee) ?? [])
      .flatMap((name) => {
        const list = name.parent?.parent?.children.at(-1)?.children.at(-1);
        return list?.kind === "list" && list.children[0]?.kind === "name"
          ? unionMembers(list, source).map((each) => ({ node: list.children[0] as Node, name: each }))
          : [];
      }),
  ].filter(({ name }) => families.has(name));
  const lists = new Map<Node, typeof items>();
  for (const item of items) {
    // Wrappers are also taken off one at a time.
    const list = listOf(item.node) ?? (item.name.startsWith("<") ? functionOf(item.node) : undefined);
    if (list) lists.get(list)?.push(item) ?? lists.set(list, [item]);
  }
  const spelled = new Set(items.map(({ name }) => name));
  for (const { node, name } of items) if (name.startsWith("<")) output.has(node, `member ${name}`);

  for (const [list, members] of lists) {
    const names = new Set(members.slice(0, MAX_MEMBERS).map(({ name }) => name));
    const counted = [
      ...new Set([...names].flatMap((name) => families.get(name)?.map(({ family }) => family) ?? [])),
    ].map((family) => ({
      ...family,
      count: [...names].filter((name) => family.names.has(name)).length,
    }));
    const [family] = counted.sort((a, b) => b.count - a.count);
    const first = members[0]?.node as Node;
    if (!family || family.count < (family.isWrappers ? 3 : 4)) continue;
    // A list of a few of them picks some out, and does not try to have them all.
    const isWhole =
      family.isWrappers ||
      (2 * family.count >= family.names.size - family.fresh.length &&
        (list.kind !== "list" || 3 * family.count >= literalsIn(list, source).length));
    const closed = isWhole && isClosed(list, first, source);
    if (!(closed || family.isWrappers) || /^(other|elsewhere)$/.test(attributionOf(first, source, comparison.agent)))
      continue;
    for (const { name, change } of family.fresh.filter(({ name }) => !spelled.has(name))) {
      const found = {
        node: list.kind === "type" || list.kind === "switch" ? list : first,
        source,
        comparison,
        member: name,
        fact: change.fact,
        isClosed: closed,
      };
      output.find(found, family.isWrappers ? `${name}>` : name, LIST_RULE, breakOf(change, comparison), LIST_DOUBTS);
    }
  }
};
