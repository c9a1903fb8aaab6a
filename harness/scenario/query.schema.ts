import Type, { type Static } from "typebox";
import { TimelineEvent } from "../../recorders/timeline/events.schema.js";

export const closed = { additionalProperties: false };

/** One value or a list of them. */
export const Texts = Type.Union([Type.String(), Type.Array(Type.String())]);

export const queryFields = {
  type: Type.Enum<string[]>(
    TimelineEvent.anyOf.map((event) => event.properties.type.const),
    { description: "The kind of timeline event." },
  ),
  where: Type.Optional(
    Type.Record(Type.String(), Type.Unknown(), {
      description: "Values by dotted path, in which `*` is any item or key. Null stands for an absent value too.",
    }),
  ),
  has: Type.Optional(Type.String({ description: "A dotted path at which the event has a value, whatever it is." })),
  contains: Type.Optional(Type.Union(Texts.anyOf, { description: "Each occurs in some string of the event." })),
  since: Type.Optional(Type.String({ description: "Only events after the checkpoint with this id." })),
  before: Type.Optional(Type.String({ description: "Only events before the checkpoint with this id." })),
};

export const Query = Type.Object(queryFields, { ...closed, description: "Selects events on the timeline." });
export type Query = Static<typeof Query>;

export const Measure = Type.Object(
  {
    ...queryFields,
    pick: Type.Optional(Type.String({ description: "A dotted path to take from each event." })),
    match: Type.Optional(
      Type.String({ description: "A regular expression. Keeps the picked texts that match, cut to the first group." }),
    ),
    mask: Type.Optional(Type.String({ description: "A regular expression. What it matches becomes `*`." })),
    as: Type.Optional(
      Type.Enum(["any", "count", "distinct", "list", "set", "keys", "last", "length", "sha256"], {
        description:
          "How to sum the values up. `distinct` counts the different ones. `length` and `sha256` are of the last one.",
        default: "any",
      }),
    ),
  },
  { ...closed, description: "Works one value out from the timeline." },
);
export type Measure = Static<typeof Measure>;
