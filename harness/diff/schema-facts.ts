// Flattens a generated bundle of JSON Schemas into facts that two releases can be compared by. Descriptions, titles and
// order say nothing of the protocol, and are left out.

type Node = Record<string, unknown>;

export interface Fact {
  what: "method" | "field" | "value";
  /** The definition, field or variant that holds it. */
  parent: string;
  /** For a field. */
  type?: string;
  required?: boolean;
}

export interface SchemaFacts {
  /** By name, such as `Turn.status` or `Item(message).text`. A method goes by its own. */
  facts: Map<string, Fact>;
  definitions: Set<string>;
  /** The definitions that a client's requests and notifications lead to. */
  sent: Set<string>;
}

const nodeOf = (value: unknown): Node => (typeof value === "object" && value !== null ? (value as Node) : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const branchesOf = (node: Node) => [node.oneOf, node.anyOf, node.allOf].flatMap(listOf).map(nodeOf);
const targetOf = (reference: string) => reference.slice(reference.lastIndexOf("/") + 1);

/** A bundle may keep definitions in a namespace, which is an entry whose keys are all names of types. */
function definitionsIn(container: unknown): [string, Node][] {
  return Object.entries(nodeOf(container)).flatMap(([name, value]): [string, Node][] => {
    const keys = Object.keys(nodeOf(value));
    return keys.length > 0 && keys.every((key) => /^[A-Z]/.test(key)) ? definitionsIn(value) : [[name, nodeOf(value)]];
  });
}

/** The JSON types that a value may have. A reference counts as its target, so that renaming a type changes nothing. */
function typesOf(node: Node, definitions: Map<string, Node>, visited: string[] = []): string[] {
  if (typeof node.$ref === "string") {
    const name = targetOf(node.$ref);
    return visited.includes(name) ? [] : typesOf(definitions.get(name) ?? {}, definitions, [...visited, name]);
  }
  const types = [node.type ?? []].flat().map(String);
  return types.length > 0 ? types : branchesOf(node).flatMap((branch) => typesOf(branch, definitions, visited));
}

/** The property whose one allowed value tells a variant from its siblings. */
function tagOf(variant: Node): [key: string, value: string] | undefined {
  for (const [key, property] of Object.entries(nodeOf(variant.properties))) {
    const values = listOf(nodeOf(property).enum);
    if (values.length === 1) return [key, String(values[0])];
  }
  return undefined;
}

export function schemaFacts(bundle: unknown): SchemaFacts {
  const entries = definitionsIn(nodeOf(bundle).definitions ?? nodeOf(bundle).$defs);
  const definitions = new Map(entries);
  const facts = new Map<string, Fact>();
  const references = new Map<string, string[]>();

  function walk(node: Node, name: string, targets: string[], tagKey?: string): void {
    if (typeof node.$ref === "string") targets.push(targetOf(node.$ref));
    for (const value of listOf(node.enum)) facts.set(`${name} = ${String(value)}`, { what: "value", parent: name });
    for (const [key, property] of Object.entries(nodeOf(node.properties))) {
      if (key === tagKey) continue;
      const type = [...new Set(typesOf(nodeOf(property), definitions))].sort().join(" | ") || "any";
      facts.set(`${name}.${key}`, { what: "field", parent: name, type, required: listOf(node.required).includes(key) });
      walk(nodeOf(property), `${name}.${key}`, targets);
    }
    for (const inner of [node.items, node.additionalProperties]) if (inner) walk(nodeOf(inner), name, targets);
    for (const branch of branchesOf(node)) {
      const [key, value] = tagOf(branch) ?? [];
      const variant = value === undefined ? name : key === "method" ? value : `${name}(${value})`;
      if (variant !== name) facts.set(variant, { what: key === "method" ? "method" : "value", parent: name });
      walk(branch, variant, targets, key);
    }
  }
  for (const [name, node] of entries) {
    const targets = references.get(name) ?? [];
    references.set(name, targets);
    walk(node, name, targets);
  }

  const sent = new Set(["ClientRequest", "ClientNotification"]);
  for (const name of sent) for (const target of references.get(name) ?? []) sent.add(target);
  return { facts, definitions: new Set(definitions.keys()), sent };
}
