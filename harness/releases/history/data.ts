// `agent-compat/data`: the published facts of each agent.
import type { FactIndex } from "../facts/fact.js";
import { indexedAgents, publishedFacts } from "./load.js";

export { type Evidence, evidenceOf, type Fact, type FactIndex, statusOn } from "../facts/fact.js";

/** By the agent's id, such as `codex`. */
export const agents: Record<string, FactIndex> = Object.fromEntries(
  indexedAgents().map((agent) => [agent, publishedFacts(agent)]),
);
