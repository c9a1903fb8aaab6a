import { expect, test } from "vitest";
import { fromServer, row, threadStarted } from "./events.testkit.js";
import { redact } from "./redact.js";
import { shapes } from "./shapes.js";

const completed = (threadId, turn, more = {}) =>
  fromServer({ method: "turn/completed", params: { threadId, turn } }, more);
const run = [...threadStarted("a"), completed("a", { id: "1" }), row("response_item", { tools: [{ name: "x" }] })];

test("changes with a key or a kind on the scenario's thread", () => {
  expect(shapes(run)).toContain("rpc turn/completed turn.id");
  expect(shapes([...run, completed("a", { added: 1 })])).not.toEqual(shapes(run));
  expect(shapes([...run, row("event_msg", { type: "added" })])).toContain("row event_msg:added");
});

test("leaves out what comes and goes with timing", () => {
  const noise = [
    ...threadStarted("title", true),
    completed("title", { other: 1 }),
    completed("a", { other: 1 }, { peer: "client" }),
    fromServer({ method: "thread/name/updated", params: { threadId: "a" } }),
    fromServer({ method: "item/commandExecution/outputDelta", params: { threadId: "a" } }),
    row("event_msg", { type: "token_count" }),
    row("session_meta", { source: { subagent: {} } }, "subagent.jsonl"),
  ];
  expect(shapes([...run, ...noise])).toEqual(shapes(run));
});

test("is the same before and after redaction", () => {
  expect(shapes(run.map(redact))).toEqual(shapes(run));
});
