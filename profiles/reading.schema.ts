import Type, { type Static, type TSchema } from "typebox";

const nullable = <T extends TSchema>(schema: T, description?: string) =>
  Type.Union([schema, Type.Null()], description ? { description } : {});
const text = (description?: string) => nullable(Type.String(), description);

export const ProfileBinding = Type.Object({
  id: Type.String(),
  match: Type.Enum(["recorded", "between", "nearest"], {
    description: "The version was recorded, lies between two recorded ones, or lies outside them all.",
  }),
});
export type ProfileBinding = Static<typeof ProfileBinding>;

export const Surface = Type.Enum(["composer", "question", "approval", "menu", "panel", "startup", "unknown"], {
  description: "Who owns the keyboard.",
});
export type Surface = Static<typeof Surface>;

export const Activity = Type.Enum(["idle", "working", "unknown"], {
  description: "Whether a turn runs. A turn that waits on a blocking question or an approval is `working`.",
});
export type Activity = Static<typeof Activity>;

export const Option = Type.Object({
  label: Type.String({ description: "Whole, with wrapped rows joined, and without its number or key hint." }),
  description: text(),
  key: text("The character that picks it, such as its number."),
  checked: Type.Optional(Type.Boolean({ description: "In a multi-select question." })),
  builtIn: Type.Optional(Type.Boolean({ description: "Added by the agent, such as the entry for free text." })),
});
export type Option = Static<typeof Option>;

const selected = nullable(Type.Integer(), "Index of the highlighted option; null unless exactly one plainly is.");

export const QuestionReading = Type.Object({
  blocking: Type.Boolean(),
  collapsed: Type.Boolean({ description: "Only announced above the composer, which keeps the keyboard." }),
  text: text(),
  options: Type.Array(Option),
  selected,
  multiSelect: Type.Boolean(),
  index: Type.Integer({ description: "Which of `count` questions is shown, from 0; `count` on a review page." }),
  count: Type.Integer(),
});
export type QuestionReading = Static<typeof QuestionReading>;

export const ApprovalReading = Type.Object({
  kind: Type.Enum(["command", "edit", "plan", "other"]),
  command: text(),
  file: text(),
  options: Type.Array(Option),
  selected,
  fingerprint: Type.String({ description: "Of the dialog's own region. Selection and outside output leave it alone." }),
});
export type ApprovalReading = Static<typeof ApprovalReading>;

export const StatusReading = Type.Object({
  version: text(),
  sessionId: text(),
  model: text(),
  directory: text(),
  fields: Type.Record(Type.String(), Type.String(), { description: "Every labelled row, under the agent's label." }),
  clipped: Type.Boolean({ description: "The top of the card has scrolled out of view." }),
});
export type StatusReading = Static<typeof StatusReading>;

export const ModelsReading = Type.Object({
  options: Type.Array(Option, { description: "The models, or the effort levels on that page of the picker." }),
  selected,
  page: Type.Enum(["model", "effort"]),
  current: text("The label of the option in use."),
  effort: text(),
  hidden: Type.Integer({ description: "How many more entries the list says it has out of view." }),
});
export type ModelsReading = Static<typeof ModelsReading>;

export const StartupReading = Type.Object({
  heading: text("The dialog's title or question."),
  options: Type.Array(Option, { description: "In screen order. Empty on a page that only asks for Enter." }),
  selected,
});
export type StartupReading = Static<typeof StartupReading>;

export const LimitReading = Type.Object({
  state: Type.Enum(["near", "reached", "waiting"], {
    description: "`waiting`: the limit is reached, and the agent will start a turn by itself once it resets.",
  }),
  text: Type.String({ description: "The agent's own words, which often name the limit and when it resets." }),
});
export type LimitReading = Static<typeof LimitReading>;

export const ScreenReading = Type.Object({
  surface: Surface,
  activity: Activity,
  view: text("Which menu, panel or start-up dialog, such as `model-picker`, `status` or `trust`."),
  draft: text("What a person typed; never a placeholder or ghost suggestion."),
  question: nullable(QuestionReading),
  approval: nullable(ApprovalReading),
  status: nullable(StatusReading, "From a /status card or panel that nothing has followed."),
  models: nullable(ModelsReading),
  startup: Type.Optional(StartupReading),
  limit: Type.Optional(nullable(LimitReading, "From a notice of a usage limit that no later turn has followed.")),
});
export type ScreenReading = Static<typeof ScreenReading>;

export const Origin = Type.Enum(["human", "peer", "plugin", "channel", "system", "unknown"]);
export type Origin = Static<typeof Origin>;

export const Message = Type.Object({
  role: Type.Enum(["user", "assistant"]),
  text: Type.String(),
  origin: Type.Optional(Origin),
  sender: Type.Optional(Type.String({ description: "The peer, plugin or channel, by name." })),
  clientId: Type.Optional(Type.String({ description: "The id that the submitting client gave a user message." })),
});
export type Message = Static<typeof Message>;

export const Question = Type.Object({
  id: Type.String(),
  text: Type.String(),
  options: Type.Array(Type.String()),
  multiSelect: Type.Boolean(),
  secret: Type.Boolean(),
  previews: Type.Optional(Type.Boolean({ description: "Its options come with previews, in a dialog of their own." })),
});
export type Question = Static<typeof Question>;

export const Receipt = Type.Object({
  question: Type.String({ description: "The id of the question answered." }),
  values: Type.Array(Type.String()),
  clientId: text(),
  turnId: Type.String({ description: "The turn that took the answer, which may be later than the one that asked." }),
});
export type Receipt = Static<typeof Receipt>;

export const Ask = Type.Object(
  {
    id: Type.String({ description: "The tool call's id." }),
    blocking: Type.Boolean(),
    questions: Type.Array(Question),
    state: Type.Enum(["open", "resolved", "retired"], {
      description: "`retired`: its turn was interrupted or failed before it was answered.",
    }),
    receipts: Type.Array(Receipt, { description: "Each answer that the agent natively took, in order." }),
    requestId: Type.Optional(
      Type.Union([Type.String(), Type.Number()], { description: "The app-server request that awaits the reply." }),
    ),
  },
  { description: "One tool call that puts questions to the person." },
);
export type Ask = Static<typeof Ask>;

export const ApprovalRequest = Type.Object({
  requestId: Type.Union([Type.String(), Type.Number()]),
  kind: Type.Enum(["command", "edit", "other"], {
    description: "As the dialog reads. `other` is an MCP tool's call, or a request for permissions.",
  }),
  permissions: Type.Optional(
    Type.Record(Type.String(), Type.Unknown(), { description: "What a request for permissions asks to be granted." }),
  ),
});
export type ApprovalRequest = Static<typeof ApprovalRequest>;

export const TurnStatus = Type.Enum(["running", "completed", "interrupted", "failed", "unknown"]);
export type TurnStatus = Static<typeof TurnStatus>;

export const Turn = Type.Object({
  id: Type.String(),
  origin: Origin,
  prompt: text(),
  finalText: text("Null until the turn has completed."),
  messages: Type.Array(Message, { description: "All of them, from the prompt on, steered and absorbed ones too." }),
  status: TurnStatus,
  asks: Type.Array(Ask),
  approvalRequests: Type.Optional(
    Type.Array(ApprovalRequest, { description: "The app-server's requests for approval that await a reply." }),
  ),
});
export type Turn = Static<typeof Turn>;

export const Conversation = Type.Object({
  sessionId: text(),
  parentSessionId: Type.Optional(Type.String({ description: "The session that it was forked or spawned from." })),
  subagent: Type.Optional(Type.Boolean({ description: "An agent started it, and no person writes its prompts." })),
  missingHistory: Type.Optional(
    Type.String({
      description: "Its earlier turns are in another file, which was not read: the id in that file's name.",
    }),
  ),
  version: text("The version of the process that wrote the records: the backend, for an agent that has one."),
  turns: Type.Array(Turn, {
    description: "In causal order. Local commands, wrapper rows and rewound turns are left out.",
  }),
  unknownKinds: Type.Record(Type.String(), Type.Integer()),
});
export type Conversation = Static<typeof Conversation>;

const parsed = { file: Type.String(), profile: ProfileBinding };
export const ParsedScreen = Type.Object({ ...parsed, ...ScreenReading.properties });
export const ParsedConversation = Type.Object({
  ...parsed,
  ...Conversation.properties,
  skippedLines: Type.Optional(Type.Integer({ description: "How many lines were corrupt. Absent when none was." })),
});
