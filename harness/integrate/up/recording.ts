// The recording of a user's command: a fixture with no scenario and no checkpoints, as a capture is.
import { agentRecorder } from "../../../recorders/agents.js";
import { behaviourHash } from "../../../recorders/fixture/behaviour.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { sealFixture } from "../../../recorders/fixture/write.js";
import { currentPlatform } from "../../../recorders/install/platform.js";
import { createRedactor } from "../../../recorders/redaction/redact.js";
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import type { Session, Slot } from "../library/session.js";

/** Of JSON. It keeps a recording well inside what a reader of fixtures will open. */
const LARGEST_TIMELINE = 48 * 2 ** 20;

/** Leaves out the middle of a run that is too long: its start says what ran, and its end what went wrong. */
export function bounded(events: TimelineEvent[], limit = LARGEST_TIMELINE): TimelineEvent[] {
  const sizes = events.map((event) => JSON.stringify(event).length);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  let before = 0;
  return events.filter((_, at) => {
    const from = before;
    before += sizes[at] ?? 0;
    return total <= limit || before <= limit / 2 || total - from <= limit / 2;
  });
}

export interface CommandEnd {
  result: string;
  t: number;
  /** How many events each agent had by then. */
  events: number[];
}

/** One agent's events up to the command's end, redacted as those of any recording are. */
export function recordingOf(session: Session<unknown>, index: number, end: CommandEnd | undefined): Fixture {
  const { supervisor, terminal, look, slots } = session;
  const { builds, events } = slots[index] as Slot;
  const { agent: id, binary, ...build } = builds.installed;
  const agent = agentRecorder(id);
  const redact = createRedactor({ paths: supervisor.paths, binaries: [binary] });
  const timeline = bounded(events.slice(0, end?.events[index]).map((event) => agent.redact(event))).map(redact);
  if (end) timeline.push({ t: end.t, type: "action", name: "command", result: end.result });
  const frame = timeline.find((event) => event.type === "frame");
  const where = terminal ?? { id: "own", version: "unknown" };
  const scenario = { id: "command", about: "The agent under a command of the user's." };
  return sealFixture(
    {
      agent: { id, ...build },
      backend: null,
      terminal: frame ? { id: where.id, version: where.version, cols: frame.cols, rows: frame.rows } : null,
      platform: currentPlatform(),
      isolation: supervisor.isolation,
      model: "scripted",
      look,
      variant: null,
      scenario,
      variables: {},
      recordedAt: new Date().toISOString(),
      behaviourHash: behaviourHash({ scenario, variables: {}, timeline, shapes: agent.shapes(timeline) }),
    },
    timeline,
  );
}
