import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { encode, reporterTo } from "./wire.js";

test("events go out together, and never after a report that followed them", async () => {
  const writes = [];
  const send = reporterTo({ write: (text) => writes.push(text) });
  const [a, b, c, d] = [1, 2, 3, 4].map((event) => ({ type: "event", event }));
  const result = { type: "result", id: 1 };
  for (const report of [a, b, result, c, d]) send(report);
  expect(writes).toEqual([[a, b, result].map(encode).join("")]);
  await setImmediate();
  expect(writes.slice(1)).toEqual([encode(c) + encode(d)]);
});

test.each([{ type: "input" }, { type: "rpc", by: "controller" }])("input is reported at once: %j", (event) => {
  const writes = [];
  reporterTo({ write: (text) => writes.push(text) })({ type: "event", event });
  expect(writes).toEqual([encode({ type: "event", event })]);
});
