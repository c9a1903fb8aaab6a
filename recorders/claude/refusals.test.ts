import { expect, test } from "vitest";
import { refusals } from "./refusals.js";

const result = (output) => ({ type: "model.request", results: [{ callId: "c1", output }] });
const probed = (...complaints) => ({ type: "action", name: "probe-plugin", result: { complaints } });

test.each([
  [result('{"success":false,"message":"No agent named \'beta\' is reachable.\\nCheck"}'), ["peer-messages"]],
  [result("<tool_use_error>Error: No such tool available: AskUserQuestion</tool_use_error>"), ["blocking-question"]],
  [probed("Failed to load hooks for plug"), ["plugin-messages"]],
  [probed(), []],
  [result('{"success":true}'), []],
])("%j refuses %j", (event, features) => {
  expect(Object.keys(refusals).filter((feature) => refusals[feature](event) !== null)).toEqual(features);
});
