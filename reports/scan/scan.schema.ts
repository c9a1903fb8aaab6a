import Type, { type Static } from "typebox";

const text = (description: string) => Type.String({ description });
const textOrNull = (description: string) => Type.Union([Type.String(), Type.Null()], { description });
const count = (description: string) => Type.Integer({ description });

const Evidence = Type.Union(
  [
    Type.Object({
      fixture: text("Its path in the corpus."),
      at: Type.Union([Type.Integer(), Type.Null()], { description: "The event's position on the timeline." }),
      command: text("The command that shows it. For a generated schema, the file's name."),
    }),
    Type.Null(),
  ],
  { description: "A recording that shows the fact as it was." },
);

export const Break = Type.Object({
  agent: Type.String(),
  area: text("Such as `screen`, `transcript` or `cli`."),
  fact: text("The name of the fact that matched, as `when` gives it."),
  change: Type.Enum(["gone", "changed"], {
    description: "`changed`: it is still there, but works in another way or has company.",
  }),
  lastSeen: text("The last recorded release that has it as it was."),
  goneIn: text("The first recorded release that does not."),
  exact: Type.Boolean({ description: "False if releases between `lastSeen` and `goneIn` were not looked at." }),
  now: textOrNull("What stands in its place, where that can be told."),
  evidence: Evidence,
});
export type Break = Static<typeof Break>;

export const Finding = Type.Object({
  file: Type.String(),
  line: count("From 1."),
  text: text("The literal, or the alternative of a regular expression, that matched. `‹…›` is an interpolation."),
  ...Break.properties,
  rule: text("The id of the rule that found it."),
  summary: text("What happened to it, such as `is gone from transcripts`."),
  confidence: Type.Enum(["likely", "possible"]),
  doubt: textOrNull("Why it is only possible."),
  doubtId: textOrNull("The id of that doubt."),
});
export type Finding = Static<typeof Finding>;

export const SkipReason = Type.Enum([
  ...(["ignored", "excluded", "vendored", "test", "generated", "minified"] as const),
  ...(["binary", "huge", "undecodable", "unreadable", "too-complex", "link"] as const),
  // Such a file is read, but only in part.
  "malformed",
]);
export type SkipReason = Static<typeof SkipReason>;

export const Compared = Type.Object({
  agent: Type.String(),
  title: Type.String(),
  from: Type.String(),
  to: Type.String(),
});
export type Compared = Static<typeof Compared>;

export const Scan = Type.Object({
  findings: Type.Array(Finding, { description: "The likely ones first, and among those the most harmful." }),
  accepted: Type.Array(Finding, { description: "Those with an `agent-compat: accept` comment." }),
  relied: count("Literals that match a fact and still hold."),
  unobserved: count("Literals that match a fact which the last release's recordings neither show nor rule out."),
  unchecked: Type.Array(
    Type.Object({
      file: Type.String(),
      line: count("From 1."),
      text: Type.String(),
      agent: Type.String(),
      status: Type.Enum(["not-observed", "never-observed"], { description: "As in a list of uses." }),
    }),
    { description: "What the code relies on that the last release's recordings, or all recordings, do not show." },
  ),
  compared: Type.Array(Compared),
  files: count("The files that were read."),
  lines: Type.Integer(),
  skipped: Type.Array(
    Type.Object({ reason: SkipReason, count: count("A folder counts once."), first: text("One of them.") }),
  ),
  skippedPatterns: count("Regular expressions that are too long, or that RE2 cannot run."),
  notCovered: Type.Array(Type.String()),
});
export type Scan = Static<typeof Scan>;

export const Use = Type.Object({
  line: Type.Integer(),
  text: Type.String(),
  status: Type.Enum(["unchanged", "changed", "gone", "never-observed", "not-observed"], {
    description: "`not-observed`: it was seen once, and the last release's recordings neither show it nor rule it out.",
  }),
  matches: count("How many facts it names."),
  breaks: Type.Array(Break),
});
export type Use = Static<typeof Use>;

export const Uses = Type.Object({
  uses: Type.Array(Use),
  compared: Type.Array(Compared),
  notCovered: Type.Array(Type.String()),
});
export type Uses = Static<typeof Uses>;
