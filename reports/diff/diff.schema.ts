import Type, { type Static } from "typebox";
import { AREAS, type Area, CHANGE_GRADES } from "./change.js";
import { RULES } from "./rules.js";

const texts = (description: string) => Type.Array(Type.String(), { description });
const form = (side: string) =>
  Type.Union([Type.Object({}), Type.Null()], {
    description: `Its form in the ${side} release, with the keys of a span in the facts. Null if that release lacks it.`,
  });

export const Evidence = Type.Union([
  Type.Object({
    fixture: Type.String({ description: "Its path in the corpus." }),
    at: Type.Union([Type.Integer(), Type.Null()], { description: "The event's position, for `show --at`." }),
  }),
  Type.Null(),
]);

const side = (description: string) =>
  Type.Union(
    [
      Type.Object({
        version: Type.String(),
        ...Evidence.anyOf[0].properties,
        mark: Type.Union([Type.String(), Type.Null()], {
          description: "The masked text, key path or kind to look at.",
        }),
      }),
      Type.Null(),
    ],
    { description },
  );

const Change = Type.Object({
  rule: Type.String({ description: `More may be added. Today: ${Object.keys(RULES).join(", ")}.` }),
  grade: Type.Enum(CHANGE_GRADES),
  area: Type.Unsafe<Area>({ type: "string", enum: Object.keys(AREAS) }),
  summary: Type.String(),
  affects: Type.String({ description: "Whom the rule says it breaks." }),
  advice: Type.String({ description: "What the rule says to do about it." }),
  items: texts("What the summary counts."),
  excerpts: Type.Array(
    Type.Object({
      scenario: Type.String(),
      checkpoint: Type.String(),
      rows: texts("Masked. Each opens with `-` (before) or `+` (after)."),
    }),
  ),
  scenarios: texts("Where it was seen. Empty for what belongs to the whole release."),
  since: Type.String({ description: "The last release that is known to lack the change." }),
  first: Type.String({ description: "The first release that is known to have it." }),
  unused: Type.Optional(Type.Boolean({ description: "It is in a part of the schema that no recording carried." })),
  facts: Type.Array(
    Type.Object({
      area: Type.String(),
      what: Type.String(),
      name: Type.String(),
      id: Type.String(),
      type: Type.Enum(["gone", "partly-gone", "no-longer-seen", "new", "changed"]),
      before: form("older"),
      after: form("newer"),
      evidence: Evidence,
      sides: Type.Object({ before: side("A run just before the change."), after: side("The same run just after it.") }),
      replacement: Type.Optional(Type.String({ description: "The fact that probably stands in its place." })),
    }),
  ),
});

export const DiffDocument = Type.Object({
  agent: Type.String(),
  from: Type.String(),
  to: Type.String(),
  totals: Type.Object({ breaking: Type.Integer(), notable: Type.Integer(), cosmetic: Type.Integer() }),
  changes: Type.Array(Change, { description: "Gravest first." }),
  possible: Type.Array(Change, {
    description: "Changes whose bounds reach outside the range. They are not in `totals`.",
  }),
  compared: texts("The scenarios recorded on both sides."),
  notCompared: texts("What was left out, a sentence each."),
});
export type DiffDocument = Static<typeof DiffDocument>;
