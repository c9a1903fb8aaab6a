import { expect, test } from "vitest";
import { agentRecorder } from "../../recorders/agents.js";
import { recorded } from "../replay/corpus.testkit.js";
import { LiveRun } from "./live-run.js";
import { unaskedEnd } from "./unasked-end.js";

const end = (more = {}) => ({ type: "process", role: "agent", alive: false, ...more });
const [send, look, exit] = [{ send: "Hello" }, { observe: { name: "a" } }, { submit: "/exit" }];

test.each([
  ["at start-up", [exit], -1],
  ["after a send", [exit, send, look], 2],
  ["at a checkpoint", [exit, { checkpoint: { id: "a" } }], 1],
  ["before the step that would end it", [send, { kill: "SIGKILL" }], 0],
  ["after a step for another agent", [send, { ...exit, instance: "peer" }], 1],
])("an end %s stops the run", (_, steps, index) => {
  expect(unaskedEnd(end(), { steps }, index)).toBe("The agent exited or was killed, and no step called for that.");
  expect(unaskedEnd(end({ alive: true }), { steps }, index)).toBeNull();
});

test.each([
  ["in a kill step", { steps: [send, { kill: "SIGKILL" }] }, 1],
  ["some time after a person's input", { steps: [exit, look, look] }, 2],
  ["that the next step waits for", { steps: [send, { wait: { event: { type: "process" } } }] }, 0],
  ["of a program that is not expected to become ready", { ready: false, steps: [look] }, 0],
])("an end %s is the scenario's own", (_, scenario, index) => {
  expect(unaskedEnd(end(), scenario, index)).toBeNull();
});

test("the reason names a second agent and a backend", () => {
  const reason = unaskedEnd(end({ role: "backend", instance: "peer" }), { steps: [exit] }, 0);
  expect(reason).toMatch(/^The agent "peer"'s backend exited/);
});

test("when the agent dies in a Send, no key is pressed blind and no wait runs out", async () => {
  const { fixture, ours } = await recorded("claude", "send");
  const inputs = [];
  const supervisor = {
    sync: async () => ({ busy: false }),
    async input({ input, by }) {
      inputs.push(input);
      run.emit({ type: "input", by, input });
      run.emit(end());
    },
  };
  const settings = { scenario: { steps: [send] }, redact: (event) => event, readyText: "", timeoutMs: 3_600_000 };
  const run = new LiveRun({ agent: agentRecorder("claude"), subject: ours, supervisor, ...settings });
  const sendAt = fixture.timeline.findIndex(({ command }) => command?.kind === "send");
  for (const event of fixture.timeline.slice(0, sendAt + 1)) run.emit(event);
  await run.inputDone();
  expect(inputs).toHaveLength(1);
  await expect(run.until(() => "the reply")).rejects.toThrow("The agent exited or was killed");
});
