import { addressPart } from "../terminals/guests.js";
import type { Emit } from "../timeline/events.schema.js";
import type { Visit } from "../visit.js";
import { tapSessions } from "./session-tap.js";
import { tapTranscripts } from "./transcript-tap.js";

/** Follows a running Claude Code from its pid to its session file, and from that to its transcripts. */
export async function visit(address: Record<string, string>, emit: Emit): Promise<Visit> {
  const config = addressPart(address, "CLAUDE_CONFIG_DIR");
  const transcripts = tapTranscripts(config, (file, record) => emit({ type: "transcript", file, record }));
  const sessions = tapSessions(config, (_, content) => {
    if (typeof content?.sessionId === "string") transcripts.claim(content.sessionId);
  });
  return {
    started: sessions.follow,
    async flush() {
      sessions.flush();
      transcripts.flush();
    },
    async close() {
      sessions.close();
      transcripts.close();
    },
  };
}
