import type { Check } from "../../reports/result.schema.js";
import { check, count, type Evidence, eventsOf, quote } from "./evidence.js";

/** How often the model was given this prompt. Each request repeats the history, so a session's fullest is counted. */
export function timesPrompted(evidence: Evidence, text: string, range: Parameters<typeof eventsOf>[2] = {}): number {
  const { normalise } = evidence.profile;
  const wanted = normalise(text);
  const bySession = new Map<string | undefined, number>();
  for (const request of eventsOf(evidence.timeline, "model.request", range)) {
    if (request.purpose !== "turn") continue;
    const prompts = request.prompts.map((prompt) => normalise(prompt));
    const exact = prompts.filter((prompt) => prompt === wanted).length;
    // An agent may wrap a prompt, or join it to another.
    const times = exact || prompts.reduce((sum, prompt) => sum + prompt.split(wanted).length - 1, 0);
    bySession.set(request.sessionId, Math.max(times, bySession.get(request.sessionId) ?? 0));
  }
  return [...bySession.values()].reduce((sum, times) => sum + times, 0);
}

/** The script was followed: no request beyond it, and no required step left over. */
export function scriptChecks({ scenario, timeline }: Evidence): [unscripted: Check, unused: Check] {
  const scripts = [{ instance: undefined, model: scenario.model }, ...(scenario.others ?? [])];
  const strays = scripts.flatMap(({ instance }) => {
    const ends = eventsOf(timeline, "model.end", { instance }).filter((end) => end.outcome === "unscripted");
    const requests = eventsOf(timeline, "model.request", { instance });
    return requests.filter(({ request }) => ends.some((end) => end.request === request));
  });
  const unused = scripts.flatMap(({ instance, model = [] }) => {
    const begun = new Set(eventsOf(timeline, "model.step", { instance }).map((event) => event.step));
    return model.filter((step, index) => !step.optional && !begun.has(index));
  });
  return [
    check("model.no-unscripted-request", "agent", strays.length === 0, {
      expected: "no request beyond the script",
      seen: strays[0] ? `${count(strays.length, "request")}, the first with ${quote(strays[0].fresh)}` : "none",
      at: strays[0]?.at,
    }),
    check("model.script-used", "agent", unused.length === 0, {
      expected: "every required step of the script used",
      seen: unused.length > 0 ? `unused: ${quote(unused)}` : "all used",
    }),
  ];
}
