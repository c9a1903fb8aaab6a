import Type, { type Static } from "typebox";
import { Evidence } from "../diff/diff.schema.js";

const nullable = (description: string) => Type.Union([Type.String(), Type.Null()], { description });
const releases = { first: Type.String(), last: Type.String() };

const STATUSES = ["seen", "partly-gone", "gone", "no-longer-seen"] as const;
const where = Type.Optional(Type.String({ description: "Where it was lost, if not everywhere, such as `in tmux`." }));

export const Period = Type.Object({
  status: Type.Enum(STATUSES, {
    description: "`no-longer-seen`: some runs had it without setting out to cause it, and now lack it.",
  }),
  first: Type.String({ description: "The first release that is known to be so." }),
  after: nullable("The last release that is known not to be so. Null if no earlier run looked for it."),
  last: Type.Optional(Type.String({ description: "The last release of the period on which any run shows it." })),
  where,
  still: Type.Optional(Type.String({ description: "Where it remains, such as `in headless runs`." })),
});
export type Period = Static<typeof Period>;

export const Range = Type.Object({
  ...releases,
  goneIn: nullable("The release on which it is first gone or partly gone. Null if there is none."),
  where,
  exact: Type.Boolean({ description: "False if a release that was not observed may lie beside either end." }),
});
export type Range = Static<typeof Range>;

export const WhenMatch = Type.Object({
  agent: Type.String(),
  area: Type.String(),
  what: Type.String({ description: "As in the facts: `row`, `kind`, `field`, `flag` and so on." }),
  name: Type.String({ description: "For text on screen, the commonest masked row that holds it." }),
  status: Type.Enum(STATUSES, { description: "That of its last period." }),
  summary: Type.String({ description: "Its periods as a sentence." }),
  periods: Type.Array(Period),
  ranges: Type.Array(Range),
  forms: Type.Array(Type.Object({ ...releases, form: Type.String() }), {
    description: "A field's JSON types, an observation's value, or what a setting or method did, by release.",
  }),
  now: nullable("What most likely stands in its place, if it is gone."),
  evidence: Evidence,
  show: nullable("The command that shows the evidence, or the name of a schema file in the corpus."),
});
export type WhenMatch = Static<typeof WhenMatch>;

export const WhenDocument = Type.Object({
  text: Type.String(),
  answer: Type.Array(Type.String(), {
    description: "The overall answer: a line for each agent that has a match, and then its remarks.",
  }),
  matches: Type.Array(WhenMatch),
  otherCase: Type.Boolean({ description: "The matches differ from the text in upper or lower case." }),
  near: Type.Array(Type.String(), { description: "Where nothing matches: names and rows that are like it." }),
});
export type WhenDocument = Static<typeof WhenDocument>;
