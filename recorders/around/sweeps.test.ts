import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { leastValue } from "../codex/around/methods.js";
import { tidied, withoutIds } from "./finding.js";
import { shapeFindings, toolFindings } from "./request-shape.js";
import { isDatabase, tablesOf } from "./sqlite-tables.js";
import { countersIn, spansOf } from "./usage.js";

const PROSE = "You are a helpful vendor prompt";

test("a request's findings have its shape, and neither prose, ids nor credentials", () => {
  const schema = { required: ["cmd"], properties: { cmd: { type: "string", description: PROSE } } };
  const group = { type: "namespace", name: "main", description: "", tools: [{ name: "run", parameters: schema }] };
  const request = {
    method: "POST",
    path: "/v1/x",
    headers: { authorization: "Bearer made-up-key", "x-beta": "one, two", accept: "text/plain" },
    body: { instructions: PROSE, session_id: "abc", store: false, input: [{ type: "tools", tools: [group] }] },
  };
  const findings = [...shapeFindings(request), ...toolFindings(request)];
  expect(JSON.stringify(findings)).not.toMatch(/vendor|made-up|abc/);
  expect(findings).toEqual(
    expect.arrayContaining([
      { what: "request-header", name: "authorization" },
      { what: "request-beta", name: "two" },
      { what: "request-field", name: "store", result: "false" },
      { what: "request-field", name: "input[tools].tools[namespace main].description", result: "an empty string" },
      { what: "tool-argument", name: "run", value: "cmd", result: "required, string" },
    ]),
  );
});

test("a counter's value says which requests it has summed, and a constant says nothing", () => {
  const result = (cost, tokens) => ({
    type: "result",
    total_cost: cost,
    byModel: { "model-4-5": { inputTokens: tokens, maxTokens: 64000 } },
    duration: tokens,
    time_to_first_token_ms: tokens,
  });
  const units = countersIn([result(0.0013, 37)]);
  const spans = { "the last request": 4, "the turn": 6, "the session": 7 };
  expect(spansOf(countersIn([result(0.0013 * 7, 37 * 6)]), units, spans)).toEqual([
    ["result total_cost", "the session"],
    ["result byModel.*.inputTokens", "the turn"],
  ]);
  expect(spansOf(countersIn([result(0.0013 * 5, 0)]), units, spans)).toEqual([
    ["result total_cost", "some other requests"],
  ]);
});

// Made by SQLite with 512-byte pages: t0 to t11 and an index, and in the log, t3 dropped and `later` created.
test("a database's tables are read across pages, with the changes in its write-ahead log", () => {
  const [file, wal] = ["", "-wal"].map((end) =>
    gunzipSync(readFileSync(`${import.meta.dirname}/samples/tables.sqlite${end}.gz`)),
  );
  const created = Array.from({ length: 12 }, (_, index) => `t${index}`);
  expect([isDatabase(file), isDatabase(wal), isDatabase(Buffer.alloc(0))]).toEqual([true, false, false]);
  expect(tablesOf(file)).toEqual(created);
  expect(tablesOf(file, wal)).toEqual([...created.filter((name) => name !== "t3"), "later"]);
});

test("the least parameters of a method follow references, and take known values at any depth", () => {
  const root = {
    definitions: {
      Item: { oneOf: [{ type: "object", required: ["type"], properties: { type: { enum: ["text"] } } }] },
    },
  };
  const properties = {
    input: { type: "array", items: { $ref: "#/definitions/Item" } },
    count: { type: "integer" },
    extra: {},
  };
  const params = { type: "object", required: ["threadId", "input", "count"], properties };
  const known = (key) => (key === "threadId" ? "T" : undefined);
  expect(leastValue(params, root, known)).toEqual({ threadId: "T", input: [{ type: "text" }], count: 1 });
});

test("findings do not depend on order, ids or dates", () => {
  const [a, b] = ["x", "y"].map((result) => ({ what: "request-field", name: "f", result }));
  const file = { what: "file", name: "z" };
  expect(tidied([b, file, a, b])).toEqual([file, { ...a, result: "x or y" }]);
  expect(withoutIds("rollout-2027-01-01T11-18-29-01a2d0f8-ff80-7661-8652-3143bd57d707.jsonl.1798802308")).toBe(
    "rollout-<date>-<id>.jsonl.<n>",
  );
});
