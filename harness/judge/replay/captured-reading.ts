import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { subjectFor } from "../../controller/driver.js";
import { createObserver } from "../../controller/observer.js";
import { count, eventsOf } from "../checks/evidence.js";

/** A capture, like the recording of a user's command, has no steps and no truth, so no check applies to it. */
export const isCapture = ({ manifest }: Pick<Fixture, "manifest">) =>
  manifest.model === "unknown" || (manifest.scenario.id === "command" && !("steps" in manifest.scenario));

const tally = (words: string[]) =>
  [...new Set(words)].map((word) => `${words.filter((each) => each === word).length} ${word}`).join(", ");

/** What the profile makes of a capture, in a sentence or three. */
export function describeCapture({ manifest, timeline }: Fixture): string {
  const { profile } = subjectFor(manifest.agent.id, manifest.agent.version);
  const readings = eventsOf(timeline, "frame").map((frame) => profile.readScreen(frame));
  const screens = tally(readings.map(({ surface, activity }) => `${surface}/${activity}`));
  const observer = createObserver(profile);
  for (const event of eventsOf(timeline, "transcript")) observer.push(event);
  const { sessions } = observer.view();
  const turns = sessions.flatMap((session) => session.turns.map((turn) => turn.status));
  const unknown = sessions.flatMap((session) => Object.keys(session.unknownKinds));
  return [
    `The profile ${profile.id} reads ${count(readings.length, "frame")} (${screens})`,
    turns.length > 0 ? ` and ${count(turns.length, "turn")} (${tally(turns)}).` : ".",
    unknown.length > 0 ? ` It does not know these records: ${unknown.join(", ")}.` : "",
  ].join("");
}
