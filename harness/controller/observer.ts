import { PROFILES } from "../../profiles/agents.js";
import type { ConversationReader, Profile } from "../../profiles/profile.js";
import type { Conversation } from "../../profiles/reading.schema.js";
import { blankReading } from "../../profiles/screen/reading.js";
import type { EventOf, TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { View } from "./view.js";

export interface Observer {
  /** Whether the event changed the view. */
  push(event: TimelineEvent): boolean;
  view(): View;
}

const identityOf = (event: EventOf<"process">) =>
  event.alive ? `${event.pane ?? ""} ${event.pid} ${event.startTime}` : null;

/** Reads one agent's events with a profile, from the sources that any outside tool could open for itself. */
export function createObserver(profile: Profile): Observer {
  const transcripts = new Map<string, ConversationReader>();
  let rpc: ConversationReader | undefined;
  let stale = false;
  let view: View = {
    screen: blankReading(),
    frames: 0,
    agent: null,
    backend: null,
    covered: profile.match === "recorded",
    sessions: [],
    leftBehind: [],
    diedWithBackend: [],
  };

  function push(event: TimelineEvent): boolean {
    if (event.type === "frame") {
      view = { ...view, screen: profile.readScreen(event), capture: event, frames: view.frames + 1 };
    } else if (event.type === "process" && event.role === "agent") {
      const agent = identityOf(event);
      view = { ...view, agent, leftBehind: [...view.leftBehind, ...turnsLeft(view.agent, agent)] };
    } else if (event.type === "process") {
      const backend = identityOf(event);
      const diedWithBackend = [...view.diedWithBackend, ...turnsLeft(view.backend, backend)];
      view = { ...view, backend, diedWithBackend, covered: coversPair(profile, event.version) };
    } else if (event.type === "transcript") {
      const reader = transcripts.get(event.file) ?? profile.transcriptReader();
      transcripts.set(event.file, reader);
      reader.push(event.record);
      stale = true;
    } else if (event.type === "rpc" && event.peer === "client" && profile.rpcReader) {
      rpc ??= profile.rpcReader();
      rpc.push(event.message);
      stale = true;
    } else return false;
    return true;
  }

  /** Each session's last turn, if the process that was there has gone. */
  function turnsLeft(was: string | null, is: string | null): string[] {
    return was === null || was === is ? [] : sessions().flatMap(({ turns }) => turns.at(-1)?.id ?? []);
  }

  function sessions(): Conversation[] {
    const written = [...transcripts.values()].flatMap((reader) => reader.all());
    return rpc ? rpc.all().map((session) => withWrittenReceipts(session, written)) : written;
  }

  return {
    push,
    view() {
      if (stale) view = { ...view, sessions: sessions() };
      stale = false;
      return view;
    },
  };
}

/** A pair is covered if both ends were recorded and read alike. */
function coversPair(profile: Profile, backendVersion = profile.version): boolean {
  const backend = backendVersion === profile.version ? profile : PROFILES[profile.agent]?.(backendVersion);
  return profile.match === "recorded" && backend?.match === "recorded" && backend.id === profile.id;
}

/** The app-server says that a blocking question was resolved, but only the transcript says with which answer. */
function withWrittenReceipts(session: Conversation, written: Conversation[]): Conversation {
  const asks = written
    .filter((each) => each.sessionId === session.sessionId)
    .flatMap((each) => each.turns.flatMap((turn) => turn.asks))
    .filter((ask) => ask.blocking && ask.receipts.length > 0);
  if (asks.length === 0) return session;
  const receiptsOf = (id: string) => asks.find((ask) => ask.id === id)?.receipts ?? [];
  const turns = session.turns.map((turn) => ({
    ...turn,
    asks: turn.asks.map((ask) => (ask.receipts.length > 0 ? ask : { ...ask, receipts: receiptsOf(ask.id) })),
  }));
  return { ...session, turns };
}
