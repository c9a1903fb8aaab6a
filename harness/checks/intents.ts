import type { Check } from "../../reports/result.schema.js";
import { check, count, type Evidence, eventsOf, quote } from "./evidence.js";

/** What an intent sets out to do, without the ids and fingerprints that a profile supplies. */
function gist(intent: object | undefined): string {
  const { kind, id, text, answers, decision, move } = (intent ?? {}) as Record<string, unknown>;
  return intent ? JSON.stringify({ kind, id, text, answers, decision, move }) : "nothing";
}

/**
 * The recording only shows what followed the recorded intents. So from the first one that this controller does not
 * make, in time, the timeline says nothing more about it. A failure's `at` is that point.
 */
export function intentsMatch({ timeline, intents }: Evidence): Check {
  const recorded = eventsOf(timeline, "intent");
  for (let index = 0; index < Math.max(recorded.length, intents.length); index++) {
    const [was, is] = [recorded[index], intents[index]];
    if (was && is && gist(was.intent) === gist(is.intent) && is.at < was.at) continue;
    const late = was && is && gist(was.intent) === gist(is.intent);
    return check("controller.same-intents", "controller", false, {
      expected: was ? `the ${was.by}'s intent ${quote(was.intent)}` : "no further intent",
      seen: late ? "the same, but after it was carried out" : quote(is?.intent),
      at: Math.min(was?.at ?? timeline.length, is?.at ?? timeline.length),
    });
  }
  return check("controller.same-intents", "controller", true, {
    expected: "the recorded intents",
    seen: `the same ${count(recorded.length, "intent")}`,
  });
}
