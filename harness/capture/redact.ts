// A capture may come from a session that is logged in, so it holds what no scripted run does: an account.
import { plainText } from "../../profiles/screen/screen.js";
import type { AgentRecorder } from "../../recorders/agent.js";
import { mapStrings } from "../../recorders/fixture/strings.js";
import { thisMachine } from "../../recorders/redaction/machine.js";
import { createRedactor } from "../../recorders/redaction/redact.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";

const EMAIL = /\b[\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}\b/g;
const ACCOUNT_FIELD = /(?:(?:account|organi[sz]ation|org|user)_?(?:id|uuid)|email|repository_?url)$/i;
/** A shorter value, such as `1`, would take unrelated text with it. */
const SHORTEST_ID = 6;

/** There is no run's folder to keep. */
const NO_RUN = { root: "/", home: "/", workspace: "/", tmp: "/", sockets: "/" };

function accountWords(timeline: readonly TimelineEvent[]): string[] {
  const found = new Set<string>();
  for (const event of timeline) {
    mapStrings(event.type === "frame" ? [plainText(event.ansi), event.title] : event, (text, field) => {
      if (field && ACCOUNT_FIELD.test(field) && text.length >= SHORTEST_ID) found.add(text);
      if (text.includes("@")) for (const [address] of text.matchAll(EMAIL)) found.add(address);
      return text;
    });
  }
  return [...found];
}

export function redactCapture(timeline: readonly TimelineEvent[], agent: AgentRecorder, words: string[]) {
  const own = timeline.map((event) => agent.redact(event));
  const machine = { ...thisMachine([]), words: [...words, ...accountWords(own)] };
  return own.map(createRedactor({ paths: NO_RUN, binaries: [], machine }));
}
