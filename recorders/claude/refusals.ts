import type { AgentRecorder } from "../agent.js";
import type { TimelineEvent } from "../timeline/events.schema.js";
import { fieldsOf, listOf, textOf } from "./json.js";

/** Finds the agent's own words in the tool results that it gave the model. */
const inResults = (words: RegExp) => (event: TimelineEvent) =>
  event.type === "model.request"
    ? (event.results.map(({ output }) => words.exec(output)?.[0]).find(Boolean) ?? null)
    : null;

const noSuchTool = (name: string) => inResults(new RegExp(`No such tool available: ${name}\\b`));

function pluginNotLoaded(event: TimelineEvent): string | null {
  if (event.type !== "action" || event.name !== "probe-plugin") return null;
  return textOf(listOf(fieldsOf(event.result).complaints)[0]) ?? null;
}

export const refusals: AgentRecorder["refusals"] = {
  "blocking-question": noSuchTool("AskUserQuestion"),
  "plan-approval": noSuchTool("ExitPlanMode"),
  "plugin-messages": pluginNotLoaded,
  subagents: noSuchTool("Agent"),
  "peer-messages": inResults(/No such tool available: SendMessage\b|No agent named '[^']*' is reachable\./),
};
