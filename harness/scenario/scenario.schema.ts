import Type, { type Static } from "typebox";
import { ModelStep } from "../../recorders/model/script.schema.js";
import { closed, Query } from "./query.schema.js";
import { ExpectedTurn, Only, Size, Step } from "./steps.schema.js";

const optional = Type.Optional;
const Id = Type.String({ pattern: "^[a-z0-9][a-z0-9-]{0,63}$" });
const Fields = Type.Record(Type.String(), Type.Unknown());
const Look = Type.Enum(["quiet", "default", "truecolor"], { default: "quiet" });

const Launch = Type.Object(
  {
    only: optional(Only),
    args: optional(Type.Array(Type.String())),
    env: optional(Type.Record(Type.String(), Type.Union([Type.String(), Type.Null()]))),
    config: optional(Fields),
    recipe: optional(Fields),
  },
  closed,
);

const agentFields = {
  launch: optional(Type.Array(Launch, { description: "Changes to how the agent starts, applied in order." })),
  setup: optional(Type.String({ description: "A shell command, run in the workspace before the agent starts." })),
  model: optional(Type.Array(Type.Object({ ...ModelStep.properties, only: optional(Only) }, closed))),
};

const settings = {
  terminal: optional(Type.Boolean({ default: true, description: "False runs the agent on pipes, with no terminal." })),
  size: optional(Size),
  look: optional(Look),
  backend: optional(
    Type.String({ description: "The backend's version, or `neighbour` for the next recorded release." }),
  ),
};

const Fault = Type.Object(
  {
    drop: optional(Query),
    delay: optional(Query),
    duplicate: optional(Query),
    edit: optional(Query),
    nth: optional(Type.Integer({ description: "Only this match, from 0; negative counts from the end." })),
    byMs: optional(Type.Number({ description: "With `delay` or `duplicate`: how much later." })),
    until: optional(Query),
    set: optional(Type.Record(Type.String(), Type.Unknown(), { description: "New values, by dotted path." })),
    replace: optional(Type.Record(Type.String(), Type.String(), { description: "New texts by regular expression." })),
  },
  { ...closed, description: "One edit to a real timeline. `until` places the event just after another's first match." },
);
export type Fault = Static<typeof Fault>;

const Outcome = Type.Object(
  {
    check: Type.String(),
    notice: optional(Fields),
    intent: optional(Fields),
    times: optional(Type.Integer({ minimum: 0, default: 1 })),
    after: optional(Query),
    turns: optional(Type.Array(ExpectedTurn)),
    neverEnded: optional(Type.String({ description: "No reader gives the turn with this prompt as ended." })),
  },
  { ...closed, description: "What must come of the edited timeline: so many notices or intents with these fields." },
);
export type Outcome = Static<typeof Outcome>;

const SyntheticCase = Type.Object(
  {
    name: Id,
    about: Type.String(),
    only: optional(Only),
    faults: Type.Array(Fault, { minItems: 1 }),
    thenMs: optional(Type.Number({ description: "Reconcile once more, this long after the last event." })),
    expect: Type.Array(Outcome, { minItems: 1 }),
  },
  closed,
);
export type SyntheticCase = Static<typeof SyntheticCase>;

const Need = Type.Union([
  Type.String({ description: "A feature whose refusal the agent's recorder knows." }),
  Type.Object(
    {
      feature: Type.String(),
      refusedWhen: Query,
      missingIn: optional(
        Type.Union(Only.anyOf, {
          description: "The releases that lack it, written as `only` is. A refusal by any other fails.",
        }),
      ),
      lacks: optional(Type.String({ description: "With `missingIn`: a sentence for reports on what they lack." })),
    },
    closed,
  ),
]);

const Topic = Type.Enum(
  [
    ...(["essentials", "sending", "activity", "questions", "origin", "traps", "hooks", "headless"] as const),
    ...(["end-transcript", "end-server", "end-headless", "end-hooks", "server", "pairs"] as const),
  ],
  { description: "The part of the agent's page that it goes in. `pairs` goes on a release's page." },
);

const Wording = Type.Object(
  {
    topic: optional(Topic),
    says: optional(Type.String({ description: "The sentence, with `{value}` and perhaps `{variant}` in it." })),
    when: optional(
      Type.Record(Type.String(), Type.String(), {
        description: "In place of `says`, by the value: a text as it is, and anything else as JSON.",
      }),
    ),
    items: optional(Type.Record(Type.String(), Type.String(), { description: "Words for a list's items, by glob." })),
  },
  { ...closed, description: "An observation as a sentence. With no topic, it is said only when it changes." },
);
export type Wording = Static<typeof Wording>;

const GuideNote = Type.Object(
  {
    only: optional(Only),
    topic: Topic,
    says: Type.String(),
    facts: optional(Type.Array(Type.String(), { description: "Each is a fact's area, a space, and its name." })),
    lists: optional(Type.String({ description: "One more such fact, whose fields and values are listed." })),
  },
  { ...closed, description: "It is said of the releases on which the scenario passes and the facts are seen." },
);
export type GuideNote = Static<typeof GuideNote>;

export const Scenario = Type.Object(
  {
    id: Id,
    about: Type.String(),
    core: optional(Type.Boolean()),
    survey: optional(
      Type.Union([Type.Boolean(), Id, Type.Array(Id)], {
        description: "It is in the survey set, as the core scenarios are. Names select those variants alone.",
      }),
    ),
    only: optional(Only),
    needs: optional(Type.Array(Need)),
    ...settings,
    variants: optional(
      Type.Array(Type.Object({ name: Id, only: optional(Only), ...settings }, closed), {
        description: "Run once for each. A step's or a launch's `only` may name one as `variant <name>`.",
      }),
    ),
    releases: optional(
      Type.Array(Type.String(), { description: "Further releases that actions name, as `backend` does." }),
    ),
    texts: optional(
      Type.Record(
        Type.String(),
        Type.Object(
          { repeat: Type.String({ minLength: 1 }), length: Type.Integer({ minimum: 0, maximum: 2_000_000 }) },
          closed,
        ),
        {
          description: "Long texts, each used as `${name}`.",
        },
      ),
    ),
    files: optional(Type.Record(Type.String(), Type.String(), { description: "By path in the workspace." })),
    ...agentFields,
    others: optional(
      Type.Array(Type.Object({ instance: Id, only: optional(Only), ...agentFields }, closed), {
        description: "Further instances of the agent, in the same workspace.",
      }),
    ),
    ready: optional(Type.Boolean({ default: true, description: "False begins the steps before the agent is ready." })),
    native: optional(Type.Boolean({ default: true, description: "False gives the controller the screen alone." })),
    locale: optional(
      Type.Boolean({ default: true, description: "False gives the terminal and the agent no locale variables." }),
    ),
    steps: Type.Array(Step, { minItems: 1 }),
    synthetic: optional(Type.Array(SyntheticCase, { description: "Each is applied to this scenario's own timeline." })),
    knownFailures: optional(
      Type.Array(Type.Object({ only: Only, check: Type.String(), reason: Type.String() }, closed)),
    ),
    observations: optional(
      Type.Record(Type.String(), Wording, { description: "By name. Only those of the built-in scenarios are used." }),
    ),
    guide: optional(
      Type.Array(GuideNote, { description: "For the agent's page. Only those of the built-in scenarios are used." }),
    ),
    notCovered: optional(
      Type.Array(Type.Object({ only: optional(Only), what: Type.String() }, closed), {
        description: "What this scenario is meant to show and cannot. Reports list it.",
      }),
    ),
  },
  closed,
);
export type Scenario = Static<typeof Scenario>;
