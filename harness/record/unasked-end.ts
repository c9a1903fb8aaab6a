import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import type { Step } from "../scenario/steps.schema.js";
import { type StepAction, stepActions } from "../scenario/vocabulary.js";

/** These may end a process, at once or while later steps only look on. */
const MAY_END: StepAction[] = ["kill", "respawn", "action", "shell", "keys", "type", "paste", "submit", "gesture"];
const LOOKS_ON: StepAction[] = ["wait", "observe", "expect"];

const does = (step: Step, actions: StepAction[]) => stepActions(step).some((action) => actions.includes(action));

/**
 * Why the run cannot go on, if this event is the end of a process that the scenario did nothing to end. What a profile
 * or a controller makes of an agent that crashed or was killed says nothing of either. `index` is the step under way.
 */
export function unaskedEnd(event: TimelineEvent, { steps, ready }: Scenario, index: number): string | null {
  if (event.type !== "process" || event.alive) return null;
  const bearsOnIt = (step: Step) => step.instance === event.instance || "shell" in step;
  const latest = steps.slice(0, index + 1).findLast((step) => bearsOnIt(step) && !does(step, LOOKS_ON));
  const caused = latest ? does(latest, MAY_END) : ready === false;
  const awaited = steps.slice(Math.max(index, 0), index + 2).some((step) => step.wait?.event?.type === "process");
  if (caused || awaited) return null;
  const who = `The agent${event.instance === undefined ? "" : ` "${event.instance}"`}`;
  return `${who}${event.role === "agent" ? "" : `'s ${event.role}`} exited or was killed, and no step called for that.`;
}
