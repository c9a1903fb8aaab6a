import type { Phrase, ReleaseDiff, TerminalFinding } from "../diff/change.js";
import type { Result, Verdict } from "../result.schema.js";

/** All that is said of one release. It comes from the corpus, and holds no time or path of the machine that made it. */
export interface ReleaseNote {
  agent: string;
  title: string;
  version: string;
  packageName: string;
  upstreamTag: string;
  /** Each names its fixture by its path in the corpus. */
  results: Result[];
  /** By fixture: what ties its verdict to a real run. */
  evidence: Record<string, { marker: string | null; turnIds: string[]; recordedAt: string }>;
  /** Against the recorded release before it, if there is one. */
  diff: ReleaseDiff | null;
  terminals: TerminalFinding[];
  notCovered: string[];
  fixturesHash: string;
}

/** A note, with what the catalogue and the facts add to it. */
export interface ReleaseInContext extends ReleaseNote {
  /** The version numbers leave room for a release between this one and the one that it is compared with. */
  afterGap: boolean;
  /** For a release that has the survey and little else: the other scenarios. Null for any other release. */
  beyondSurvey: string[] | null;
  /** By the name of a fact that is gone: the later release that has it again. */
  returns: Record<string, string>;
  /** When it was published, if the corpus says. */
  releasedAt?: string;
  /** The vendor's message, if it has deprecated the release. */
  deprecated?: string;
  /** Its stable observations, a sentence each. */
  behaviours: Phrase[];
  /** What the scenarios say of its pairs of front end and backend. */
  pairRemarks: Phrase[];
}

/** A release that could not be installed, by its own fault. */
export interface UnavailableRelease {
  agent: string;
  title: string;
  version: string;
  reason: string;
}

/** Gravest first, each with its mark in a matrix. */
export const MARKS: Record<Verdict, string> = {
  fail: "✗",
  error: "!",
  "known-failure": "k",
  unsupported: "–",
  pass: "✓",
};

/** The verdict that stands for several runs of one scenario. */
export function gravest(runs: readonly Pick<Result, "verdict">[]): Verdict | undefined {
  return (Object.keys(MARKS) as Verdict[]).find((verdict) => runs.some((run) => run.verdict === verdict));
}

/** By code unit, which is the same in every locale. */
export const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : Number(a > b));
