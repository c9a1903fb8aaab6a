import Type, { type Static } from "typebox";

const closed = { additionalProperties: false };

const questionFields = {
  question: Type.String(),
  options: Type.Optional(Type.Array(Type.String(), { description: "Leave out for free text." })),
  multiSelect: Type.Optional(Type.Boolean()),
  secret: Type.Optional(Type.Boolean()),
};

export const ScriptedQuestion = Type.Object(questionFields, closed);
export type ScriptedQuestion = Static<typeof ScriptedQuestion>;

const tokens = (description: string) => Type.Optional(Type.Integer({ minimum: 0, description }));

export const Usage = Type.Object(
  {
    input: tokens("Input tokens that were neither read from the cache nor written to it."),
    output: tokens("Output tokens, with the reasoning tokens."),
    cacheRead: tokens("Input tokens read from the cache."),
    cacheWrite: tokens("Input tokens written to the cache."),
    reasoning: tokens("The part of `output` spent on thinking. Not every API reports it."),
  },
  { ...closed, description: "The token counts of the response that this step is part of." },
);
export type Usage = Static<typeof Usage>;

const RelativeTime = Type.Object(
  { secondsFromNow: Type.Integer() },
  { ...closed, description: "Sent as a Unix time in seconds, such as when a usage limit resets." },
);

/** What a model step can do. A step has exactly one of these. */
export const MODEL_ACTIONS = {
  say: Type.String({ description: "Send this text and end the response." }),
  stream: Type.String({ description: "Send this text and keep the response open for the next step." }),
  think: Type.String({ description: "Send this text as thinking and keep the response open for the next step." }),
  cut: Type.Literal(true, { description: "Drop the connection in the middle of the response." }),
  hold: Type.String({ description: "Keep the response open until a `release` of this name." }),
  fail: Type.String({ description: "End the response with an error that has this message." }),
  ask: Type.Object(
    {
      ...questionFields,
      also: Type.Optional(Type.Array(ScriptedQuestion, { description: "Further questions in the same call." })),
      blocking: Type.Optional(Type.Boolean({ default: true })),
    },
    { ...closed, description: "Call the agent's question tool." },
  ),
  run: Type.Object(
    {
      command: Type.String(),
      approval: Type.Optional(Type.Boolean({ description: "Call it in the way that makes the agent ask first." })),
      background: Type.Optional(Type.Boolean()),
    },
    { ...closed, description: "Call the agent's shell tool." },
  ),
  write: Type.Object(
    { file: Type.String(), content: Type.String() },
    { ...closed, description: "Call the agent's editing tool to create a file in the workspace." },
  ),
  call: Type.Object(
    { tool: Type.String(), input: Type.Unknown(), namespace: Type.Optional(Type.String()) },
    { ...closed, description: "Call any tool by the agent's own name for it." },
  ),
};

/** The keys that may stand beside a step's action. */
const MODEL_MODIFIERS = {
  optional: Type.Optional(Type.Boolean({ description: "The scenario passes even if this step goes unused." })),
  repeat: Type.Optional(Type.Boolean({ description: "Serve request after request, until a later `when` holds." })),
  when: Type.Optional(
    Type.String({
      description:
        "Text that the request's newest prompts or tool results must contain. If they do not, an optional step is passed over.",
    }),
  ),
  find: Type.Optional(
    Type.String({
      description:
        "A regular expression. Its last match in the request's JSON is `${found}` in this step's tool call, for a path or an id that the agent makes up.",
    }),
  ),
  lane: Type.Optional(Type.String({ description: "`subagent` for a subagent's requests. Each lane has its order." })),
  prompt: Type.Optional(
    Type.String({
      minLength: 1,
      description:
        "Steps with the same `prompt` are a script of their own. Each session that is sent this text plays it from the start.",
    }),
  ),
  more: Type.Optional(
    Type.Boolean({
      description: "With `say` or a tool call: the response goes on, with another block or a parallel call.",
    }),
  ),
  end: Type.Optional(
    Type.Enum(["refusal", "token-limit"], {
      description:
        "With `say`: after the text, the response ends as a refusal, or as cut off at the limit of output tokens.",
    }),
  ),
  usage: Type.Optional(Usage),
  headers: Type.Optional(
    Type.Record(Type.String(), Type.Union([Type.String(), Type.Number(), Type.Boolean(), RelativeTime]), {
      description: "HTTP headers for the response that this step is part of.",
    }),
  ),
  status: Type.Optional(
    Type.Integer({
      minimum: 400,
      maximum: 599,
      description: "With `fail`: the HTTP status. If the agent retries it, the retry takes the next step.",
    }),
  ),
  error: Type.Optional(
    Type.Record(Type.String(), Type.Unknown(), {
      description: "With `fail`: further fields of the API's error object, such as its `type`.",
    }),
  ),
};

export const ModelStep = Type.Object(
  { ...Type.Partial(Type.Object(MODEL_ACTIONS)).properties, ...MODEL_MODIFIERS },
  closed,
);
export type ModelStep = Static<typeof ModelStep>;
