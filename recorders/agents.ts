import type { AgentRecorder } from "./agent.js";
import { claude } from "./claude/recorder.js";
import { codex } from "./codex/recorder.js";
import { CompatError } from "./error.js";

export const AGENTS: readonly AgentRecorder[] = [codex, claude];

export function agentRecorder(id: string): AgentRecorder {
  const found = AGENTS.find((agent) => agent.id === id);
  if (found) return found;
  throw new CompatError("usage", `Unknown agent "${id}".`, {
    hint: `This release knows ${AGENTS.map((agent) => agent.id).join(" and ")}.`,
  });
}
