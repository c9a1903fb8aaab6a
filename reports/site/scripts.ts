// The two scripts that the page loads on first use. Both are built from the code that the commands run, so the site
// works nothing out in a way of its own.
import type { ScreenReading } from "../../profiles/reading.schema.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import type { ReleaseDiff } from "../diff/change.js";
import type { Searched } from "../when/text.js";
import type { WhenDocument, WhenMatch } from "../when/when.schema.js";

export interface Script {
  file: string;
  /** The global under which it puts its exports. */
  name: string;
}

export const HISTORY_SCRIPT: Script = { file: "agent-compat-history.js", name: "agentCompatHistory" };
export const RUN_SCRIPT: Script = { file: "agent-compat-run.js", name: "agentCompatRun" };

/** Stands for the terminal's title among the rows of a frame. */
export const TITLE_ROW = -1;

/** One place where a run shows a fact. */
export interface Sighting {
  /** The fact's id. */
  fact: string;
  area: string;
  what: string;
  name: string;
  kind?: string;
  path?: string;
  value?: string;
  /** For a text on screen: as it is drawn here. */
  example?: string;
  /** The position of the event. */
  at: number;
  /** On a frame: the row, where it is known. */
  row?: number;
  /** How it appears here, such as a field's type or an option's key. */
  form: Record<string, unknown>;
  /** False if it comes and goes with timing. */
  steady: boolean;
}

export interface OpenRun extends Fixture {
  /** The profile's reading of the frame at this position. */
  readingAt(at: number): ScreenReading | undefined;
  /** The masked text of the frame at this position, by row, without the empty rows. */
  maskedAt(at: number): Map<number, string>;
  /** Replaces what differs between any two runs, such as ids and times. */
  mask(text: string): string;
  sightings(): readonly Sighting[];
}

/** Takes the bytes of a fixture. */
export type RunOpener = (archive: Uint8Array) => Promise<OpenRun>;

export interface Standing {
  version: string;
  status: "seen" | "partly-gone" | "gone" | "unobserved";
  /** Where it is seen: the fact's id, and the fixtures or schema files that show it, the best first. */
  evidence?: { fact: string; fixtures: string[] };
  /** Where it is gone or partly gone: the fixtures that do not show it. */
  lacking?: string[];
}

export interface SearchMatch extends WhenMatch {
  /** On each release, oldest first. Worked out only for the matches that are shown. */
  standings(): Standing[];
}

export interface SearchAnswer extends WhenDocument {
  matches: SearchMatch[];
  searched: Searched[];
}

export interface History {
  /** The answer of `when`. */
  search(text: string, agent?: string): SearchAnswer;
  /** The recorded releases that a range such as `1.2.0..` stands for, as `diff` reads it. Throws if there are none. */
  range(agent: string, text: string): [from: string, to: string];
  /** The answer of `diff`. Null unless these are two different releases of the history. */
  diff(agent: string, from: string, to: string): ReleaseDiff | null;
}
