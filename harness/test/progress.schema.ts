// `progress.json` in a test's folder: each run as it came. A search resumes from it, and shards are merged from theirs.
import Type, { type Static } from "typebox";
import { TestedRange, TestSubject } from "../../reports/test/test.schema.js";

const text = Type.String();
/** Another machine may have written it, and `--merge` copies the file that it names. */
const fileIn = (folder: string) => Type.Union([Type.String({ pattern: `^${folder}/\\w[\\w.+-]*$` }), Type.Null()]);

const CommandResult = Type.Object({
  /** Random. It ends the names of the run's files. */
  id: text,
  agent: text,
  version: text,
  beside: Type.Record(text, text),
  verdict: Type.Enum(["pass", "fail", "error", "skipped"]),
  reason: Type.Union([text, Type.Null()]),
  seconds: Type.Number(),
  /** How many turns' requests reached the model. */
  requests: Type.Integer(),
  /** The command asked the control socket for a screen. */
  readScreen: Type.Boolean(),
  tests: Type.Array(
    Type.Object({
      name: text,
      group: text,
      verdict: Type.Enum(["pass", "fail", "skipped"]),
      message: Type.Optional(text),
    }),
  ),
  recording: fileIn("recordings"),
  output: fileIn("output"),
  sha256: Type.Union([text, Type.Null()]),
});
/** One run of the command on one release. */
export type CommandResult = Static<typeof CommandResult>;

export const Progress = Type.Object({
  subject: TestSubject,
  /** Of the options that decide a result, and of the command with its paths as they are on this machine. */
  optionsHash: text,
  commandHash: text,
  /** The files that appeared in the tool's folder while its command ran. Only a later change to them counts as one. */
  madeByRuns: Type.Array(text),
  madeHash: text,
  ranges: Type.Array(TestedRange),
  shard: Type.Union([Type.Object({ index: Type.Integer(), count: Type.Integer() }), Type.Null()]),
  complete: Type.Boolean(),
  results: Type.Array(CommandResult),
});
export type Progress = Static<typeof Progress>;
