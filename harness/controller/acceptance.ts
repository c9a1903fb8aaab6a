import type { Anchor, Tick } from "./state.js";
import { latestTurns } from "./view.js";

export interface Acceptance {
  key: string;
  sessionId: string;
  turnId: string;
}

/** A person's messages with this text, leaving out turns that come before the anchor's. */
function recordsOf({ view, profile }: Tick, text: string, lastTurns: Anchor["lastTurns"]): Acceptance[] {
  const wanted = profile.normalise(text);
  return view.sessions.flatMap(({ sessionId, turns }) => {
    if (sessionId === null) return [];
    const anchored = lastTurns.find((last) => last.sessionId === sessionId)?.turnId;
    const first = turns.findIndex((turn) => turn.id === anchored);
    return turns.slice(Math.max(first, 0)).flatMap((turn) =>
      turn.messages
        .filter((message) => message.role === "user" && (message.origin ?? "human") === "human")
        .filter((message) => profile.normalise(message.text) === wanted)
        .map((_, index) => ({ key: `${sessionId} ${turn.id} ${index}`, sessionId, turnId: turn.id })),
    );
  });
}

export function takeAnchor(tick: Tick, text: string): Anchor {
  const lastTurns = latestTurns(tick.view).map(({ sessionId, turn }) => ({ sessionId, turnId: turn.id }));
  return { lastTurns, matches: recordsOf(tick, text, lastTurns).map((record) => record.key) };
}

export function acceptancesBeyond(tick: Tick, text: string, anchor: Anchor): Acceptance[] {
  return recordsOf(tick, text, anchor.lastTurns).filter((record) => !anchor.matches.includes(record.key));
}

/** A record accepts one message. Another with the same words, still pending, must wait for a record of its own. */
export function claim({ state }: Tick, { key }: Acceptance): void {
  for (const send of state.sends) {
    if (send.anchor && (send.phase === "intended" || send.phase === "pending")) {
      send.anchor = { ...send.anchor, matches: [...send.anchor.matches, key] };
    }
  }
}
