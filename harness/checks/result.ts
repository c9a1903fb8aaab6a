import { agentRecorder } from "../../recorders/agents.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import type { Result } from "../../reports/result.schema.js";
import { blindnessOf, frameOf } from "./blindness.js";
import type { Evidence } from "./evidence.js";
import { gradeScreen } from "./grade.js";
import { judge } from "./judge.js";
import { rule } from "./verdict.js";

/** Judges a fixture by what a controller made of its timeline. */
export function resultOf(
  { manifest, timeline }: Fixture,
  evidence: Evidence,
  source: Pick<Result, "evidence" | "fixture">,
): Result {
  const { agent, terminal } = manifest;
  const { scenario, profile } = evidence;
  return {
    agent: agent.id,
    version: agent.version,
    binarySha256: agent.sha256,
    integrity: agent.integrity,
    backendVersion: manifest.backend?.version ?? null,
    profile: { id: profile.id, match: profile.match },
    terminal: terminal.id,
    terminalVersion: terminal.version,
    ...(terminal.details && { terminalDetails: terminal.details }),
    size: `${terminal.cols}x${terminal.rows}`,
    platform: manifest.platform,
    isolation: manifest.isolation?.network ?? null,
    model: manifest.model,
    scenario: scenario.id,
    variant: manifest.variant,
    about: scenario.about,
    ...source,
    behaviourHash: manifest.behaviourHash,
    contentHash: manifest.contentHash,
    durationMs: Math.round(timeline.at(-1)?.t ?? 0),
    ...rule(judge(evidence, agentRecorder(agent.id)), scenario.knownFailures),
    checkpoints: timeline.flatMap((event) => {
      const frame = event.type === "truth" && event.fields.surface && frameOf(timeline, event);
      if (!frame) return [];
      const { grade, blindness } = gradeScreen(event, profile.readScreen(frame), blindnessOf(timeline, event));
      return [{ id: event.checkpoint, grade, ...(blindness && { blindness }) }];
    }),
    observations: timeline.flatMap((event) =>
      event.type === "observation" ? [{ name: event.name, value: event.value, stable: event.stable }] : [],
    ),
  };
}
