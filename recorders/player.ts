// What an agent or a terminal needs to stand in for itself, from a recording.
import type { TimelineEvent } from "./timeline/events.schema.js";

/** Something that the recorded client did, and that the recording does not go past until the new client does it. */
export interface Cue {
  /** Its position on the timeline. */
  at: number;
  /** In words, to follow "waits for". */
  what: string;
}

/** A playback, as a player sees it. */
export interface Stage {
  /** Every event before this position has been played. */
  position(): number;
  /** The cues of all players that are still to be met, in order. */
  due(): Cue[];
  meet(cues: Cue[]): void;
  /** Notes a request that the recording cannot answer, and gives the words to refuse it with. */
  refuse(request: string, why: string): string;
}

export interface PlayerOptions {
  timeline: readonly TimelineEvent[];
  /** Whose part the client takes: the recorder's own client, or the agent's front end. */
  peer: "client" | "tui";
}

/** Answers on one socket from a timeline. It runs nothing, and sends only what was recorded. */
export interface Player {
  cues: Cue[];
  /** Gives the variables that locate it. */
  listen(folder: string, stage: Stage): Promise<Record<string, string>>;
  /** Told of each event as the playback passes it. */
  play?(event: TimelineEvent): void;
  close(): void;
}

/** Null if the timeline has nothing for this player. */
export type PlayerFactory = (options: PlayerOptions) => Promise<Player | null>;
