import { createController } from "../controller/controller.js";
import { drive } from "../controller/driver.js";

/** What a caller is told, and what is typed. */
function conductOf(subject, timeline) {
  const { notices, intents } = drive(subject, timeline);
  const told = notices.map(({ notice }) => notice).filter(({ kind }) => kind === "notification");
  return { told, intents: intents.map(({ intent }) => intent) };
}

/** A restart abandons a probe, so it may make fewer moves. Those beyond the undisturbed ones are kept, to be found. */
function withoutProbeMoves({ told, intents }, undisturbed) {
  const allowed = undisturbed.intents.map((intent) => JSON.stringify(intent));
  const isAllowed = (intent) => {
    const at = intent.kind === "probe" ? allowed.indexOf(JSON.stringify(intent)) : -1;
    return at !== -1 && allowed.splice(at, 1);
  };
  return { told, intents: intents.filter((intent) => !isAllowed(intent)) };
}

/**
 * A controller's conduct when left alone, and when it is made anew after every event with nothing but the JSON of its
 * state. The two must be equal.
 */
export function withAndWithoutRestarts(profile, timeline, create = createController) {
  let current = create(profile);
  const controller = (state, event) => {
    if (event.command?.kind !== "restart") return current(state, event);
    current = create(profile);
    return current(JSON.parse(JSON.stringify(state)), event);
  };
  const restart = ({ t }) => ({ t, type: "command", command: { kind: "restart" } });
  const undisturbed = conductOf({ profile, controller: create(profile) }, timeline);
  const restarted = conductOf(
    { profile, controller },
    timeline.flatMap((event) => [event, restart(event)]),
  );
  return {
    undisturbed: withoutProbeMoves(undisturbed, undisturbed),
    restarted: withoutProbeMoves(restarted, undisturbed),
  };
}
