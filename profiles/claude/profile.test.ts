import { describe, expect, it } from "vitest";
import { blankReading } from "../screen/reading.js";
import { claudeProfile } from "./profile.js";

const profile = claudeProfile("2.1.285");
const composer = (draft, view = null) => ({ ...blankReading(), surface: "composer", draft, view });
const inputs = (moves) => moves?.filter((move) => !("until" in move || "pauseMs" in move));

describe("prompts", () => {
  it("normalises a wrapped paste to the text that was sent", () => {
    const stored = '\n\n<pasted_content id="9dd2">\na    b  \nc\n</pasted_content id="9dd2">\n';
    expect(profile.normalise(stored)).toBe("a    b\nc");
    expect(profile.normalise("a\tb\r\nc ")).toBe("a    b\nc");
  });

  it.each(["/status", " !ls", "exit", "?", " "])("refuses %j", (text) => {
    expect(profile.notAPrompt(text)).not.toBeNull();
    expect(profile.notAPrompt(`say ${text}`)).toBeNull();
  });
});

describe("planSend", () => {
  it("stashes only a draft, since the key would restore one on an empty composer", () => {
    expect(inputs(profile.planSend(composer(null), "hi"))).toEqual([{ paste: "hi" }, { key: "Enter" }]);
    expect(inputs(profile.planSend(composer("mine"), "hi"))[0]).toEqual({ key: "Ctrl+S" });
  });

  it("does not uncover a dialog that a draft holds back", () => {
    const held = composer("mine", "dialog-waiting");
    expect(profile.planSend(held, "hi")[0].until(held)).toBe(false);
  });

  it("presses Enter only on its own echo", () => {
    const { until } = profile.planSend(composer(null), "hello there").at(-2);
    expect([null, "hello", "mine hello there", "hello there"].map((draft) => until(composer(draft)))).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  it.each(["a \\", "see @src"])("closes the last word of %j, which would take the Enter", (text) => {
    expect(profile.planSend(composer(null), text)[0]).toEqual({ paste: `${text} ` });
  });
});

describe("planDecision", () => {
  const dialog = (kind, ...labels) => ({
    ...blankReading(),
    surface: "approval",
    approval: {
      kind,
      fingerprint: labels.join(),
      options: labels.map((label, index) => ({ label, key: `${index + 1}` })),
    },
  });

  it("reads the numbers, and never picks a remembered choice", () => {
    expect(inputs(profile.planDecision(dialog("command", "Yes", "Yes, always", "No"), "deny"))).toEqual([
      { type: "3" },
    ]);
    expect(profile.planDecision(dialog("command", "Yes, always", "No"), "once")).toBeNull();
    const plan = dialog("plan", "Yes, and use auto mode", "Yes, manually approve edits", "Tell Claude what to change");
    expect(inputs(profile.planDecision(plan, "once"))).toEqual([{ type: "2" }]);
    expect(inputs(profile.planDecision(plan, "deny"))).toEqual([{ key: "Escape" }]);
  });

  it("checks the fingerprint again after its pause", () => {
    const { until } = profile.planDecision(dialog("command", "Yes", "No"), "once").at(-2);
    expect([until(dialog("command", "Yes", "No")), until(dialog("command", "Yes", "Other"))]).toEqual([true, false]);
  });
});

describe("planAnswer", () => {
  it.each([
    ["2.1.285", 2],
    ["2.1.358", 1],
  ])("confirms a lone multi-select on %s with %i of Enter", (version, count) => {
    const ask = { questions: [{ text: "Which?", options: ["A", "B"], multiSelect: true }] };
    const { moves } = claudeProfile(version).planAnswer(ask, [["B"]], {});
    expect(inputs(moves)[0]).toEqual({ type: "2" });
    expect(moves.filter((move) => move.key === "Enter")).toHaveLength(count);
  });
});
