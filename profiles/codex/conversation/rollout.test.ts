import { expect, test } from "vitest";
import { rolloutReader } from "./rollout.js";

const event = (type, rest = {}) => ({ type: "event_msg", payload: { type, turn_id: "t", ...rest } });
const response = (type, rest) => ({ type: "response_item", payload: { type, call_id: "c", ...rest } });
const said = (type, text, rest = {}) =>
  event("item_completed", { item: { type, id: text, content: [{ text }], ...rest } });
const START = [event("task_started"), said("UserMessage", "go")];
const ASK = response("function_call", {
  name: "request_user_input",
  arguments: JSON.stringify({ questions: [{ id: "q", question: "Which?", options: [{ label: "A" }] }] }),
});

function read(records) {
  const reader = rolloutReader();
  for (const record of records) reader.push(record);
  return reader.read();
}

test("a turn ends only at its own end, and a reading does not change afterwards", () => {
  const reader = rolloutReader();
  const foreign = event("task_complete", { turn_id: "other" });
  for (const record of [...START, said("AgentMessage", "done", { phase: "final_answer" }), foreign])
    reader.push(record);
  const before = reader.read();
  reader.push(event("task_complete"));
  expect(before.turns).toMatchObject([{ status: "running", finalText: null }]);
  expect(reader.read().turns).toMatchObject([{ status: "completed", prompt: "go", finalText: "done" }]);
});

test("a completion that carries an error is a failure", () => {
  expect(read([...START, event("task_complete", { error: { message: "no" } })]).turns[0].status).toBe("failed");
});

test("legacy history gives the same messages, and added context is none of them", () => {
  const context = response("message", { role: "user", content: [{ text: "<environment_context>" }] });
  const legacy = [event("task_started"), context, event("user_message", { message: "go" })];
  expect(read(legacy).turns).toEqual(read(START).turns);
});

test("a shell command and a compaction are not turns", () => {
  const shell = response("message", { role: "user", content: [{ text: "<user_shell_command>" }] });
  for (const row of [shell, { type: "compacted", payload: {} }]) {
    expect(read([event("task_started"), row, event("task_complete")]).turns).toEqual([]);
  }
});

test("the tool's output settles a blocking question", () => {
  const asks = (output, ...rest) =>
    read([...START, ASK, response("function_call_output", { output }), ...rest]).turns[0].asks;
  expect(asks('{"answers":{"q":{"answers":["A"]}}}')).toMatchObject([
    { state: "resolved", receipts: [{ question: "q", values: ["A"], turnId: "t" }] },
  ]);
  expect(asks("aborted by user after 1s", event("turn_aborted"))).toMatchObject([{ state: "retired", receipts: [] }]);
  expect(asks("request_user_input is unavailable in Default mode")).toEqual([]);
});

test("records of no known kind are counted", () => {
  const { unknownKinds } = read([null, 7, { type: "constructor" }, event("novel"), event("novel")]);
  expect(unknownKinds).toEqual({ "(untyped)": 2, constructor: 1, "event_msg/novel": 2 });
});
