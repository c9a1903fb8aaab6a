// The lines are cut down from those of Claude Code 2.1.218 to 2.1.358 and Codex 0.146.0 to 0.177.3.
import { describe, expect, test } from "vitest";
import { profileFor } from "./index.js";

function turnsOf(agent, lines) {
  const reader = profileFor(agent, "1.0.0").streamReader();
  for (const line of lines) reader.push(line);
  expect(reader.read().unknownKinds).toEqual({});
  return reader.all().flatMap(({ turns }) => turns);
}
const endings = (agent, lines) => turnsOf(agent, lines).map(({ status, finalText }) => `${status} ${finalText}`);

describe("claude -p", () => {
  const INIT = { type: "system", subtype: "init", session_id: "s" };
  const TASK = { type: "system", subtype: "task_started" };
  const said = (text, more = {}) => ({ type: "assistant", message: { content: [{ type: "text", text }] }, ...more });
  const echoed = (content) => ({ type: "user", isReplay: true, message: { content } });
  const result = (text, more = {}) => ({ type: "result", subtype: "success", is_error: false, result: text, ...more });
  const error = (subtype, terminal_reason) => result(undefined, { subtype, is_error: true, terminal_reason });

  const RETRACTION = { type: "system", subtype: "model_refusal_fallback", retracted_message_uuids: ["a", "unseen"] };
  test.each([
    ["the reply that supersedes it", [said("New", { supersedes: ["a"] }), result("New")]],
    ["a notice", [RETRACTION, said("New"), result("New")]],
    ["both", [said("New", { supersedes: ["a"] }), RETRACTION, result("New")]],
    ["a notice after the result", [said("New"), result("New"), RETRACTION]],
  ])("text that is retracted by %s is left out", (_, rest) => {
    const turns = turnsOf("claude", [INIT, said("Kept", { uuid: "k" }), said("Refused", { uuid: "a" }), ...rest]);
    expect(turns).toMatchObject([{ finalText: "New", messages: [{ text: "Kept" }, { text: "New" }] }]);
  });

  test.each([
    ["completed Hi", result("Hi", { terminal_reason: "completed" })],
    ["failed null", result("API Error: 400", { is_error: true, terminal_reason: "api_error" })],
    ["failed null", result("API Error: 400", { is_error: true, terminal_reason: "completed" })],
    ["failed null", error("error_max_turns", "max_turns")],
    ["interrupted null", error("error_during_execution", "aborted_streaming")],
    ["interrupted null", error("error_during_execution", "aborted_tools")],
    ["unknown null", result("", { terminal_reason: "tool_deferred" })],
    ["running null", { type: "rate_limit_event" }],
  ])("reads as %s after %j", (ending, last) => {
    expect(endings("claude", [INIT, said("Hi"), last])).toEqual([ending]);
  });

  test("--output-format json is one result, or an array of all the lines", () => {
    for (const record of [result("Hi"), [INIT, said("Hi"), result("Hi")]]) {
      expect(turnsOf("claude", [record])).toMatchObject([{ finalText: "Hi", messages: [{ text: "Hi" }] }]);
    }
  });

  test("queued prompts merge into one, and one sent during a turn is absorbed", () => {
    const lines = [
      echoed("two"),
      INIT,
      echoed("two\nthree"),
      said("On it"),
      echoed("four"),
      said("Done"),
      result("Done"),
    ];
    const [turn, ...others] = turnsOf("claude", lines);
    expect([turn.prompt, others]).toEqual(["two\nthree", []]);
    expect(turn.messages.map(({ text }) => text)).toEqual(["two\nthree", "On it", "four", "Done"]);
  });

  test("a background task's turn has no prompt, and both results may come at the end", () => {
    const child = said("Found", { parent_tool_use_id: "call" });
    const woken = result("Noted", { origin: { kind: "task-notification" } });
    const lines = [INIT, TASK, said("Started"), child, INIT, said("Noted"), result("Started"), woken];
    expect(endings("claude", lines.slice(0, -2))).toEqual(["running null", "running null"]);
    expect(turnsOf("claude", lines)).toMatchObject([
      { origin: "human", finalText: "Started", messages: [{ text: "Started" }] },
      { origin: "system", prompt: null, finalText: "Noted" },
    ]);
  });

  test("a run that was killed does not take the next run's result", () => {
    expect(endings("claude", [INIT, said("Hi"), INIT, said("Hi"), result("Hi")])).toEqual([
      "unknown null",
      "completed Hi",
    ]);
    expect(endings("claude", [INIT, said("Hi"), result("Bye", { session_id: "next" })])).toEqual([
      "running null",
      "completed Bye",
    ]);
  });

  test("a question is answered by its tool result", () => {
    const input = { questions: [{ question: "Which?", options: [{ label: "Blue" }] }] };
    const ask = {
      type: "assistant",
      message: { content: [{ type: "tool_use", id: "t", name: "AskUserQuestion", input }] },
    };
    const content = [{ type: "tool_result", tool_use_id: "t" }];
    const answer = { type: "user", message: { content }, tool_use_result: { answers: { "Which?": "Blue" } } };
    expect(turnsOf("claude", [INIT, ask, answer])[0].asks).toMatchObject([
      { state: "resolved", receipts: [{ values: ["Blue"] }] },
    ]);
  });
});

describe("codex exec --json", () => {
  const START = [{ type: "thread.started", thread_id: "t" }, { type: "turn.started" }];
  const item = (type, text) => ({ type: "item.completed", item: { id: "item_0", type, text, phase: "final_answer" } });
  const DONE = [item("agent_message", "Done"), { type: "turn.completed" }];
  const ERROR = { type: "error", message: "Reconnecting... 1/3" };

  test.each([
    ["a retry", [...START, ERROR, ...DONE], ["completed Done"]],
    ["an error item before the turn", [START[0], item("error"), START[1], ...DONE], ["completed Done"]],
    ["an async question", [...START, item("agent_message", "Proceed?\n- Yes"), ...DONE], ["completed Done"]],
    ["a failure", [...START, DONE[0], ERROR, { type: "turn.failed" }], ["failed null"]],
    ["a signal", [...START, DONE[0]], ["running null"]],
    ["a signal and a resume", [...START, DONE[0], ...START, ...DONE], ["unknown null", "completed Done"]],
  ])("with %s", (_, lines, expected) => {
    expect(endings("codex", lines)).toEqual(expected);
  });
});
