// What `test --json` prints, and `compatibility.json` holds.
import Type, { type Static, type TProperties, type TSchema } from "typebox";

const object = <Fields extends TProperties>(fields: Fields, description?: string) =>
  Type.Object(fields, { ...(description && { description }) });
const nullable = <Schema extends TSchema>(schema: Schema, description: string) =>
  Type.Union([schema, Type.Null()], { description });
const text = Type.String();
const texts = (description: string) => Type.Array(text, { description });

const TestResult = object({
  name: text,
  verdict: Type.Enum(["pass", "fail", "flaky", "skipped"]),
  message: Type.Optional(Type.String({ description: "The first line of its failure." })),
});
export type TestResult = Static<typeof TestResult>;

const ReleaseRun = object(
  {
    agent: text,
    version: text,
    verdict: Type.Enum(["pass", "fail", "flaky", "error", "skipped"], {
      description:
        "`flaky`: its runs disagreed. `error`: the command never reached the agent. `skipped`: it could not be installed.",
    }),
    reason: nullable(text, "What the verdict alone does not say."),
    times: Type.Integer({ description: "How often the command was run on it." }),
    seconds: Type.Number({ description: "How long the first of those took." }),
    requests: Type.Integer({ description: "How many requests for a turn the agent made in it." }),
    tests: Type.Array(TestResult, { description: "From --junit." }),
    recording: nullable(text, "A fixture, for `show` and `export`."),
    output: nullable(text, "A file with the end of what the command printed."),
    sha256: nullable(text, "Of the agent's binary."),
  },
  "One release that was tried.",
);
export type ReleaseRun = Static<typeof ReleaseRun>;

const AgentChange = object({
  rule: text,
  grade: text,
  area: text,
  summary: text,
  inRows: Type.Boolean({ description: "It names a text in the rows that differ." }),
});
export type AgentChange = Static<typeof AgentChange>;

const RowDifference = object({
  source: Type.Enum(["screen", "pipes"]),
  rows: texts("Each opens with `-` (last good), `+` (first bad) or a space (both). Empty if none differs."),
  startsMoving: texts("Rows that keep changing on the first bad release, where the last good one's screen is still."),
  lastGoodAt: Type.Integer({ description: "The event in the last good release's recording, for `show --at`." }),
  firstBadAt: Type.Integer(),
});
export type RowDifference = Static<typeof RowDifference>;

const test = nullable(text, "Null for the command as a whole.");
const between = texts(
  "Releases between the two that were not run or gave no result, any of which may be where it changed.",
);

const Boundary = object({
  agent: text,
  test,
  lastGood: text,
  firstBad: text,
  between,
  difference: nullable(RowDifference, "Null if the recordings have nothing to compare."),
  changes: Type.Array(AgentChange, {
    description: "What agent-compat's own recordings show to have changed there. They need not be the cause.",
  }),
  compared: Type.Integer({
    description: "How many of its scenarios were recorded on both releases. With 0, no change is known.",
  }),
});
export type Boundary = Static<typeof Boundary>;

const Recovery = object({ agent: text, test, lastBad: text, firstGood: text, between });
export type Recovery = Static<typeof Recovery>;

export const TestedRange = object({
  agent: text,
  title: text,
  releases: texts("All of the range, oldest first, whether tried or not."),
  leftOut: texts("The releases between those that a list did not name."),
  listedOffline: Type.Boolean({
    description: "The registry did not answer, so only recorded and installed releases are known.",
  }),
  beside: Type.Record(text, text, { description: "The release of each other agent, which stayed the same." }),
  deprecated: texts("The releases that the vendor has deprecated."),
});
export type TestedRange = Static<typeof TestedRange>;

export const TestSubject = object({
  name: nullable(text, "The tool's name and version, from package.json, pyproject.toml or Cargo.toml."),
  treeHash: Type.String({ description: "Of the files in the tool's folder, less those that git ignores." }),
  command: text,
  modelScriptHash: nullable(text, "The SHA-256 of the file."),
  under: Type.Enum(["exec", "up"]),
  platform: text,
  agentCompat: Type.String({ description: "Its version." }),
});
export type TestSubject = Static<typeof TestSubject>;

export const TestReport = object({
  conclusion: texts("The answer, a sentence each."),
  subject: TestSubject,
  ranges: Type.Array(TestedRange),
  runs: Type.Array(ReleaseRun),
  boundaries: Type.Array(Boundary, { description: "Where a pass turns into a failure. Both sides were run again." }),
  recoveries: Type.Array(Recovery, { description: "Where a failure turns into a pass." }),
  unfinished: texts("Why the search is not complete. Empty if it is."),
  notCovered: texts("A sentence each."),
});
export type TestReport = Static<typeof TestReport>;
