import { describe, expect, test } from "vitest";
import { blankReading } from "../../profiles/screen/reading.js";
import { subjectFor } from "./driver.js";
import { INITIAL_STATE } from "./state.js";

const RECONCILE = { command: { kind: "reconcile" } };
const WATCH = { command: { kind: "watch", id: "w" } };
const screen = (activity, surface = "composer") => ({ screen: { ...blankReading(), surface, activity } });
const turn = (id, status, finalText = null) => ({ id, status, finalText, messages: [], asks: [] });
const turns = (...list) => ({ sessions: [{ sessionId: "s", turns: list }] });

/** Each step changes the view, gives a command, or both. Gives the notifications. */
const notified = (...steps) => notifiedBy(subjectFor("codex", "0.159.2"), steps);

function notifiedBy({ controller }, steps) {
  let view = {
    ...screen("idle"),
    frames: 1,
    agent: "a",
    backend: null,
    covered: true,
    leftBehind: [],
    diedWithBackend: [],
    sessions: [],
  };
  let state = INITIAL_STATE;
  return [{ command: { kind: "attach", allowUncovered: false, native: true } }, ...steps].flatMap(
    ({ command, now = 0, ...change }) => {
      view = { ...view, ...change, frames: view.frames + (change.screen ? 1 : 0) };
      const next = controller(state, { now, view, command });
      state = next.state;
      return next.effects.map(({ notice }) => notice).filter((notice) => notice?.kind === "notification");
    },
  );
}

describe("an exact Watch", () => {
  const bound = [turns(turn("1", "running")), WATCH];

  test("reports its own turn when a later one has begun before it looks", () => {
    const later = turns(turn("1", "completed", "One"), turn("2", "running"));
    const ended = turns(turn("1", "completed", "One"), turn("2", "failed"));
    expect(notified(...bound, later, ended, RECONCILE)).toMatchObject([
      { event: "completed", mode: "exact", turnId: "1", text: "One" },
    ]);
  });

  test("takes neither a later turn's end nor an idle screen for its own", () => {
    const overtaken = turns(turn("1", "unknown"), turn("2", "completed", "Two"));
    expect(notified(...bound, screen("working"), screen("idle"), RECONCILE, RECONCILE, overtaken)).toEqual([]);
  });

  test("takes a dialog that is half gone for no new one, but notifies one that stays in its place", () => {
    const dialog = (now, fingerprint) => ({
      now,
      screen: { ...blankReading(), surface: "approval", approval: { fingerprint, command: fingerprint } },
    });
    const torn = [dialog(0, "whole"), dialog(300, "torn"), { ...RECONCILE, now: 330 }];
    const textsAfter = (...steps) => notified(...bound, ...torn, ...steps).map(({ text }) => text);
    expect(textsAfter({ ...screen("working"), now: 340 }, { ...RECONCILE, now: 900 })).toEqual(["whole"]);
    expect(textsAfter(dialog(340, "next"), { ...RECONCILE, now: 900 })).toEqual(["whole", "next"]);
  });

  test("does not bind the turn that a killed agent left running", () => {
    const after = [screen("working"), screen("idle"), RECONCILE, RECONCILE];
    const dead = { ...turns(turn("1", "running")), leftBehind: ["1"] };
    expect(notified(dead, WATCH, ...after)).toMatchObject([{ mode: "best-effort" }]);
  });

  test("notifies a question in a transcript only once its dialog shows", () => {
    const questions = [{ id: "q", text: "Which?", options: ["A", "B"], multiSelect: false, secret: false }];
    const called = turns({ ...turn("1", "running"), asks: [{ id: "c", blocking: true, state: "open", questions }] });
    const claude = subjectFor("claude", "2.1.358");
    expect(notifiedBy(claude, [...bound, called, screen("working")])).toEqual([]);
    expect(notifiedBy(claude, [...bound, called, screen("working", "question")])).toMatchObject([{ text: "Which?" }]);
  });

  test("is lost, and says why, when the agent exits", () => {
    expect(notified(...bound, { agent: null })).toMatchObject([{ event: "lost", reason: "process_exited" }]);
  });
});

describe("a best-effort Watch", () => {
  const active = [WATCH, screen("working"), screen("idle")];

  test("ends once, with no text, after activity and two idle readings", () => {
    expect(notified(...active, RECONCILE, RECONCILE, RECONCILE)).toEqual([
      { kind: "notification", id: "w/end", watch: "w", event: "completed", mode: "best-effort" },
    ]);
  });

  test.each([
    ["activity that came before it", [screen("working"), screen("idle"), WATCH, RECONCILE, RECONCILE]],
    ["one reading of several frames", [...active, screen("idle"), screen("idle"), RECONCILE]],
    ["readings with work between", [...active, RECONCILE, screen("working"), screen("idle"), RECONCILE]],
    ["a screen that cannot tell", [...active, screen("unknown"), RECONCILE, RECONCILE]],
    ["a panel", [...active, screen("idle", "panel"), RECONCILE, RECONCILE]],
  ])("does not end on %s", (_, steps) => {
    expect(notified(...steps)).toEqual([]);
  });
});
