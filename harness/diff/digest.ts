import { CLASSIFIERS } from "../../profiles/agents.js";
import { agentRecorder } from "../../recorders/agents.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import { mapStrings } from "../../recorders/fixture/strings.js";
import type { EventOf, TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Result } from "../../reports/result.schema.js";
import { scenarioOf, terminalOf } from "../../reports/wording.js";
import { readSources } from "../checks/readings.js";
import { subjectFor } from "../controller/driver.js";
import { replayFixture } from "../replay/replay.js";
import { maskFor } from "./masks.js";
import { type Screens, screensOf } from "./screens.js";

/** What is kept of a fixture for comparing it, which is a small part of its timeline. */
export interface Digest extends Screens {
  /** With its variant. */
  scenario: string;
  /** With its version. */
  terminal: string;
  own: Result;
  /** Its own result, and one for each synthetic case. */
  results: Result[];
  /** The stable ones, masked, by name. */
  observations: Map<string, unknown>;
  shapes: string[];
  /** The tags that open user rows. */
  tags: string[];
  /** Both are from the first request of the first turn. */
  models: string[];
  tools: string[];
  preempts: boolean;
  /** The other releases that served as its backend. */
  borrowed: string;
  marker: string | null;
  turnIds: string[];
}

export function digestOf(fixture: Fixture, path: string): Digest {
  const { manifest, timeline } = fixture;
  const agent = agentRecorder(manifest.agent.id);
  const subject = subjectFor(agent.id, manifest.agent.version);
  const results = replayFixture(fixture, path, subject);
  const own = results[0] as Result;
  const mask = maskFor(fixture);
  const requests = timeline
    .filter((event) => event.type === "model.request")
    .filter(({ purpose, lane, instance }) => purpose === "turn" && !lane && !instance);
  const records = timeline.filter((event) => event.type === "transcript");
  const conversations = readSources(subject.profile, records, records.length).get("transcript") ?? [];
  const shapes = agent.shapes(timeline);
  const backends = timeline.flatMap((event) => (event.type === "process" && event.version) || []);
  const stable = own.observations.filter((each) => each.stable);
  return {
    scenario: scenarioOf(own),
    terminal: terminalOf(own),
    own,
    results,
    ...screensOf(fixture, mask),
    observations: new Map(stable.map(({ name, value }) => [name, mapStrings(value, mask)])),
    shapes: [...shapes, ...hookShapes(timeline, shapes)],
    tags: records.flatMap(({ record }) => CLASSIFIERS[agent.id]?.(record)?.prompt?.tag ?? []),
    models: requests.slice(0, 1).flatMap((request) => request.model ?? []),
    tools: requests[0]?.tools ?? [],
    preempts: preempts(timeline, requests),
    borrowed: [...new Set(backends)].filter((version) => version !== manifest.agent.version).join(),
    marker: manifest.variables.marker ?? null,
    turnIds: conversations.flatMap(({ turns }) => turns.map((turn) => turn.id)),
  };
}

/** Whether the agent dropped a response and asked again, within the same turn, with a further prompt. */
function preempts(timeline: readonly TimelineEvent[], requests: readonly EventOf<"model.request">[]): boolean {
  return timeline.some((event) => {
    if (event.type !== "model.end" || event.outcome !== "abandoned" || event.instance) return false;
    const index = requests.findIndex(({ request }) => request === event.request);
    const [dropped, next] = [requests[index], requests[index + 1]];
    return (
      dropped?.turnId !== undefined && next?.turnId === dropped.turnId && next.prompts.length > dropped.prompts.length
    );
  });
}

/** Of the hooks that an agent's own shapes leave out, since they may race with the run's end: the top-level fields. */
function hookShapes(timeline: readonly TimelineEvent[], shapes: readonly string[]): string[] {
  return timeline.flatMap((event) => {
    if (event.type !== "hook") return [];
    const name = String(event.payload.hook_event_name);
    if (shapes.some((shape) => shape.startsWith(`hook ${name} `))) return [];
    return Object.keys(event.payload).map((key) => `racing-hook ${name} ${key}`);
  });
}
