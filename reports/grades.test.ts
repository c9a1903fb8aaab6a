import { expect, test } from "vitest";
import { gradedCheckpoints } from "./grades.js";

const run = (version, ...checkpoints) => ({ agent: "codex", version, checkpoints });
const proof = { id: "streaming", grade: "indistinguishable", blindness: "same-frame" };
const afterReply = { id: "done", grade: "abstained", blindness: "ends-in-reply" };
const gradesOf = (...results) => gradedCheckpoints(results).map(({ grade }) => grade);

test("an abstention after a reply is counted apart only on the release's own proof", () => {
  expect(gradesOf(run("1.0.0", afterReply))).toEqual(["abstained"]);
  expect(gradesOf(run("1.0.0", afterReply), run("2.0.0", proof))).toEqual(["abstained", "indistinguishable"]);
  expect(gradesOf(run("1.0.0", afterReply), run("1.0.0", proof))).toEqual(["indistinguishable", "indistinguishable"]);
});

test("the proof excuses no other abstention, and no wrong reading", () => {
  const others = run("1.0.0", { id: "menu", grade: "abstained" }, { ...afterReply, grade: "unsafe" });
  expect(gradesOf(others, run("1.0.0", proof)).slice(0, 2)).toEqual(["abstained", "unsafe"]);
});

test("a command after a reply needs a proof of its own", () => {
  const card = run("1.0.0", { id: "status", grade: "abstained", blindness: "command-after-reply" });
  expect(gradesOf(card, run("1.0.0", proof))[0]).toBe("abstained");
  expect(gradesOf(card, run("1.0.0", { ...proof, blindness: "same-frame-after-command" }))[0]).toBe(
    "indistinguishable",
  );
});
