// A status probe asks the agent who it is, with /status, and leaves the screen as it found it.
import type { Move } from "./profile.js";
import type { Capture } from "./screen/screen.js";

/** A probe makes each of these at most once, and `ask` first. */
export type ProbeMove = "ask" | "page-up" | "wheel-up" | "wheel-down" | "to-bottom" | "session-tab" | "close";

export type ProbeResult = { version: string; sessionId: string } | { reason: string };

/** What a probe carries from one frame to the next. It survives `JSON.stringify`. */
export interface ProbeMemory {
  last: ProbeMove;
  /** The rows of the card that have been seen, down to its end. */
  card?: string[];
  /** The rows of a page above them that could not be joined to them. */
  above?: string[];
  /** Known already, and given once the view is back. */
  result?: ProbeResult;
}

export interface StatusProbe {
  /** From the still frame after the move `memory.last`: the memory whose `last` is the next move, or the result. */
  next(memory: ProbeMemory, capture: Capture): ProbeMemory | ProbeResult;
  plan(move: ProbeMove): Move[];
}
