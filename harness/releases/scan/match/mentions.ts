// The names of records, fields, methods and tools: as the history has them, and as a file spells them.
import { groupBy } from "../../../../reports/wording.js";
import type { Fact } from "../../facts/fact.js";
import type { Comparison } from "../releases.js";
import { wordsIn } from "../source/context.js";
import { isTest, type Role, usagesOf } from "../source/roles.js";
import { type Source, stringOf, textOf } from "../source/source.js";
import { ancestors, enclosing, type Node, remembered } from "../source/tree.js";

/** A fact under the name by which code would spell it. */
export interface Named {
  fact: Fact;
  name: string;
  /** The parts of its kind that come before the name, such as `event_msg`. */
  kinds: string[];
  /** The keys that hold it, such as `payload`. */
  keys: string[];
}

export interface Mention {
  node: Node;
  name: string;
  role: Role;
  /** The other names in the same literal, such as a `jq` filter. */
  beside: string[];
}

/** True if it is more than one everyday word. */
export const isDistinctive = (name: string): boolean => /[a-z][_/.-][a-z]|[a-z][A-Z]/.test(name);

export function partsOfKind({ area, kind = "" }: Fact): string[] {
  // A schema's own names for its types are not sent. Its methods and the tags of its variants are.
  if (area === "schema")
    return /^[A-Z]/.test(kind) ? Array.from(kind.matchAll(/\((.+?)\)/g), ([, tag = ""]) => tag) : [kind];
  return kind
    .replace(/ reply$/, "")
    .split(area === "rpc" ? ":" : /[:/ ]/)
    .filter(Boolean);
}

export function namedOf(fact: Fact): Named | undefined {
  const { area, what, kind = "", path = "", value = "" } = fact;
  if (what === "tool" || what === "hook-event") return { fact, name: value, kinds: [], keys: [] };
  if (!/^(kind|field|value)$/.test(what) || area === "request" || / after /.test(kind)) return undefined;
  if (what === "kind" ? kind.endsWith(" reply") : what === "field" && /[\]›]$/.test(path)) return undefined;
  const [kinds, keys] = [partsOfKind(fact), path.match(/[^.[\]]+/g) ?? []];
  const name = what === "value" ? value : what === "field" ? keys.pop() : kinds.pop();
  return name ? { fact, name, kinds, keys } : undefined;
}

export const namedIn = remembered(({ index }: Comparison) =>
  groupBy(
    index.facts.flatMap((fact) => namedOf(fact) ?? []),
    ({ name }) => name,
  ),
);

/** Those names, and the parts of kinds that only lead to one, such as `event_msg`. Code may put a name in lower case. */
export const knownNames = (comparisons: readonly Comparison[]): Set<string> =>
  new Set(
    comparisons.flatMap((each) =>
      [...namedIn(each)].flatMap(([name, all]) => [
        name,
        ...(/^[A-Z]/.test(name) ? [name.toLowerCase()] : []),
        ...all.flatMap(({ kinds }) => kinds),
      ]),
    ),
  );

/** The attributes written just above a Rust item. */
export function attributesOf(item: Node, source: Source): string {
  const before = item.parent?.children.slice(0, item.parent.children.indexOf(item)) ?? [];
  const own = before.slice(before.findLastIndex(({ kind }) => kind !== "attribute") + 1);
  return own.map((each) => textOf(each, source)).join();
}

/** The key that a declared field or variant is decoded from, if it is. */
function declaredKey(node: Node, name: string, source: Source): string | undefined {
  const type = enclosing(node, "type");
  if (source.language === "swift")
    return ancestors(node).some(
      (each) => each.kind === "type" && /^[^{]*(cod(able|ingKey))/i.test(textOf(each, source).slice(0, 200)),
    )
      ? name
      : undefined;
  if (source.language !== "rust" || !type) return name;
  const attributes = attributesOf(type, source);
  if (!attributes.includes("Deserialize") || /rename\b|skip\b/.test(attributesOf(node, source))) return undefined;
  const style = /rename_all\s*=\s*"(\w+)/.exec(attributes)?.[1];
  const words = wordsIn(name);
  if (style === "camelCase") return words.join(" ").replace(/ (.)/g, (_, letter) => letter.toUpperCase());
  return style ? words.join({ snake_case: "_", kebab: "-" }[style] ?? "") : name;
}

/** `Task(Create|Update)` as `TaskCreate|TaskUpdate`. */
const spelledOut = (text: string) =>
  text.length < 200 && text.includes("|")
    ? text.replace(/\b(\w+)\((?:\?:)?(\w+\|[\w|]+)\)/g, (_, stem, ends) => ends.replace(/\w+/g, `${stem}$&`))
    : text;

/** Each place where a file spells a name that some agent has. */
export const mentionsIn = remembered((source: Source): Mention[] => {
  const isKnown = source.isKnownName;
  const found: Mention[] = [];
  for (const node of source.literals) {
    const written = stringOf(node, source);
    // Front matter lists tools as `Read, Bash(git add *)`, or one to a line.
    const value = spelledOut(source.language === "markdown" ? written.replace(/^ *- |\b\([^()|]*\)/g, "") : written);
    if (isKnown(value) && node.kind !== "regex")
      found.push({ node, name: value, role: usagesOf(node, source)[0].role, beside: [] });
    else if (value.length < 2000 && /["|.,]/.test(value) && /_[a-z]|[a-z][A-Z]|"\w+"/.test(value)) {
      const isTag = node.slot === "field";
      const names = (isTag ? /json:"([^",]+)/.exec(value)?.slice(1) : value.match(/[A-Za-z][\w/-]+/g)) ?? [];
      if (!names.some(isKnown)) continue;
      const { role, syntax } = usagesOf(node, source)[0];
      // Names stand in a filter, in a search of raw JSON, or in a list such as a hook's matcher.
      const isList = /^[\w^$()|,: ?-]+$/.test(value) && !/\w \w/.test(value);
      if (!isTag && !isList && !(isTest(role) && (syntax === "jq" || !/[a-z] [a-z]+ [a-z]/.test(value)))) continue;
      const isName = (name: string) =>
        isTag ||
        isList ||
        syntax === "jq" ||
        value.includes(`"${name}`) ||
        (value.includes("|") && !value.includes("<"));
      for (const name of new Set(names.filter(isKnown).filter(isName))) {
        const isKey = isTag || (syntax === "jq" && !value.includes(`"${name}"`));
        found.push({ node, name, role: isKey ? "key" : role, beside: names.filter((other) => other !== name) });
      }
    }
  }
  for (const [text, nodes] of source.names) {
    if (!isKnown(text) && !/^(rust|swift)$/.test(source.language)) continue;
    for (const node of nodes) {
      const { parent } = node;
      const isDeclared = node.slot === "field" || parent?.slot === "field";
      const name = isDeclared ? declaredKey(node, text, source) : text;
      if (!name || !isKnown(name)) continue;
      const isFirst = parent?.children[0] === node;
      // Only in JavaScript is a record's key written like any other property.
      const isScript = /^(typescript|tsx)$/.test(source.language);
      const isCalled = parent?.parent?.kind === "call" && parent.parent.children[0] === parent;
      const isSet = parent?.parent?.kind === "assign" && parent.parent.children[0] === parent;
      let role: Role | undefined;
      if (isDeclared) role = /^[A-Z]/.test(text) && source.language === "rust" ? "compared" : "key";
      else if (isScript && parent?.kind === "member" && !isFirst && !isCalled && !isSet) role = "key";
      else if (isScript && isFirst && (parent.kind === "pair" || parent.parent?.kind === "object")) role = "mapped";
      if (role) found.push({ node, name, role, beside: [] });
    }
  }
  return found;
});

/** True if the file names a method of an agent's protocol. */
export const speaksProtocol = remembered((source: Source) =>
  mentionsIn(source).some(({ name }) => /^\w+\/\w/.test(name)),
);
