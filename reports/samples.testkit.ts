import type { TimelineEvent } from "../recorders/timeline/events.schema.js";
import type { Report, Result } from "./result.schema.js";

/** Would set the title, clear the screen, write the clipboard and reverse the text, if it reached a terminal. */
export const HOSTILE = "\x1b]0;owned\x07\x1b[2J\x1b]52;c;eA==\x07\x9b1m\r\u202e";
export const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]/;

export const result = (changes: Partial<Result> = {}): Result => ({
  agent: "acme",
  version: "1.2.3",
  binarySha256: "b".repeat(64),
  integrity: "sha512-abc",
  backendVersion: null,
  profile: { id: "acme-1.2", match: "recorded" },
  terminal: "tmux",
  terminalVersion: "3.3a",
  size: "91x29",
  platform: "linux-x64",
  isolation: "namespace",
  model: "scripted",
  scenario: "send",
  variant: null,
  about: "One paste, one acceptance.",
  verdict: "pass",
  evidence: "live",
  fixture: "acme/1.2.3/linux-x64/tmux-3.3a/send.tar.gz",
  behaviourHash: "1".repeat(64),
  contentHash: "2".repeat(64),
  durationMs: 1240,
  checks: [{ id: "send.accepted-once", verdict: "pass", subject: "controller", seen: "turn t-1" }],
  checkpoints: [{ id: "ready", grade: "right" }],
  observations: [],
  ...changes,
});

export const failed = (changes: Partial<Result> = {}) =>
  result({
    scenario: "interrupt",
    verdict: "fail",
    checks: [
      {
        id: "screen.activity",
        verdict: "fail",
        subject: "profile",
        step: 2,
        at: 41,
        expected: "working",
        seen: "idle",
        screen: "› hello\n• Working",
      },
      { id: "watch.ended", verdict: "not-reached", subject: "controller" },
    ],
    ...changes,
  });

export const report = (results: Result[], changes: Partial<Report> = {}): Report => ({
  tool: { name: "agent-compat", version: "0.1.0", profilesHash: "3".repeat(64), harnessHash: "4".repeat(64) },
  corpus: "fixtures",
  fixturesHash: "5".repeat(64),
  results,
  notCovered: ["Logged-in behaviour."],
  ...changes,
});

export const frame = (ansi: string, changes = {}) => ({
  type: "frame",
  ansi,
  cols: 20,
  rows: 10,
  cursor: null,
  title: null,
  ...changes,
});

/** Made-up events for the renderers, a tenth of a second apart. */
export const recording = (events: object[]) => ({
  manifest: {
    agent: { id: "acme", version: "1.2.3" },
    terminal: { id: "pty", version: "6.0.0", cols: 20, rows: 10 },
    platform: "linux-x64",
    scenario: { id: "send", about: "One paste.", steps: [{ send: "hello" }] },
    recordedAt: "2026-01-01T00:00:00Z",
  },
  timeline: events.map((event, index) => ({ t: index * 100, ...event })) as TimelineEvent[],
});
