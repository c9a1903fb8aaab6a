import Type, { type Static, type TSchema } from "typebox";
import { FINDING_NAMES } from "../../../recorders/around/finding.js";
import { AREAS, type Area } from "../../../reports/diff/change.js";
import { Range, Period as WhenPeriod } from "../../../reports/when/when.schema.js";

export type { Range };

const FACT_TYPES = [
  // On screen. A paragraph is the rows of a dialog that wrap, joined. `layout` and `keyboard` are measures, not text.
  ...(["row", "paragraph", "layout", "keyboard", "title", "heading", "option"] as const),
  // In records and schemas. A tag is markup or a marker that the agent puts in a user row's text.
  ...(["kind", "field", "value", "tag"] as const),
  ...(["command", "flag", "flag-value", "slash-command", "hook-event", "feature", "default-feature"] as const),
  // An offered tool is in the first request to the model. The agent may have others, which it loads on demand.
  ...(["tool", "offered-tool", "model"] as const),
  // An observation or a verdict has a value, which may change. An occurrence happens in a run or does not.
  ...(["observation", "verdict", "occurrence"] as const),
  // What a sweep found. `path` is then the condition under which it was tried.
  ...FINDING_NAMES,
] as const;

const optional = <T extends TSchema>(schema: T, description: string) => Type.Optional({ ...schema, description } as T);
const text = (description: string) => Type.Optional(Type.String({ description }));
const flag = (description: string) => Type.Optional(Type.Boolean({ description }));

/** How a fact appears in one run. It may change while the fact stays. */
export const Form = Type.Object({
  intermittent: flag("It comes and goes with timing, so its absence from one run says nothing."),
  subagent: flag("Only a subagent's transcript shows it."),
  client: text("Of a transcript's kind in a headless run: what started the session, such as `exec`."),
  type: text("A field's JSON types, such as `null|string`."),
  required: flag("Of a schema's field: every branch that has the field's holder requires it."),
  sent: flag("Of a schema's field: a client sends it."),
  zone: text(
    "Where a row is drawn: `footer`, `composer`, `spinner`, `output`, `models`, a dialog's name, or `between checkpoints`.",
  ),
  activity: optional(Type.Enum(["working", "idle", "both"]), "When a title, or a row of the footer or spinner, shows."),
  indent: Type.Optional(Type.Integer()),
  style: text("A row's colours and attributes, in words."),
  key: text("The key that picks an option."),
  position: optional(Type.Integer(), "An option's place in its list, from 0."),
  selected: flag("The option is selected when its dialog opens."),
  value: optional(
    Type.Unknown(),
    "What was observed. For a schema's kind, `method` or `variant`; for a tag that opens its row, `opening`.",
  ),
  reason: text("Why a scenario failed."),
});
export type Form = Static<typeof Form>;

export const Span = Type.Object(
  {
    first: Type.String(),
    last: Type.String(),
    runs: Type.Integer({ description: "An index into `runSets`." }),
    at: optional(Type.Integer(), "The event that shows it, in the first of the runs on `last`."),
    firstAt: optional(Type.Integer(), "The same on `first`."),
    ...Form.properties,
  },
  { description: "Every recording of these runs, from `first` to `last`, shows the fact in this form." },
);
export type Span = Static<typeof Span>;

export const Period = Type.Object(
  {
    ...WhenPeriod.properties,
    runs: Type.Integer({ description: "An index into `runSets`: the runs that lost the fact, or gained it." }),
  },
  { description: "What the recordings say of a fact, from one release until the next period." },
);
export type Period = Static<typeof Period>;

export const Identity = Type.Object({
  area: Type.Unsafe<Area>({ type: "string", enum: Object.keys(AREAS) }),
  what: Type.Enum(FACT_TYPES),
  kind: text("The record kind, method, definition, dialog or command that it is or belongs to."),
  path: text("A key path within the kind, such as `message.content[].type`. A key that is data is `‹key›`."),
  value: text(
    "An enumerated value, flag or name, or a text with its varying parts masked as `‹name›`. `‹a|b›` is one of a fixed set.",
  ),
});
export type Identity = Static<typeof Identity>;

/** For a text on screen. */
export const Sample = Type.Object({
  example: text("The text as one recording drew it, where that is not `value`."),
  states: optional(Type.Array(Type.String()), "`idle`, `working`, or the dialogs in which it has been seen."),
  scenario: text("The run of the example."),
  checkpoint: text("The checkpoint of the example."),
  row: optional(Type.Integer(), "The example's row on the screen, from 0."),
});
export type Sample = Static<typeof Sample>;

export const Run = Type.Object({
  fixture: Type.String({ description: "Its path in the corpus." }),
  terminal: text("With its version. Absent for a run with none."),
  platform: text("Absent for a schema file."),
  look: text("Absent for the quiet look."),
  model: text("The model that its first turn asked for."),
  permissionMode: text("The permission modes that it ran in, where the agent's records say."),
  stopped: flag("It ended early, so what it lacks says nothing."),
  otherBackend: flag("Another release served as its backend, so it gives only screens and observations."),
});
export type Run = Static<typeof Run>;

export const IndexedRelease = Type.Object({
  version: Type.String(),
  runs: Type.Record(Type.String(), Run, {
    description:
      "By name: the scenario, its (variant), and [conditions] other than tmux on linux-x64. Or a schema file's name.",
  }),
});
export type IndexedRelease = Static<typeof IndexedRelease>;

const words = Type.Record(Type.String(), Type.String());

export const Wording = Type.Object({
  scenario: Type.String(),
  observation: Type.String(),
  variants: Type.Array(Type.String()),
  topic: Type.Optional(Type.String()),
  says: text("The sentence, with `{value}` and perhaps `{variant}` in it."),
  when: optional(words, "In place of `says`, by the value."),
  items: optional(words, "Words for a list's items, by glob."),
});
export type Wording = Static<typeof Wording>;

export const FactsFile = Type.Object({
  $comment: Type.Optional(Type.String()),
  formatVersion: Type.Literal(2),
  agent: Type.String(),
  title: Type.String(),
  releases: Type.Array(IndexedRelease, { description: "Oldest first." }),
  runSets: Type.Array(Type.Array(Type.String())),
  wordings: Type.Array(Wording, { description: "How the scenarios put their observations into sentences." }),
  histories: Type.Array(
    Type.Object({ periods: Type.Array(Period), ranges: Type.Array(Range), spans: Type.Array(Span) }),
  ),
  facts: Type.Array(
    Type.Object({
      ...Identity.properties,
      ...Sample.properties,
      history: Type.Integer({ description: "An index into `histories`, which facts share." }),
    }),
  ),
});
export type FactsFile = Static<typeof FactsFile>;
