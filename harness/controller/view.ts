import type { Ask, Conversation, ScreenReading, Turn } from "../../profiles/reading.schema.js";
import type { Capture } from "../../profiles/screen/screen.js";

/** The latest observations, as the profile reads them. It is no part of the saved state: a restart reads it again. */
export interface View {
  screen: ScreenReading;
  /** What `screen` was read from. A status probe compares its rows with those of other frames. */
  capture?: Capture;
  /** Counts the frames seen, to tell a new reading from one that was already there. */
  frames: number;
  /** Names the terminal, pid and start time. Null while no agent is alive in the pane. */
  agent: string | null;
  /** The same for the backend, where there is one. */
  backend: string | null;
  /** The corpus covers this version, and this pair of front end and backend. */
  covered: boolean;
  sessions: Conversation[];
  /** The last turns of agents that have since left the pane. A killed agent writes no end to its turn. */
  leftBehind: string[];
  /** The same for backends that have gone. No other takes such a turn up, and none stores an end for it. */
  diedWithBackend: string[];
}

export function findTurn(view: View, sessionId: string, turnId: string): Turn | undefined {
  return view.sessions.find((session) => session.sessionId === sessionId)?.turns.find((turn) => turn.id === turnId);
}

export function findAsk(view: View, sessionId: string, askId: string): Ask | undefined {
  const turns = view.sessions.find((session) => session.sessionId === sessionId)?.turns ?? [];
  return turns.flatMap((turn) => turn.asks).findLast((ask) => ask.id === askId);
}

export function latestTurns(view: View): { sessionId: string; turn: Turn }[] {
  return view.sessions.flatMap(({ sessionId, turns }) => {
    const turn = turns.at(-1);
    return sessionId && turn ? [{ sessionId, turn }] : [];
  });
}

export function runningTurnId(view: View, sessionId: string): string | null {
  const latest = latestTurns(view).find((each) => each.sessionId === sessionId)?.turn;
  return latest?.status === "running" ? latest.id : null;
}
