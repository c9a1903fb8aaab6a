import Type, { type Static } from "typebox";

const text = (description: string) => Type.Optional(Type.String({ description }));
const number = (description: string) => Type.Integer({ description });

export const Case = Type.Object({
  id: Type.String({ description: "`method/agent/version/terminal/scenario/name`. A baseline lists these." }),
  method: Type.String({ description: "`screen`, `transcript`, `rpc` or `live`; or `hello`, for noise at the start." }),
  release: Type.String(),
  scenario: Type.String(),
  grade: Type.Enum(["right", "abstained", "wrong", "unsafe", "indistinguishable", "error"]),
  accepted: Type.Optional(Type.Boolean({ description: "A miss that the baseline lists." })),
  expected: text("What the witnesses say."),
  seen: text("What the tool said or did."),
  fixture: text("Where the case comes from."),
  at: Type.Optional(number("The position on that fixture's timeline.")),
  screen: text("The frame at that point, as plain text."),
});
export type Case = Static<typeof Case>;

export const Totals = Type.Object({
  right: Type.Integer(),
  abstained: number("The tool said `unknown`, refused safely or does not support it."),
  wrong: number("The tool contradicted a witness. Includes the unsafe."),
  unsafe: number("The wrong answers that would type into a dialog, or report an unfinished turn as done."),
  errors: number("The adapter crashed, hung, printed noise or broke the protocol, or the run could not go on."),
  indistinguishable: number("Frames that no reader could tell apart. They count toward nothing else."),
  coverage: Type.Number({ description: "The share of the cases that were right or wrong, from 0 to 1." }),
});
export type Totals = Static<typeof Totals>;

const TotalsBy = Type.Record(Type.String(), Totals);

export const Score = Type.Object({
  kind: Type.Enum(["offline", "live"]),
  adapter: Type.Object({
    name: Type.String(),
    version: Type.Union([Type.String(), Type.Null()]),
    methods: Type.Array(Type.String()),
    tree: Type.Union([Type.String(), Type.Null()], { description: "What `treeHash` covers." }),
    treeHash: Type.Union([Type.String(), Type.Null()]),
  }),
  scoredBy: Type.Object({ name: Type.String(), version: Type.String() }),
  fixturesHash: Type.Union([Type.String(), Type.Null()], { description: "Null for a live score." }),
  verdict: Type.Enum(["pass", "fail"]),
  checks: Type.Array(Type.Object({ id: Type.String(), verdict: Type.Enum(["pass", "fail"]), seen: Type.String() })),
  totals: Totals,
  byMethod: TotalsBy,
  byVersion: TotalsBy,
  byScenario: TotalsBy,
  cases: Type.Array(Case),
  stale: Type.Array(Type.String(), { description: "The baseline's entries that no longer match a miss." }),
  unreadable: Type.Array(Type.Object({ fixture: Type.String(), reason: Type.String() })),
  notCovered: Type.Array(Type.String()),
});
export type Score = Static<typeof Score>;
