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

/** What a model step can do. A step has exactly one of these. */
export const MODEL_ACTIONS = {
  say: Type.String({ description: "Send this text and end the response." }),
  stream: Type.String({ description: "Send this text and keep the response open for the next step." }),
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

export const ModelStep = Type.Object(
  {
    ...Type.Partial(Type.Object(MODEL_ACTIONS)).properties,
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
  },
  closed,
);
export type ModelStep = Static<typeof ModelStep>;
