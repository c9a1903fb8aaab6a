import { type Change, type ChangeGrade, change, type Phrase, phrase } from "../../reports/diff/change.js";
import { howMany } from "../../reports/diff/wording.js";
import { missingFrom } from "./pairs.js";
import type { Fact, SchemaFacts } from "./schema-facts.js";

/** What one schema has and the other lacks, inside something that both have. */
function onlyIn(has: SchemaFacts, lacks: SchemaFacts, what: Fact["what"]): string[] {
  return missingFrom(has.facts, lacks.facts).filter((name) => {
    const fact = has.facts.get(name);
    return fact?.what === what && (lacks.definitions.has(fact.parent) || lacks.facts.has(fact.parent));
  });
}

/** The definition or method that a fact belongs to. */
function rootOf({ facts }: SchemaFacts, name: string): string {
  let root = name;
  for (let fact = facts.get(root); fact && fact.parent.length < root.length; fact = facts.get(root)) root = fact.parent;
  return facts.get(root)?.parent ?? root;
}

const within = (inner: string, outer: string) =>
  outer === "any" || inner.split(" | ").every((type) => outer.split(" | ").includes(type));

const named = (name: string): Phrase => phrase`${name}`;

export function schemaChanges(was: SchemaFacts, now: SchemaFacts): Change[] {
  const isSent = (name: string) => now.sent.has(rootOf(now, name));
  const newFields = onlyIn(now, was, "field");
  const kept = [...now.facts.keys()].filter((name) => was.facts.get(name)?.what === "field").sort();
  const isRequired = (side: SchemaFacts, name: string) => side.facts.get(name)?.required === true;
  const demanded = [...newFields, ...kept].filter(
    (name) => isRequired(now, name) && !isRequired(was, name) && isSent(name),
  );
  const loosened = kept.filter((name) => isRequired(was, name) && !isRequired(now, name) && !isSent(name));

  const typeOf = (side: SchemaFacts, name: string) => side.facts.get(name)?.type ?? "";
  const retyped = kept.filter((name) => typeOf(was, name) !== typeOf(now, name));
  // A client may go on sending what it sent, and is given nothing that it was not given before.
  const harmless = retyped.filter((name) => {
    const [from, to] = [typeOf(was, name), typeOf(now, name)];
    return isSent(name) ? within(from, to) : within(to, from);
  });
  const withTypes = (name: string) => phrase`${name}: from ${typeOf(was, name)} to ${typeOf(now, name)}`;

  const findings: [ChangeGrade, noun: string, state: string, names: string[], item?: typeof named][] = [
    ["breaking", "method", "gone", onlyIn(was, now, "method")],
    ["breaking", "field", "gone", onlyIn(was, now, "field")],
    ["breaking", "enum value", "gone", onlyIn(was, now, "value")],
    ["breaking", "field", "now required of a client", demanded],
    ["breaking", "field", "no longer always given", loosened],
    ["breaking", "field", "of another type", retyped.filter((name) => !harmless.includes(name)), withTypes],
    ["notable", "method", "new", onlyIn(now, was, "method")],
    ["notable", "enum value", "new", onlyIn(now, was, "value")],
    ["cosmetic", "field", "new", newFields.filter((name) => !demanded.includes(name))],
    ["cosmetic", "field", "of another, compatible type", harmless, withTypes],
  ];
  return findings.flatMap(([grade, noun, state, names, item = named]) =>
    names.length > 0 ? change(grade, "schema", [howMany(names.length, noun, state)], { items: names.map(item) }) : [],
  );
}
