// What the site's pages load. A page opened from disk may not fetch, so each piece is a script that hands over its data.
import type { ScreenReading } from "../../profiles/reading.schema.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { ChangeGrade, ReleaseDiff } from "../diff/change.js";
import type { Remark } from "../diff/terminals.js";
import type { Result, Verdict } from "../result.schema.js";

/** The global function that each script calls with its name and its data, as JSON, gzipped, in base64. */
export const RECEIVER = "agentCompatData";

export const INDEX = "index";

export const releaseKey = ({ agent, version }: { agent: string; version: string }): string => `${agent}-${version}`;

export const runKey = ({ contentHash }: Pick<Result, "contentHash">): string => `run-${contentHash?.slice(0, 16)}`;

export interface RunEntry {
  /** Names the fixture's data. A synthetic case shares it with the real run. */
  key: string;
  scenario: string;
  terminal: string;
  platform: string;
  verdict: Verdict;
  synthetic: boolean;
}

export interface ReleaseEntry {
  agent: string;
  title: string;
  version: string;
  changes: Record<ChangeGrade, number> | null;
  runs: RunEntry[];
}

export interface IndexData {
  releases: ReleaseEntry[];
  abouts: Record<string, string>;
  unreadable: string[];
}

export interface ReleaseData {
  identity: [label: string, value: string][];
  diff: ReleaseDiff | null;
  terminals: Remark[];
  notCovered: string[];
}

export interface RunData {
  results: Result[];
  timeline: TimelineEvent[];
  /** The profile's reading of each frame, by its position. */
  readings: Record<number, ScreenReading>;
  /** For each checkpoint's frame, by its position: the masked text of its rows, by row. */
  masked: Record<number, Record<number, string>>;
}
