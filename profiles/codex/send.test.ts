import { expect, test } from "vitest";
import { blankReading } from "../screen/reading.js";
import { normalise, notAPrompt, planSend } from "./send.js";

const composer = (draft) => ({ ...blankReading(), surface: "composer", draft });
const inputs = (moves) => moves.filter((move) => !("until" in move));

test("Ctrl+C is pressed only on a draft that the plan itself has made sure of", () => {
  expect(inputs(planSend(composer(null), "hi"))).toEqual([{ paste: "hi" }, { key: "Enter" }]);
  expect(inputs(planSend(composer("old"), "hi")).slice(0, 2)).toEqual([{ key: "Ctrl+J" }, { key: "Ctrl+C" }]);
});

test("Enter waits for this text in the composer", () => {
  const { until } = planSend(composer(null), "one\ntwo").at(-2);
  const drafts = [null, "one", "one two typed", "one two", "two", "[Pasted Content 1001 chars]"];
  expect(drafts.map((draft) => until(composer(draft)))).toEqual([false, false, false, true, true, true]);
  expect(until({ ...composer("one two"), surface: "approval" })).toBe(false);
});

test("a last word that would open a popup is closed with a space", () => {
  expect(planSend(composer(null), "cost $sk")[0]).toEqual({ paste: "cost $sk " });
});

test("commands are not prompts, but a path is", () => {
  expect(["/status", "/nosuch x", "!ls", " \n"].map(notAPrompt)).not.toContain(null);
  expect(["/tmp/x is a path", "<div>", "-v"].map(notAPrompt)).toEqual([null, null, null]);
});

test("a prompt is stored trimmed, with line feeds and no control characters but tabs", () => {
  expect(normalise("  a\tb  \r\nc\rd \x07e\u00a0\n\n")).toBe("a\tb  \nc\nd e");
});
