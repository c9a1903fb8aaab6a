// Only what is public is here, so that its declarations need none of Node's types.
import type { WorkspaceOptions } from "../integrate/library/contract.js";

export type { TestReport } from "../../reports/test/test.schema.js";

/** The command runs in the current folder. `terminal`, `size` and `ready` apply with `up`. */
export interface TestOptions extends Pick<WorkspaceOptions, "terminal" | "size" | "ready" | "timeoutMs"> {
  /** By agent: `A..B`, a version, an npm tag, or several of these with commas between them. */
  releases: Record<string, string>;
  /** A program and its arguments. */
  command: string[];
  /** A YAML or JSON file, as for `exec`. */
  modelScript?: string;
  /** A shell command, run in the workspace before each agent starts. */
  setup?: string;
  /** Starts the agent in a terminal first. By default the command starts it. */
  up?: boolean;
  /** The JUnit XML file that the command writes. */
  junit?: string;
  /** Runs each release, and not only those that bisection needs. */
  every?: boolean;
  /** Takes nothing from an earlier search in the same folder. */
  force?: boolean;
  /** Runs only this part of the releases. `index` counts from 1. */
  shard?: { index: number; count: number };
  /** Where the note, the badges and the recordings go; by default `.agent-compat/test`. */
  out?: string;
  /** How long one run may take; by default 10 minutes. */
  timeLimitMs?: number;
  /** Stops the search. What is done is written to `out`, and the next search goes on from there. */
  signal?: AbortSignal;
  /** Told of each run and each download, in a line of text. */
  onProgress?(text: string): void;
}
