import type { AgentRecorder } from "../../recorders/agent.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { select } from "../scenario/query.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import { quote } from "./evidence.js";

/** The agent's own refusal, in this event, of a feature that the scenario needs. */
export function refusalIn(event: TimelineEvent, scenario: Scenario, agent: AgentRecorder): string | null {
  for (const need of scenario.needs ?? []) {
    if (typeof need === "string") {
      const words = agent.refusals[need]?.(event);
      if (words) return `${need}: ${words}`;
    } else if (select([event], need.refusedWhen).length > 0) {
      const { contains, where, type } = need.refusedWhen;
      return `${need.feature}: the recorded ${type} has ${quote(contains ?? where)}`;
    }
  }
  return null;
}
