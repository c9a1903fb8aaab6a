// Changes to the schema that the agent generates for its own protocol.
import { type Change, phrase } from "../../../reports/diff/change.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import { naming, overflow } from "../../../reports/diff/wording.js";
import { groupBy, groups } from "../../../reports/wording.js";
import { type Fact, idOf, parentOf, perIndex } from "../facts/fact.js";
import type { FactChange } from "../history/net.js";
import { type Comparison, ofSort, outermost } from "./comparison.js";

const within = (inner = "", outer = "") =>
  outer === "any" || inner.split("|").every((type) => outer.split("|").includes(type));

/** As a client's code would spell it. */
const spelt = ({ fact: { kind, path, value } }: FactChange) =>
  `${kind}${path === undefined ? "" : `.${path}`}${value === undefined ? "" : ` = ${value}`}`;

const squeezed = (name = "") => name.replace(/ reply$|:.*|(?:Params|Response|Notification)$|\W/g, "").toLowerCase();

/** Whether any recorded traffic carried an entry of the schema. Traffic names no types, so fields go by their siblings. */
const carried = perIndex(({ facts }) => {
  const keyOf = ({ path = "" }: Fact) => path.slice(path.lastIndexOf(".") + 1);
  const keysByHolder = (area: Fact["area"]) =>
    groupBy(
      facts.filter((fact) => fact.area === area && fact.what === "field" && !fact.path?.endsWith("[]")),
      (fact) => idOf(parentOf(fact) ?? fact),
    );
  const [recorded, defined] = [[...keysByHolder("rpc").values()].map((all) => all.map(keyOf)), keysByHolder("schema")];
  const traffic = facts.filter(({ area }) => area === "rpc" || area === "method");
  const methods = new Set(traffic.map(({ kind }) => squeezed(kind)));
  const values = new Set(traffic.flatMap(({ kind = "", value }) => [value, kind.split(":")[1]]));
  return (fact: Fact): boolean => {
    const variant = /\((\w+)\)$/.exec(fact.kind ?? "")?.[1];
    if (methods.has(squeezed(fact.kind))) return true;
    if (fact.what !== "field") return values.has(fact.value ?? variant ?? "");
    const siblings = ["type", ...(defined.get(idOf(parentOf(fact) ?? fact))?.map(keyOf) ?? [])];
    return recorded.some(
      (keys) => keys.length > 1 && keys.includes(keyOf(fact)) && keys.every((key) => siblings.includes(key)),
    );
  };
});

/** What one schema alone has, inside something that both have. The name of a definition is no part of the protocol. */
function sorted(changes: readonly FactChange[]) {
  const own = outermost(changes.filter(({ fact }) => fact.area === "schema"));
  const kinds = new Set(ofSort(own, "kind").map(({ fact }) => fact.kind));
  const isA = (sort: string) => own.filter(({ before, after }) => (before ?? after)?.value === sort);
  return {
    methods: isA("method"),
    fields: ofSort(own, "field"),
    values: [
      ...ofSort(own, "value"),
      ...isA("variant").filter(({ fact }) => !kinds.has(fact.kind?.replace(/[.(].*/, ""))),
    ],
  };
}

export function schemaChanges({ index, lost, added: allAdded, changed, report }: Comparison): Change[] {
  const [gone, added] = [sorted(lost), sorted(allAdded)];
  const kept = (aspect: FactChange["aspect"]) =>
    changed.filter((each) => each.fact.area === "schema" && each.aspect === aspect);
  const demanded = [...added.fields, ...kept("required")].filter(({ after }) => after?.sent && after.required);
  const loosened = kept("required").filter(({ after }) => !after?.required && !after?.sent);
  // A type that became a union may keep a field in some of its variants.
  const narrowed = gone.fields.filter(({ fact: { kind, path } }) =>
    allAdded.some(({ fact }) => fact.what === "field" && fact.path === path && fact.kind?.startsWith(`${kind}(`)),
  );
  // A client may go on sending what it sent, and is given nothing that it was not given before.
  const isHarmless = ({ before, after }: FactChange) =>
    after?.sent ? within(before?.type, after.type) : within(after?.type, before?.type);

  const findings: [RuleId, noun: string, state: string, changes: FactChange[]][] = [
    ["kind-gone", "method", "gone", gone.methods],
    ["field-gone", "field", "gone", gone.fields.filter((field) => !narrowed.includes(field))],
    ["choice-gone", "enum value", "gone", gone.values],
    ["field-required", "field", "now required of a client", demanded],
    ["field-optional", "field", "no longer always given", [...loosened, ...narrowed]],
    ["field-type", "field", "of another type", kept("type").filter((field) => !isHarmless(field))],
    ["kind-new", "method", "new", added.methods],
    ["value-new", "enum value", "new", added.values],
    ["field-new", "field", "new", added.fields.filter((field) => !demanded.includes(field))],
    ["field-compatible", "field", "of another, compatible type", kept("type").filter(isHarmless)],
  ];
  return findings.flatMap(([rule, noun, state, changes]) =>
    groups(changes, ({ fact }) => String(carried(index)(fact))).flatMap(([first, all]) => {
      const items =
        first.aspect === "type"
          ? all.map((field) => phrase`${spelt(field)}: from ${field.before?.type ?? ""} to ${field.after?.type ?? ""}`)
          : overflow(all.map(spelt));
      const unused = !carried(index)(first.fact) || undefined;
      return report(rule, all, naming(noun, all.map(spelt), state), { items, unused });
    }),
  );
}
