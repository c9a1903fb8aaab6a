import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { eventsOf } from "../checks/evidence.js";
import type { ExpectedTurn } from "../scenario/steps.schema.js";

/** A turn that the witnesses show had not ended before `until`. */
export interface OpenTurn {
  prompt: string;
  until: number;
  /** The prompt was given more than once, so a shorter prefix may end with another turn of the same words. */
  repeated: boolean;
}

/** By the checkpoints at which the script held a turn, and by when the model gave a turn its final text. */
export function openTurns(timeline: readonly TimelineEvent[], instance: string | undefined): OpenTurn[] {
  const requests = eventsOf(timeline, "model.request", { instance }).filter(({ purpose }) => purpose === "turn");
  const ends = eventsOf(timeline, "model.end", { instance }).filter(({ outcome }) => outcome === "final");
  const givenAt = (prompt: string) => requests.filter(({ fresh }) => fresh.some((text) => text.includes(prompt)));
  const latest = new Map<string, number>();
  const note = (prompt: string, until: number) => latest.set(prompt, Math.max(until, latest.get(prompt) ?? 0));

  for (const { fields, at } of eventsOf(timeline, "truth", { instance })) {
    if (typeof fields.prompt?.value === "string") note(fields.prompt.value, at);
    for (const { prompt, finalText } of (fields.turns?.value ?? []) as ExpectedTurn[]) {
      const [given, again] = prompt ? givenAt(prompt) : [];
      const end =
        given && !again && finalText && ends.find((each) => each.at > given.at && each.text.includes(finalText));
      if (prompt && end) note(prompt, end.at);
    }
  }
  return [...latest].map(([prompt, until]) => ({ prompt, until, repeated: givenAt(prompt).length > 1 }));
}
