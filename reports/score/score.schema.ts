import Type, { type Static } from "typebox";

const text = (description: string) => Type.Optional(Type.String({ description }));
const number = (description: string) => Type.Integer({ description });

const Grade = Type.Enum(["right", "abstained", "wrong", "unsafe", "indistinguishable", "error"]);

export const Case = Type.Object({
  id: Type.String({
    description: "`method/agent/version/terminal/scenario/name`, unique in one score. A baseline matches these.",
  }),
  method: Type.String({
    description: "`screen`, `transcript`, `stream`, `rpc` or `live`; or `hello`, for noise at the start.",
  }),
  release: Type.String(),
  scenario: Type.String(),
  look: text("The look of the recording: `quiet`, `default` or `truecolor`."),
  grade: Grade,
  accepted: Type.Optional(Type.Boolean({ description: "A miss that the baseline lists." })),
  blind: Type.Optional(
    Type.Boolean({ description: "An abstention that counts as a miss, because the tool has gone blind." }),
  ),
  beyondBaseline: Type.Optional(
    Type.Boolean({
      description: "A miss that does not fail, because the baseline was written before this case existed.",
    }),
  ),
  refusal: text("The tool's own reason for refusing, in a live score."),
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
  indistinguishable: number(
    "Further abstentions, where the release draws working and idle alike. They lower coverage too.",
  ),
  coverage: Type.Number({ description: "The share of the cases that were right or wrong, from 0 to 1." }),
});
export type Totals = Static<typeof Totals>;

const Evidence = Type.Object({ fixture: Case.properties.fixture, at: Case.properties.at });

const Change = Type.Object({
  area: Type.String(),
  grade: Type.String(),
  summary: Type.String(),
  gone: Type.Array(Type.String(), {
    description: "Some of what it took away: rows of these cases' frames, or record kinds and fields.",
  }),
  added: Type.Array(Type.String(), { description: "Some rows that it added to those frames." }),
});

export const Regression = Type.Object(
  {
    agent: Type.String(),
    from: Type.String({ description: "The release on which these cases are right." }),
    to: Type.String({ description: "The next release that has them, on which they are not." }),
    rightAgainIn: Type.Union([Type.String(), Type.Null()], { description: "Null unless all are right again later." }),
    method: Type.String(),
    cause: Type.String({ description: "What goes wrong, such as `a working screen is read as unknown`." }),
    grade: Grade,
    accepted: Type.Boolean({ description: "The baseline accepts each of the cases, or is older than it." }),
    cases: Type.Array(Type.String(), { description: "Their ids on `to`." }),
    scenarios: Type.Array(Type.String()),
    before: Evidence,
    after: Evidence,
    changes: Type.Array(Change, {
      description: "The facts that changed between the two releases in those scenarios, the likeliest cause first.",
    }),
  },
  { description: "Cases that are right on one release and not on the next, for one cause." },
);
export type Regression = Static<typeof Regression>;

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
  regressions: Type.Array(Regression),
  totals: Totals,
  byMethod: TotalsBy,
  byVersion: TotalsBy,
  byLook: TotalsBy,
  byScenario: TotalsBy,
  cases: Type.Array(Case),
  stale: Type.Array(Type.String(), { description: "The baseline's entries that no longer match a miss." }),
  unreadable: Type.Array(Type.Object({ fixture: Type.String(), reason: Type.String() })),
  notCovered: Type.Array(Type.String()),
});
export type Score = Static<typeof Score>;
