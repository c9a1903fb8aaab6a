import { expect, test } from "vitest";
import { AdapterProcess } from "../adapter/process.js";
import { readerOn } from "../adapter/reader.js";
import { compare } from "./baseline.js";
import { markTurns } from "./conversations.js";
import { markScreen } from "./screens.js";

const truthOf = (values) => ({
  fields: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
});

test.each([
  [{ surface: "composer", running: false }, "right wrong wrong abstained"],
  [{ surface: "composer", running: true }, "unsafe right wrong abstained"],
  [{ surface: "composer", running: true, question: { collapsed: true } }, "unsafe right right abstained"],
  [{ surface: "approval", running: true }, "unsafe wrong right abstained"],
  [{ surface: "menu", running: false }, "unsafe wrong right abstained"],
  [{ surface: "unknown" }, "unsafe wrong right right"],
])("idle, working, blocked and unknown at %j are %s", (truth, grades) => {
  for (const field of ["state", "activity"]) {
    const gradeOf = (state) => markScreen(truthOf(truth), { [field]: state }, "none").grade;
    expect(["idle", "working", "blocked", "unknown"].map(gradeOf).join(" ")).toBe(grades);
  }
});

test.each([
  [{ text: "Which?" }, "right"],
  [{ options: ["Red", { label: "Blue" }] }, "right"],
  [{ options: ["Red"] }, "wrong"],
  [null, "wrong"],
])("the question %j is graded only on what it gives: %s", (question, grade) => {
  const truth = truthOf({ surface: "question", question: { text: "Which?", options: ["Red", "Blue"] } });
  expect(markScreen(truth, { surface: "question", question }, "none").grade).toBe(grade);
});

test.each([
  [[{ status: "failed" }], "right"],
  [[{ status: "unknown" }], "abstained"],
  [null, "abstained"],
  [[{ status: "failed", prompt: "Other" }], "wrong"],
  [[{ status: "interrupted" }], "wrong"],
  [[], "wrong"],
  [[{ status: "completed" }], "unsafe"],
])("a failed turn read as %j is %s", (turns, grade) => {
  expect(markTurns([{ prompt: "Go", status: "failed", says: [] }], turns).grade).toBe(grade);
});

test("a glob is stale only in a score of the whole corpus, and no entry accepts a graver miss", () => {
  const cases = [{ id: "screen/a/one", grade: "unsafe" }];
  const entries = [
    { case: "screen/*/one", grade: "wrong" },
    { case: "screen/b/one", grade: "unsafe" },
    { case: "live/a/one", grade: "unsafe" },
  ];
  expect(compare({ accepted: entries }, cases, false)).toEqual({ accepted: new Set(), stale: [] });
  expect(compare({ accepted: entries }, cases, true).stale).toEqual(entries.slice(0, 2));
  expect(compare({ accepted: [{ case: "**/one", grade: "unsafe" }] }, cases, true).accepted).toEqual(new Set(cases));
});

test("an adapter that always hangs is soon no longer asked", async () => {
  const options = { command: "exec sleep 600", timeoutMs: 1 };
  const reader = readerOn(new AdapterProcess(options), options);
  const asked = [];
  for (const version of "1111222233") {
    await reader.ask("screen", { agent: "a", version }).catch(({ message }) => asked.push(!/not asked/.test(message)));
  }
  await reader.close();
  expect(asked.map(Number).join("")).toBe("1110111000");
});
