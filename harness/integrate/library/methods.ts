// What a test can do with a running agent. Callers may be untyped, so every argument is checked.
import type { Input } from "../../../profiles/screen/keys.js";
import { plainText } from "../../../profiles/screen/screen.js";
import { CompatError } from "../../../recorders/error.js";
import type { ModelStep } from "../../../recorders/model/script.schema.js";
import { describeState, eventsOf, noticesOf } from "../../judge/checks/evidence.js";
import { scriptChecks } from "../../judge/checks/model-log.js";
import type { LiveRun } from "../../live/live-run.js";
import { attach } from "../../live/run-controller.js";
import { unmet } from "../../live/steps/conditions.js";
import { StepFailure } from "../../live/waits.js";
import { keyProblems, partProblems, refuseProblems } from "../host/options.js";
import type { Agent, Condition, ModelTraffic, Screen } from "./contract.js";
import { modelControls } from "./model.js";

type Methods = Omit<Agent, "agent" | "version" | "workspace" | "env" | keyof ModelTraffic>;

const CONDITION_KEYS: (keyof Condition)[] = ["held", "running", "ready", "shows", "hides"];

function screenOf(run: LiveRun): Screen {
  const frame = run.recording.timeline[run.screen.framePosition()];
  if (frame?.type !== "frame") throw new StepFailure("The terminal has given no frame.");
  const { ansi, cols, rows, cursor, title } = frame;
  return { ansi, cols, rows, cursor, title, text: plainText(ansi), reading: run.recording.driver.view().screen };
}

/** Test runners print a message and little else, so the evidence goes in it. */
function explained<Given extends unknown[], Result>(run: LiveRun, work: (...given: Given) => Promise<Result>) {
  return (...given: Given) =>
    work(...given).catch((error: unknown) => {
      if (!(error instanceof StepFailure)) throw error;
      const [scripted] = scriptChecks(run.scope());
      const beyond = scripted.verdict === "fail" ? ` Beyond the script: ${scripted.seen}.` : "";
      const screen = run.screen.text().replace(/\n{3,}/g, "\n\n");
      throw new CompatError("check", `${error.message}${beyond}\nThe screen:\n${screen}`);
    });
}

const hasExited = (run: LiveRun) =>
  eventsOf(run.recording.timeline, "process").findLast(({ role }) => role === "agent")?.alive === false;

async function waitFor(run: LiveRun, condition: Condition): Promise<Screen> {
  // Settling takes time, and the condition may no longer hold after it.
  do {
    await run.sync();
    await run.waits.until(async () => {
      const awaited = unmet(run, condition);
      if (awaited === null || !hasExited(run)) return awaited;
      await run.screen.settle();
      if (unmet(run, condition) === null) return null;
      throw new StepFailure(`The agent exited during the wait for ${awaited}.`);
    });
    await run.screen.settle();
  } while (unmet(run, condition) !== null);
  return screenOf(run);
}

async function send(run: LiveRun, text: string, id: string): Promise<void> {
  if (typeof text !== "string") throw new CompatError("usage", "A prompt must be a text.");
  await run.sync();
  const { running } = run.witnessed();
  attach(run);
  run.controller.command({ kind: "send", id, text });
  await run.controller.inputDone();
  const said = () => noticesOf(run.recording.driver, "send").findLast(({ notice }) => notice.id === id)?.notice;
  // During a turn an agent queues a prompt, and records it only when the model's response has ended.
  if (!running) await run.waits.until(() => (said()?.state === "dispatched" ? "the agent to accept the prompt" : null));
  const outcome = said();
  if (outcome?.state !== "accepted" && outcome?.state !== "dispatched") {
    throw new StepFailure(`The prompt was ${describeState(outcome)}.`);
  }
}

const isInput = (input: unknown) =>
  keyProblems(input, ["key", "type", "paste", "wheel"]).length === 0 &&
  Object.values(input as Input)
    .map((value) => typeof value)
    .join() === "string";

export function methodsOf(run: LiveRun, model: ModelStep[], variables: Record<string, string>): Methods {
  const { steps, knownHold, script, release } = modelControls(run.supervisor, model, variables);
  let sends = 0;
  return {
    send: explained(run, (text) => send(run, text, `m${++sends}`)),
    input: explained(run, async (...inputs) => {
      if (!inputs.every(isInput)) {
        throw new CompatError("usage", "An input has one of key, type, paste and wheel, with a text for its value.");
      }
      for (const input of inputs) await run.keyboard.input(input, "person").then(() => run.screen.settle());
    }),
    script,
    release,
    waitFor: explained(run, async (condition) => {
      refuseProblems("the condition", keyProblems(condition, CONDITION_KEYS));
      if (condition.held !== undefined) knownHold(condition.held);
      refuseProblems(
        "the condition",
        partProblems({ model: steps, steps: [{ wait: condition }] }, ["steps", 0, "wait"]),
      );
      return waitFor(run, condition);
    }),
    screen: explained(run, () => run.sync().then(() => screenOf(run))),
    conversations: () => run.sync().then(() => run.recording.driver.view().sessions),
    events: () => run.sync().then(() => [...run.recording.timeline]),
    close: () => run.supervisor.close(),
  };
}
