import Type, { type Static, type TProperties, type TSchema } from "typebox";
import { LimitReading, Origin, Surface, TurnStatus } from "../../profiles/reading.schema.js";
import { KEY_NAMES } from "../../profiles/screen/keys.js";
import { closed, Measure, Query, Texts } from "./query.schema.js";

const optional = Type.Optional;
const text = (description: string) => optional(Type.String({ description }));
const flag = (description: string) => optional(Type.Boolean({ description }));
const object = <P extends TProperties>(properties: P, description?: string) =>
  Type.Object(properties, { ...closed, ...(description ? { description } : {}) });
const orNull = <T extends TSchema>(schema: T) => optional(Type.Union([schema, Type.Null()]));
const strings = optional(Type.Array(Type.String()));

export const Size = Type.String({ pattern: "^[1-9][0-9]{1,3}x[1-9][0-9]{1,4}$", description: "Such as `91x29`." });

export const Only = Type.Union(Texts.anyOf, {
  description:
    "Such as `with status-card`, `without previews`, `variant narrow`, `codex` or `claude >=2.1.251`. Any of a list.",
});

const Send = object({
  text: Type.String(),
  id: text("The message's id, which also names its Watch. By default `m1`, `m2` and so on."),
  wait: optional(Type.Enum(["keyboard", "idle"])),
  outcome: optional(
    Type.Enum(["accepted", "dispatched", "refused", "waiting", "duplicate", "uncertain"], {
      description: "How far it gets within this step. `uncertain` restarts the controller before the input.",
      default: "accepted",
    }),
  ),
  reason: text("The reason that a refusal must give."),
});
export type Send = Static<typeof Send>;

const submissionFields = {
  to: text("The notification's id. By default, the latest."),
  outcome: optional(Type.Enum(["submitted", "refused"], { default: "submitted" })),
  reason: text("The reason that a refusal must give."),
};
const Decision = Type.Enum(["once", "deny"]);
const Answer = object({ values: Type.Array(Texts, { description: "One entry per question." }), ...submissionFields });
const Approve = object({
  decision: Decision,
  via: optional(Type.Enum(["keys", "app-server"], { default: "keys" })),
  ...submissionFields,
});

export const ExpectedTurn = object({
  prompt: optional(Type.String()),
  origin: optional(Origin),
  status: optional(TurnStatus),
  finalText: optional(Type.Union([Type.String(), Type.Null()])),
  says: optional(Type.Array(Type.String(), { description: "Every assistant message, in order." })),
  hears: optional(
    Type.Array(object({ text: Type.String(), origin: optional(Origin), sender: optional(Type.String()) }), {
      description: "Every user message, in order, by a part of its text.",
    }),
  ),
});
export type ExpectedTurn = Static<typeof ExpectedTurn>;

export const PrintedTurn = object({
  status: Type.Enum(["completed", "failed", "interrupted", "cut-off"], {
    description:
      "`cut-off`: the process was stopped, and may have written no closing line. Any reading but `completed` is right.",
  }),
  finalText: optional(Type.String({ description: "Of a completed turn." })),
});
export type PrintedTurn = Static<typeof PrintedTurn>;

/** What an `expect` step can ask for. It has exactly one of the keys in `EXPECTATION_KINDS`. */
const Expectation = object({
  notified: optional(Type.Enum(["question", "approval", "completed", "interrupted", "failed", "lost"])),
  watch: text("With `notified`: which Watch. By default, the latest."),
  text: text("With `notified`: its text."),
  mode: optional(Type.Enum(["exact", "best-effort"], { default: "exact" })),
  answerable: flag("With `notified`."),
  reason: text("With `notified` or `receipt`."),
  receipt: optional(Type.Enum(["confirmed", "unconfirmed"], { description: "The outcome of the latest answer." })),
  dispatched: text("The id of an earlier Send that was waiting."),
  accepted: text("The id of an earlier Send that was waiting or only dispatched."),
  turnOf: text("With `accepted`: the Watch whose turn took the message."),
  quiet: flag("The controller has notified nothing and made no input since the last expectation was met."),
  turns: optional(Type.Array(ExpectedTurn, { description: "The turns that every reader must give, in order." })),
  child: optional(
    object(
      { subagent: Type.Boolean(), turns: Type.Array(ExpectedTurn) },
      "The newest transcript, with any that it continues, is a subagent's or a fork's: it names its parent, and gives these turns.",
    ),
  ),
  stream: optional(Type.Array(PrintedTurn, { description: "The turns in the latest child's output so far." })),
  prompt: text("Text that the model has received in a prompt, `times` times (by default once)."),
  result: text("Text that the model has received in a tool's result."),
  times: optional(Type.Integer({ minimum: 0 })),
  file: text("A path in the workspace."),
  exists: flag("With `file`."),
  content: text("With `file`: all of it."),
  agent: optional(Measure),
  equals: optional(Type.Unknown({ description: "With `agent`: the value. By default, true." })),
  equalsMeasure: optional(Measure),
  check: text("With `agent`: the check's id."),
});
export type Expectation = Static<typeof Expectation>;

const Checkpoint = object(
  {
    id: Type.String(),
    surface: optional(Type.Enum(Surface.enum, { default: "composer" })),
    running: flag("Wait until the witness says so."),
    held: text("Wait until the model is in this hold."),
    shows: optional(Texts),
    hides: optional(Texts),
    view: optional(Type.String()),
    draft: optional(Type.Union([Type.String(), Type.Null()])),
    question: orNull(
      object({
        text: optional(Type.String()),
        options: strings,
        selected: optional(Type.Union([Type.Integer(), Type.Null()])),
        blocking: optional(Type.Boolean()),
        collapsed: optional(Type.Boolean()),
        multiSelect: optional(Type.Boolean()),
      }),
    ),
    approval: optional(
      object({
        kind: optional(Type.String()),
        command: optional(Type.String()),
        file: optional(Type.String()),
        selected: optional(Type.Integer()),
        sameAs: text("An earlier checkpoint that showed this same dialog."),
        differsFrom: text("An earlier checkpoint that showed another one."),
      }),
    ),
    models: optional(
      object(
        {
          page: optional(Type.String()),
          options: strings,
          current: optional(Type.Union([Type.String(), Measure])),
          catalogue: optional(Measure),
          effort: optional(Type.String()),
        },
        "A `catalogue` measures the agent's own list; the options are as many of those as the screen numbers.",
      ),
    ),
    startup: optional(object({ options: strings, selected: optional(Type.Integer()) })),
    limit: orNull(LimitReading.properties.state),
    status: optional(
      Type.Array(Type.Enum(["version", "sessionId"]), {
        description: "What the status card shows; the witnesses give the values. Empty: no card counts.",
      }),
    ),
    clipped: flag("With `status`: the top of the card is out of view, so it gives no version."),
    session: optional(
      object(
        { sameAs: optional(Type.String()), differsFrom: optional(Type.String()) },
        "Wait until the witness names the session of an earlier checkpoint, by its `status` or last turn, or another.",
      ),
    ),
  },
  "Hold the agent still, take a frame, and write down what the witnesses say of it.",
);
export type Checkpoint = Static<typeof Checkpoint>;

const Wait = object({
  held: text("The model is in this hold."),
  running: flag("The witness says so."),
  ready: flag("The agent takes input."),
  shows: optional(Texts),
  hides: optional(Texts),
  event: optional(Query),
  exited: flag("The latest child has ended."),
  turnsEnded: optional(Type.Integer({ minimum: 1, description: "The latest child has closed this many turns." })),
  asked: flag("The latest child waits for an approval or an answer."),
  ms: optional(Type.Integer({ minimum: 0, description: "Only where the time itself is what is being tried." })),
});
export type Wait = Static<typeof Wait>;

/** What a step can do. A step has exactly one of these. */
export const STEP_ACTIONS = {
  send: Type.Union([Type.String(), Send]),
  watch: Type.Union([
    Type.String(),
    object({
      id: Type.String(),
      mode: optional(Type.Enum(["exact", "best-effort"], { default: "exact" })),
      turnOf: text("Another Watch, whose turn this one must bind."),
    }),
  ]),
  probe: object(
    {
      id: Type.String({ description: "A later step with the same id takes the same probe further." }),
      outcome: optional(
        Type.Enum(["bound", "refused", "stopped", "asked", "scrolled"], {
          description: "How far it gets within this step.",
          default: "bound",
        }),
      ),
      reason: text("The reason that a refusal or a stop must give."),
      presses: optional(
        Type.Array(Type.Enum([...KEY_NAMES, "wheel-up", "wheel-down"]), {
          description: "All the input that follows the command and its Enter.",
        }),
      ),
    },
    "The controller learns the version and the session from /status.",
  ),
  answer: Type.Union([Type.String(), Answer]),
  approve: Type.Union([Decision, Approve]),
  controller: Type.Enum(["reconcile", "restart", "attach"]),
  expect: Expectation,
  checkpoint: Checkpoint,
  wait: Wait,
  release: Type.String({ description: "Let the model's hold of this name go." }),
  observe: object({
    name: Type.String(),
    ...Measure.properties,
    type: optional(Type.String()),
    shows: text("In place of a measure: whether the screen shows this text."),
    rows: text("In place of a measure: the rows of the screen that match this regular expression."),
    moves: optional(
      Type.Literal(true, {
        description: "In place of a measure: whether the screen keeps changing. `<name>.rows` gets the rows that do.",
      }),
    ),
    stable: optional(Type.Boolean({ default: true })),
  }),
  keys: Type.Array(Type.Enum(KEY_NAMES), { description: "A person presses these." }),
  type: Type.String({ description: "A person types this." }),
  paste: Type.String({ description: "A person pastes this." }),
  submit: Type.String({ description: "A person pastes this and presses Enter." }),
  wheel: Type.Enum(["up", "down"]),
  gesture: Type.String({ description: "A person does this, with the keys that this version takes for it." }),
  choose: Type.Union([Type.String(), Type.Array(Type.String(), { minItems: 1 })], {
    description: "A person selects the dialog's option that starts with this label, or one of these, and confirms it.",
  }),
  resize: Size,
  kill: Type.Enum(["SIGTERM", "SIGKILL"]),
  respawn: object(
    {
      argv: strings,
      in: optional(
        Type.Enum(["same-pane", "new-pane", "new-server"], {
          description: "Where it starts. `new-server` ends the terminal's server, and starts another.",
          default: "same-pane",
        }),
      ),
    },
    "Start the agent again, or this other program.",
  ),
  shell: Type.String({
    description:
      "Run this command in the workspace. An `action` event named `shell` has its `stdout`, and as `records` the lines that are JSON objects. It must succeed.",
  }),
  spawn: object(
    {
      id: text("Names the child in its events. By default `c1`, `c2` and so on."),
      prompt: text("Run one turn that prints JSON events."),
      resume: text("With `prompt`: an earlier child, whose session this one continues."),
      session: flag("Start the process that takes messages on standard input, and make its handshake."),
      open: flag("Leave standard input open, as `session` does."),
      args: optional(Type.Array(Type.String(), { description: "Further flags; on their own, all the arguments." })),
    },
    "Start the agent as a child on pipes. Later steps are about the latest child.",
  ),
  client: object(
    {
      send: text("A prompt."),
      approve: optional(Decision),
      answer: optional(Texts),
      interrupt: optional(Type.Literal(true)),
      write: optional(Type.Unknown({ description: "Any line: a text as it is, anything else as JSON." })),
    },
    "Write to the latest child as a client of its protocol would. It has exactly one of these keys.",
  ),
  signal: Type.Enum(["SIGINT", "SIGTERM", "SIGKILL", "EOF"], {
    description: "Signal the latest child. `EOF` closes its standard input.",
  }),
  action: object(
    { name: Type.String(), input: optional(Type.Record(Type.String(), Type.Unknown())) },
    "Do something beside the agent, such as running its CLI. The input may hold `${sessionId}`.",
  ),
};

export const Step = object({
  ...Type.Partial(Type.Object(STEP_ACTIONS)).properties,
  only: optional(Only),
  instance: text("Which of the `others` the step is for. The controller drives only the first agent."),
  settle: flag("False goes on at once after a person's input, without waiting for the screen."),
});
export type Step = Static<typeof Step>;
