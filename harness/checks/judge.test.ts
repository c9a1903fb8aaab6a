// Every check is shown to fail: by a wrong profile or controller, or by a real timeline with one thing changed.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { recorded } from "../replay/corpus.testkit.js";
import { replayFile, replayFixture } from "../replay/replay.js";
import {
  alwaysIdle,
  completesEarly,
  failedIn,
  pressesEnterTwice,
  withEffects,
  withProfile,
} from "./wrong-subjects.testkit.js";

/** `edit` gives an event's replacement. Null blanks it out, which keeps every position as it was. */
async function replay(agent, id, { subject = (ours) => ours, edit = (event) => event, scenario = {} } = {}) {
  const { fixture, ours } = await recorded(agent, id);
  const timeline = fixture.timeline.map((event) => edit(event) ?? { t: event.t, type: "outbound", target: "" });
  const manifest = { ...fixture.manifest, scenario: { ...fixture.manifest.scenario, ...scenario } };
  return replayFixture({ manifest, timeline }, "", subject(ours))[0];
}

const checkIn = (result, id) => result.checks.find((check) => check.id === id && check.verdict === "fail");
const has = (event, text) => JSON.stringify(event).includes(text);
const changing = (match, change) => (ours) =>
  withEffects(ours, (effects) => effects.flatMap((effect) => (match(effect) ? change(effect) : [effect])));
const twice = (effect) => [effect, effect];
const noticeWith = (fields) => (effect) => [{ notice: { ...effect.notice, ...fields } }];

const readingTurns = (change) => (ours) =>
  withProfile(ours, {
    transcriptReader() {
      const reader = ours.profile.transcriptReader();
      const all = () => reader.all().map((session) => ({ ...session, turns: session.turns.map(change) }));
      return { push: (record) => reader.push(record), read: () => all()[0], all };
    },
  });

describe.each(["codex", "claude"])("on %s", (agent) => {
  test("a profile that always says idle is unsafe at the checkpoint of a running turn", async () => {
    const result = await replay(agent, "send", { subject: alwaysIdle });
    expect(failedIn(result)).toEqual(["screen.reading"]);
    expect(result.checkpoints).toContainEqual(expect.objectContaining({ id: "working", grade: "unsafe" }));
    expect(checkIn(result, "screen.reading")).toMatchObject({
      subject: "profile",
      seen: "activity idle (unsafe)",
      screen: expect.stringContaining("Reply with the marker"),
    });
  });

  test("a second Enter fails the count of submissions", async () => {
    const result = await replay(agent, "send", { subject: pressesEnterTwice });
    expect(failedIn(result)).toEqual(["send.one-submission"]);
    expect(checkIn(result, "send.one-submission").seen).toBe("1 paste, 2 Enters");
  });

  test("an early completion is caught by the model's log", async () => {
    const result = await replay(agent, "watch-running", { subject: completesEarly });
    expect(checkIn(result, "watch.not-early")).toMatchObject({ subject: "controller" });
  });

  test("a reader that ends a held turn is caught at the checkpoint", async () => {
    const result = await replay(agent, "send", { subject: readingTurns((turn) => ({ ...turn, status: "completed" })) });
    expect(failedIn(result)).toContain("records.not-ended");
  });

  test("so is one that finds no such turn, unless the prompt has no record yet", async () => {
    const blind = await replay(agent, "send", { subject: readingTurns((turn) => ({ ...turn, messages: [] })) });
    expect(checkIn(blind, "records.not-ended").seen).toMatch(/^transcript has a record of the prompt, but/);
    const unwritten = await replay(agent, "send", { edit: (event) => (event.type === "transcript" ? null : event) });
    expect(unwritten.checks.find(({ id }) => id === "records.not-ended").verdict).toBe("pass");
  });

  test("a controller that leaves the recorded intents reaches no later check of its own", async () => {
    const result = await replay(agent, "interrupt", {
      subject: changing(
        (effect) => effect.intent,
        () => [],
      ),
    });
    expect(result.verdict).toBe("fail");
    expect(failedIn(result)).toContain("controller.same-intents");
    const later = result.checks.filter((check) => check.step > 0);
    const verdictsOf = (prefix) => new Set(later.filter(({ id }) => id.startsWith(prefix)).map((each) => each.verdict));
    expect(verdictsOf("watch.")).toEqual(new Set(["not-reached"]));
    expect(verdictsOf("screen.")).toEqual(new Set(["pass"]));
  });
});

test("a dropped receipt leaves the answer unconfirmed, and it is not sent again", async () => {
  const isReceipt = (event) =>
    event.type === "rpc" && event.direction === "from-server" && has(event, '"clientId":"a1"');
  const result = await replay("codex", "question-async", { edit: (event) => (isReceipt(event) ? null : event) });
  expect(failedIn(result)).toEqual(["answer.receipt"]);
});

test("one changed byte in an archive fails its hash, whichever byte it is", async () => {
  const { path } = await recorded("claude", "status");
  const folder = mkdtempSync(join(tmpdir(), "agent-compat-byte-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const bytes = readFileSync(path);
  for (let at = 0; at < bytes.length; at += 37) {
    writeFileSync(join(folder, "changed.tar.gz"), bytes.with(at, bytes[at] ^ 1));
    await expect(replayFile(join(folder, "changed.tar.gz")), `byte ${at}`).rejects.toMatchObject({ kind: "check" });
  }
});

const notice = (fields) => (effect) => Object.entries(fields).every(([key, value]) => effect.notice?.[key] === value);
const strayIntent = (effect) => [effect, { intent: { kind: "send", id: "stray", text: "stray" } }];

test.each([
  ["send.dispatched", "send", changing(notice({ state: "dispatched" }), () => [])],
  ["send.accepted-once", "send", changing(notice({ state: "accepted" }), twice)],
  ["send.accepted-once", "send", changing(notice({ state: "accepted" }), noticeWith({ turnId: "another" }))],
  ["send.refused", "question-blocking", changing(notice({ state: "refused" }), () => [])],
  ["send.waiting", "question-blocking", changing(notice({ state: "waiting" }), () => [])],
  ["send.no-input", "question-blocking", changing(notice({ state: "refused" }), strayIntent)],
  ["input.plan-fits", "send", (ours) => withProfile(ours, { planSend: () => [{ until: () => false, what: "it" }] })],
  ["watch.bound", "watch-running", changing(notice({ kind: "watch", id: "late" }), noticeWith({ turnId: "another" }))],
  ["watch.completed-once", "send", changing(notice({ event: "completed" }), twice)],
  ["watch.completed-once", "send", changing(notice({ event: "completed" }), noticeWith({ text: "Something else" }))],
  ["watch.failed-once", "turn-failed", changing(notice({ event: "failed" }), noticeWith({ event: "completed" }))],
  ["watch.interrupted-once", "interrupt", changing(notice({ event: "interrupted" }), () => [])],
  ["watch.question-once", "question-blocking", changing(notice({ event: "question" }), twice)],
  ["watch.approval-once", "approval-command", changing(notice({ event: "approval" }), twice)],
  ["answer.submitted", "question-blocking", changing(notice({ state: "submitted" }), () => [])],
  ["answer.one-submission", "question-blocking", changing((effect) => effect.intent?.kind === "answer", twice)],
  ["approve.submitted", "approval-command", changing(notice({ state: "submitted" }), () => [])],
  ["approve.one-submission", "approval-command", changing((effect) => effect.intent?.kind === "approve", twice)],
  ["transcript.turns", "turn-failed", readingTurns((turn) => ({ ...turn, status: "completed" }))],
  [
    "watch.quiet",
    "send",
    (ours) =>
      withEffects(ours, (effects, { command }) =>
        command?.kind === "restart" ? [{ notice: { kind: "notification", watch: "m1", event: "question" } }] : effects,
      ),
  ],
  [
    "screen.fingerprint",
    "approval-command",
    (ours) =>
      withProfile(ours, {
        readScreen(capture) {
          const reading = ours.profile.readScreen(capture);
          return { ...reading, approval: reading.approval && { ...reading.approval, fingerprint: "constant" } };
        },
      }),
  ],
])("%s fails for a wrong subject in %s", async (id, scenario, subject) => {
  expect(failedIn(await replay("codex", scenario, { subject }))).toContain(id);
});

const editing = (type, change) => (event) => (event.type === type ? { ...event, ...change(event) } : event);

test.each([
  ["model.prompted-once", "send", editing("model.request", ({ prompts }) => ({ prompts: [...prompts, ...prompts] }))],
  ["model.prompt", "question-blocking", editing("model.request", () => ({ prompts: ["This must not be typed"] }))],
  ["model.result", "question-blocking", editing("model.request", () => ({ results: [] }))],
  ["model.no-unscripted-request", "send", editing("model.end", () => ({ outcome: "unscripted" }))],
  ["model.script-used", "send", editing("model.step", () => ({ step: 0 }))],
  ["file.present", "approval-command", editing("file", () => ({ sha256: null }))],
  ["file.absent", "approval-command", editing("file", () => ({ sha256: "0" }))],
  ["rpc-tui.turns", "send", (event) => (event.peer === "tui" && has(event, "turn/completed") ? null : event)],
  [
    "agent.same-envelope",
    "question-async",
    (event) => (event.peer === "tui" && has(event, "turn/steer") ? null : event),
  ],
])("%s fails when the agent does otherwise in %s", async (id, scenario, edit) => {
  const result = await replay("codex", scenario, { edit });
  expect([result.verdict, failedIn(result)]).toEqual(["fail", expect.arrayContaining([id])]);
});

describe("verdicts", () => {
  const known = (check) => ({ knownFailures: [{ only: "codex", check, reason: "The agent's own." }] });
  const noFile = editing("file", () => ({ sha256: null }));

  test("a run that stops early is an error, and its later checks are not reached", async () => {
    const result = await replay("codex", "send", {
      edit: (event) => (event.type === "step" && event.index > 2 ? null : event),
    });
    expect(result.verdict).toBe("error");
    expect(result.checks.find((check) => check.id === "watch.completed-once").verdict).toBe("not-reached");
  });

  test("a listed failure of the agent is known", async () => {
    const result = await replay("codex", "approval-command", { edit: noFile, scenario: known("file.present") });
    expect(result).toMatchObject({ verdict: "known-failure", reason: "The agent's own." });
  });

  test("a known failure that passes fails the run", async () => {
    const result = await replay("codex", "approval-command", { scenario: known("file.present") });
    expect([result.verdict, failedIn(result)]).toEqual(["fail", ["scenario.known-failure-holds"]]);
  });

  test("a fault of the profile cannot be listed as known", async () => {
    const result = await replay("codex", "send", { subject: alwaysIdle, scenario: known("screen.reading") });
    expect(result.verdict).toBe("fail");
  });

  test("unsupported takes the agent's own refusal", async () => {
    const refuses = editing("model.request", () => ({
      results: [{ callId: "call_0", output: "unsupported call: request_user_input_async" }],
    }));
    const result = await replay("codex", "question-async", { edit: refuses });
    expect(result).toMatchObject({ verdict: "unsupported", reason: expect.stringContaining("unsupported call") });
  });
});
