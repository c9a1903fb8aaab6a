import Type, { type Static } from "typebox";

const closed = { additionalProperties: false };

export const Entry = Type.Object(
  {
    case: Type.String({ minLength: 1, description: "A case's id, or a glob of ids." }),
    versions: Type.Optional(Type.String({ description: "A semver range of the agent's releases. By default, all." })),
    grade: Type.Enum(["wrong", "unsafe", "error", "abstained"], {
      description: "A miss of another grade is not accepted.",
    }),
    reason: Type.Optional(Type.String()),
  },
  closed,
);
export type Entry = Static<typeof Entry>;

const CaseList = Type.Object(
  {
    agent: Type.String(),
    releases: Type.String({ description: "Separated by spaces." }),
    cases: Type.Record(Type.String(), Type.String(), {
      description: "For each `method/terminal/scenario`, the names of its cases, separated by commas.",
    }),
  },
  closed,
);
export type CaseList = Static<typeof CaseList>;

const Scored = Type.Object(
  {
    corpus: Type.Optional(Type.Enum(["b409692", "1128eb3"], { description: "All the cases of that commit's corpus." })),
    added: Type.Array(CaseList),
  },
  { ...closed, description: "The cases that existed when `--update-baseline` last ran. It is not edited by hand." },
);
export type Scored = Static<typeof Scored>;

export const Baseline = Type.Object(
  { $schema: Type.Optional(Type.String()), accepted: Type.Array(Entry), scored: Type.Optional(Scored) },
  { ...closed, description: "The misses that `score --baseline` accepts." },
);
export type Baseline = Static<typeof Baseline>;
