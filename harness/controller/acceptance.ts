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
  const records: Acceptance[] = [];
  for (const { sessionId, turns } of view.sessions) {
    if (sessionId === null) continue;
    const anchored = lastTurns.find((last) => last.sessionId === sessionId)?.turnId;
    const first = turns.findIndex((turn) => turn.id === anchored);
    for (const turn of turns.slice(Math.max(first, 0))) {
      const matching = turn.messages
        .filter((message) => message.role === "user" && (message.origin ?? "human") === "human")
        .filter((message) => message.text === text || profile.normalise(message.text) === wanted);
      for (const index of matching.keys())
        records.push({ key: `${sessionId} ${turn.id} ${index}`, sessionId, turnId: turn.id });
    }
  }
  return records;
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
