import type { AgentRecorder } from "./agent.js";
import { CompatError } from "./error.js";

export const AGENTS: readonly AgentRecorder[] = [];

export function agentRecorder(id: string): AgentRecorder {
  const found = AGENTS.find((agent) => agent.id === id);
  if (found) return found;
  throw new CompatError("usage", `Unknown agent "${id}".`, {
    hint: `This release knows ${AGENTS.map((agent) => agent.id).join(" and ")}.`,
  });
}
