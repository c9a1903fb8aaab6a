import Type, { type Static, type TProperties, type TSchema } from "typebox";
import { KEY_NAMES } from "../../profiles/screen/keys.js";
import { Command } from "./command.schema.js";

const nullable = <T extends TSchema>(schema: T) => Type.Union([schema, Type.Null()]);
const optionalText = (description?: string) => Type.Optional(Type.String(description ? { description } : {}));
const Fields = Type.Record(Type.String(), Type.Unknown());

const event = <Name extends string, Properties extends TProperties>(
  type: Name,
  description: string,
  properties: Properties,
) =>
  Type.Object(
    {
      t: Type.Number({ description: "Milliseconds since the run began. Line order, not time, orders the events." }),
      type: Type.Literal(type),
      instance: optionalText("Which agent, in a run with several. Absent for the first."),
      synthetic: Type.Optional(Type.Boolean({ description: "Added or moved by a synthetic fault." })),
      ...properties,
    },
    { description },
  );

export const Input = Type.Union([
  Type.Object({ key: Type.Enum(KEY_NAMES) }),
  Type.Object({ type: Type.String() }),
  Type.Object({ paste: Type.String() }),
  Type.Object({ wheel: Type.Enum(["up", "down"]) }),
]);

export const Actor = Type.Enum(["controller", "runner", "person"], {
  description: "`runner` stands in for a controller that refused; `person` is the scenario playing the user.",
});
export type Actor = Static<typeof Actor>;

export const RequestSummary = Type.Object({
  purpose: Type.String({
    description: "`turn`, or a side request: `title`, `suggestion`, `review`, `count-tokens`, `other`.",
  }),
  path: Type.String(),
  lane: optionalText("`subagent` for a subagent's request."),
  model: optionalText(),
  effort: optionalText(),
  sessionId: optionalText(),
  turnId: optionalText(),
  tools: Type.Array(Type.String(), { description: "The names of the tools on offer." }),
  prompts: Type.Array(Type.String(), { description: "Every user text in the history, less the vendor's own." }),
  results: Type.Array(Type.Object({ callId: Type.String(), output: Type.String() })),
  fresh: Type.Array(Type.String(), { description: "The prompts and outputs that follow the model's last words." }),
});
export type RequestSummary = Static<typeof RequestSummary>;

export const TruthField = Type.Object({
  value: Type.Unknown(),
  source: Type.String({
    description: "`scenario`, `model`, `thread-status`, `session-file`, `stop-hook` or `manifest`.",
  }),
  volatile: Type.Optional(Type.Boolean({ description: "Differs from run to run, so the behaviour hash omits it." })),
});
export type TruthField = Static<typeof TruthField>;

export const TimelineEvent = Type.Union([
  event("frame", "The viewport, whenever it changed.", {
    ansi: Type.String({ description: "Rows of text and SGR sequences, joined by LF." }),
    cols: Type.Integer(),
    rows: Type.Integer(),
    cursor: nullable(Type.Object({ x: Type.Integer(), y: Type.Integer(), visible: Type.Boolean() })),
    title: nullable(Type.String()),
  }),
  event("input", "Input, logged as it is handed to the terminal.", { by: Actor, input: Input }),
  event("terminal", "A message to or from the terminal's own API.", {
    direction: Type.Enum(["request", "reply"]),
    message: Type.Unknown(),
  }),
  event("process", "A process's identity, whenever it changed.", {
    role: Type.Enum(["agent", "backend"]),
    alive: Type.Boolean(),
    pid: Type.Integer(),
    startTime: nullable(Type.String()),
    pane: optionalText("Names the terminal server and the pane. Output and resizing leave it alone."),
    version: optionalText(),
    openTranscripts: Type.Optional(Type.Array(Type.String())),
  }),
  event("model.request", "A request that reached the scripted model.", {
    request: Type.Integer(),
    ...RequestSummary.properties,
  }),
  event("model.step", "A step of the script, as the model begins it.", {
    request: Type.Integer(),
    step: Type.Integer(),
    action: Type.String(),
    text: optionalText("The text sent, the error's message or the hold's name."),
    callId: optionalText(),
  }),
  event("model.end", "A scripted response ends. Logged before its last bytes go out.", {
    request: Type.Integer(),
    outcome: Type.Enum(["final", "call", "refusal", "token-limit", "error", "abandoned", "unscripted"]),
    text: Type.String({ description: "All the text that the response carried." }),
  }),
  event("outbound", "A request to the outside, which the proxy refused.", { target: Type.String() }),
  event("rpc", "An app-server message.", {
    peer: Type.String({ description: "`tui`, `client` (the recorder's own) or `guest` (anyone else)." }),
    connection: Type.Integer(),
    direction: Type.Enum(["to-server", "from-server"]),
    by: Type.Optional(Actor),
    message: Fields,
  }),
  event("rpc.closed", "An app-server connection ended.", { peer: Type.String(), connection: Type.Integer() }),
  event("child.start", "The agent was started on pipes, with no terminal.", {
    child: Type.String({ description: "Names this process in the run." }),
    args: Type.Array(Type.String()),
    protocol: Type.Enum(["stream", "rpc", "text"], {
      description: "What it prints: the agent's JSON events, app-server messages, or anything else.",
    }),
  }),
  event("child.line", "A whole line to or from an agent on pipes.", {
    child: Type.String(),
    pipe: Type.Enum(["stdin", "stdout", "stderr"]),
    record: Type.Unknown({ description: "The line, parsed; a line that is not JSON stays a string." }),
  }),
  event("child.signal", "A signal was sent to an agent on pipes. `EOF` is the closing of its standard input.", {
    child: Type.String(),
    signal: Type.Enum(["SIGINT", "SIGTERM", "SIGKILL", "EOF"]),
  }),
  event("child.exit", "An agent on pipes ended. All its lines come before this.", {
    child: Type.String(),
    code: nullable(Type.Integer()),
    signal: nullable(Type.String()),
  }),
  event("transcript", "A whole line appended to a transcript.", {
    file: Type.String(),
    record: Type.Unknown({ description: "The line, parsed; a line that is not JSON stays a string." }),
  }),
  event("session", "The agent's session file, whenever it changed. Null once it is gone.", {
    file: Type.String(),
    content: nullable(Fields),
  }),
  event("hook", "A hook ran.", {
    payload: Fields,
    variables: Type.Optional(Type.Array(Type.String(), { description: "Names, never values, that the agent set." })),
  }),
  event("file", "A file, as the runner found it.", {
    path: Type.String(),
    sha256: nullable(Type.String()),
    bytes: nullable(Type.Integer()),
  }),
  event("action", "The result of something done beside the agent, such as running its CLI.", {
    name: Type.String(),
    result: Type.Unknown(),
  }),
  event("step", "A step of the scenario began, ended or could not be done.", {
    index: Type.Integer(),
    phase: Type.Enum(["start", "end", "failed"]),
    reason: optionalText(),
  }),
  event("command", "What the controller was told, with any fresh id that it needs.", { command: Command }),
  event("intent", "What the controller, or the runner in its place, set out to do.", { by: Actor, intent: Fields }),
  event("notice", "What the controller said during the recording. Replay works these out again.", { notice: Fields }),
  event("observation", "Something that this version does.", {
    name: Type.String(),
    value: Type.Unknown(),
    stable: Type.Boolean({ description: "A second recording reproduces it, so the behaviour hash covers it." }),
  }),
  event("truth", "What the witnesses said at a checkpoint.", {
    checkpoint: Type.String(),
    frame: Type.Integer({
      description: "The position of the graded frame on the timeline, from 0; -1 with no terminal.",
    }),
    fields: Type.Record(Type.String(), TruthField),
  }),
]);
export type TimelineEvent = Static<typeof TimelineEvent>;

export type EventOf<Name extends TimelineEvent["type"]> = Extract<TimelineEvent, { type: Name }>;

/** An event before the timeline has given it a time. */
export type UntimedEvent = TimelineEvent extends infer Each ? (Each extends unknown ? Omit<Each, "t"> : never) : never;

export type Emit = (event: UntimedEvent) => void;

export type Frame = Pick<EventOf<"frame">, "ansi" | "cols" | "rows" | "cursor" | "title">;
