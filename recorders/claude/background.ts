import type { TimelineEvent } from "../timeline/events.schema.js";

/** Tells a turn from the work that outlives it, which the session file calls `busy` alike. */
export interface Background {
  push(event: TimelineEvent): void;
  /** Whether a turn runs while the file says `busy`; null if nothing shows. */
  turnRuns(): boolean | null;
}

/** While a subagent may be what keeps the file busy, the model's log and the Stop hook speak for the turn. */
export function followBackground(): Background {
  let delegated = false;
  let request: number | null = null;
  let answered = false;
  let stopped = false;
  return {
    push(event) {
      if (event.type === "session" && event.content?.status === "idle") delegated = false;
      else if (event.type === "model.request" && event.lane !== undefined) delegated = true;
      else if (event.type === "model.request" && event.purpose === "turn") {
        request = event.request;
        answered = stopped = false;
      } else if (event.type === "model.end" && event.request === request) answered = event.outcome !== "call";
      else if (event.type === "hook" && event.payload.agent_id === undefined) {
        const name = event.payload.hook_event_name;
        if (name === "UserPromptSubmit") stopped = false;
        // A hook's payload is read a moment late, so one that comes during a response is the previous turn's.
        else if (name === "Stop" || name === "StopFailure") stopped = answered;
      }
    },
    turnRuns() {
      if (!delegated || !answered) return true;
      return stopped ? false : null;
    },
  };
}
