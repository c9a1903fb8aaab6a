import { describe, expect, it } from "vitest";
import { actionOf, callIdOf, firstStep, nextStep, type Place, withFound } from "./script.js";
import { MODEL_ACTIONS } from "./script.schema.js";

/** The step that opens the response to each request in turn, by position; null where there is none. */
function served(script, requests) {
  let last: Place | undefined;
  return requests.map((text) => {
    const place = firstStep(script, last, { fresh: [text] });
    last = place ?? last;
    return place?.index ?? null;
  });
}

const say = (more = {}) => ({ say: "text", ...more });

describe("the step that opens a response", () => {
  it.each([
    ["is the next in order, until none is left", [say(), say()], ["a", "b", "c"], [0, 1, null]],
    ["needs its `when` anywhere in the fresh text", [say({ when: "go" })], ["let us go on"], [0]],
    ["is kept for later if it is required and not called for", [say({ when: "b" }), say()], ["a", "b"], [null, 0]],
    ["is passed over for good if it is optional", [say({ when: "b", optional: true }), say()], ["a", "b"], [1, null]],
    ["survives a request that nothing serves", [say({ when: "b", optional: true })], ["a", "b"], [null, 0]],
    [
      "repeats until a later `when` holds",
      [{ fail: "no", repeat: true }, say({ when: "next" })],
      ["a", "a", "next", "a"],
      [0, 0, 1, null],
    ],
    ["repeats for good if no later step has a `when`", [say({ repeat: true }), say()], ["a", "b", "c"], [0, 0, 0]],
    ["needs its own `when` only the first time", [say({ repeat: true, when: "a" })], ["b", "a", "b"], [null, 0, 0]],
    ["serves once if it repeats and is required", [say({ repeat: true }), say({ when: "b" })], ["b", "b"], [0, 1]],
    [
      "may never serve if it repeats and is optional",
      [say({ repeat: true, optional: true }), say({ when: "b" })],
      ["b"],
      [1],
    ],
    [
      "never jumps a required step to end a repeat",
      [say({ repeat: true }), say({ when: "b" }), say({ when: "c" })],
      ["a", "c", "b", "c"],
      [0, null, 1, 2],
    ],
  ])("%s", (_name, script, requests, expected) => {
    expect(served(script, requests)).toEqual(expected);
  });

  it("comes from the request's own lane", () => {
    const script = [say({ lane: "subagent" }), say()];
    expect(firstStep(script, undefined, { fresh: [] })?.index).toBe(1);
    expect(firstStep(script, undefined, { fresh: [], lane: "subagent" })?.index).toBe(0);
    expect(firstStep(script, undefined, { fresh: [], lane: "other" })).toBeNull();
  });
});

it("does not repeat a step within one response", () => {
  const script = [{ hold: "h", repeat: true }, say()];
  const hold = firstStep(script, undefined, { fresh: [] });
  expect(nextStep(script, hold, { fresh: [] })?.index).toBe(1);
  expect(firstStep(script, hold, { fresh: [] })?.index).toBe(0);
});

it("gives each serving of a call its own id", () => {
  const script = [say({ lane: "subagent" }), { run: { command: "true" }, repeat: true }];
  const first = firstStep(script, undefined, { fresh: [] });
  expect([first, firstStep(script, first, { fresh: [] })].map(callIdOf)).toEqual(["call_1", "call_1_2"]);
});

it("knows every action in the schema, even with an empty text", () => {
  const actions = Object.keys(MODEL_ACTIONS);
  expect(actions.map((action) => actionOf({ [action]: "" }))).toEqual(actions);
});

describe("a step that finds a text in the request", () => {
  const step = { find: "plan-\\w+", write: { file: "${found}.md", content: "Plan" } };

  it("fills in the last match", () => {
    expect(withFound(step, { messages: ["plan-old", "see plan-new"] }).write.file).toBe("plan-new.md");
  });

  it("cannot be played without one", () => {
    expect(() => withFound(step, { messages: [] })).toThrow("nothing in the request matches");
  });
});
