import type { ReleaseDiff, TerminalFinding } from "../diff/change.js";
import type { Result } from "../result.schema.js";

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
  evidence: Record<string, { marker: string | null; turnIds: string[] }>;
  /** Against the recorded release before it, if there is one. */
  diff: ReleaseDiff | null;
  terminals: TerminalFinding[];
  notCovered: string[];
  fixturesHash: string;
}
