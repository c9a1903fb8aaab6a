// What the site's pages load. A page opened from disk may not fetch, so each piece is a script that hands over its data.
import type { Change, ChangeGrade, ReleaseDiff } from "../diff/change.js";
import type { Remark } from "../diff/terminals.js";
import type { Result, Verdict } from "../result.schema.js";

/** The global function that each script calls with its name and its gzipped data, in base64. A run's data is its
 * fixture, byte for byte, and any other is JSON. */
export const RECEIVER = "agentCompatData";

export const INDEX = "index";

/** The piece that holds every agent's facts, as the published files do. The first view does not load it. */
export const FACTS = "facts";

type Versioned = { agent: string; version: string };

export const releaseKey = ({ agent, version }: Versioned): string => `${agent}-${version}`;

/** The piece that holds the results of a release's runs, with their checks. */
export const resultsKey = (release: Versioned): string => `results-${releaseKey(release)}`;

export const runKey = ({ contentHash }: Pick<Result, "contentHash">): string => `run-${contentHash?.slice(0, 16)}`;

export interface RunEntry {
  /** Names the fixture's data. A synthetic case shares it with the real run. */
  key: string;
  /** Its path in the corpus, by which evidence names it. */
  fixture: string;
  /** With its variant. */
  scenario: string;
  /** The same with its conditions, as the history names it. Absent if the history is not drawn from this run. */
  name?: string;
  terminal: string;
  platform: string;
  /** Absent for a recording. */
  verdict?: Verdict;
  /** The start of the reason for any verdict but `pass`. */
  reason?: string;
  synthetic: boolean;
}

export type JudgedRun = RunEntry & { verdict: Verdict };

export interface ReleaseName extends Versioned {
  /** The agent's. */
  title: string;
}

/** A run, and the release that it is of. */
export interface Located {
  release: ReleaseName;
  run: RunEntry;
}

export interface ReleaseEntry extends ReleaseName {
  changes: Record<ChangeGrade, number> | null;
  /** How many scenarios were recorded on both this release and the one before it. */
  compared: number;
  /** `at` is its place among the changes and then the possible ones. `since` is set if it may have come with an earlier release. */
  breaking: (Pick<Change, "area" | "summary" | "unused"> & { at: number; since?: string })[];
  runs: JudgedRun[];
}

export interface IndexData {
  /** The releases that the history covers, oldest first. The site may have the runs of only some. */
  agents: { agent: string; title: string; versions: string[] }[];
  /** Each agent's together, oldest first. */
  releases: ReleaseEntry[];
  /** What `capture` or `test` kept of a user's own run, oldest release first. It has no checks, and adds no facts. */
  recordings: Located[];
  abouts: Record<string, string>;
  unreadable: { fixture: string; reason: string }[];
}

export interface ReleaseData {
  identity: [label: string, value: string][];
  diff: ReleaseDiff | null;
  terminals: Remark[];
  notCovered: string[];
}
