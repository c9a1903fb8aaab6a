import type { ScreenReading } from "../../profiles/reading.schema.js";
import type { Capture } from "../../profiles/screen/screen.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import { readFixture } from "../../recorders/fixture/read.js";
import { problemsIn } from "../../recorders/validate.js";
import type { Result } from "../../reports/result.schema.js";
import { isCapture } from "../capture/reading.js";
import type { Evidence } from "../checks/evidence.js";
import { resultOf } from "../checks/result.js";
import { drive, type Subject, subjectFor } from "../controller/driver.js";
import { fillIn } from "../scenario/resolve.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import { contained } from "./contained.js";
import { syntheticResult } from "./synthetic.js";

/** The scenario that a fixture was recorded from, with that run's variables filled in. */
export function scenarioOf({ manifest }: Fixture, path: string): Scenario {
  const [problem] = problemsIn("scenario", manifest.scenario);
  if (!problem) return fillIn(manifest.scenario as Scenario, manifest.variables);
  throw new CompatError("usage", `${path} holds a scenario that this release cannot replay.`, {
    cause: `${problem.path.join(".")} ${problem.message}`,
    hint: "If a newer agent-compat recorded it, update.",
  });
}

/**
 * Works every verdict out again: the fixture's own result, then one for each synthetic case of its scenario.
 * A capture has none.
 */
export function replayFixture(fixture: Fixture, path: string, given?: Subject): Result[] {
  return isCapture(fixture) ? [] : contained(path, () => resultsOf(fixture, path, given));
}

function resultsOf(fixture: Fixture, path: string, given?: Subject): Result[] {
  const { manifest, timeline } = fixture;
  const subject = readingOnce(given ?? subjectFor(agentRecorder(manifest.agent.id).id, manifest.agent.version));
  const scenario = scenarioOf(fixture, path);
  const evidence: Evidence = { scenario, timeline, profile: subject.profile, ...drive(subject, timeline) };
  const own = resultOf(fixture, evidence, { evidence: "replayed", fixture: path });
  const whole = own.verdict !== "error" && own.verdict !== "unsupported";
  return [
    own,
    ...(whole ? (scenario.synthetic ?? []) : []).map((each) => syntheticResult(own, evidence, subject, each)),
  ];
}

/** The controller, the checks and each synthetic case all ask about the same frames, and a profile is pure. */
function readingOnce({ profile, controller }: Subject): Subject {
  const readings = new Map<Capture, ScreenReading>();
  const readScreen = (frame: Capture) => {
    const reading = readings.get(frame) ?? profile.readScreen(frame);
    readings.set(frame, reading);
    return reading;
  };
  return { profile: { ...profile, readScreen }, controller };
}

export async function replayFile(path: string): Promise<Result[]> {
  return replayFixture(await readFixture(path), path);
}
