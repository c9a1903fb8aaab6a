import { expect, test } from "vitest";
import { claudeProfile } from "../profile.js";

const profile = claudeProfile("2.1.358");
const RULE = "─".repeat(50);
const DIALOG = [RULE, " Bash command", "   rm a", " Do you want to proceed?", "   1. Yes", "   2. No"];
const read = (above, hint) =>
  profile.readScreen({ ansi: [...above, RULE, "❯\u00a0", RULE, `  ⏸ manual mode on · ${hint}`].join("\n") });

test("a dialog that is still held back after its draft has gone gets neither a paste nor the stash key", () => {
  const screen = read([...DIALOG, "  You can answer in a moment"], "esc to interrupt");
  expect(screen).toMatchObject({ view: "dialog-waiting", draft: null, approval: { command: "rm a" } });
  expect(profile.planSend(screen, "hi")[0].until(screen)).toBe(false);
  expect(profile.planDecision(screen, "once")).not.toContainEqual({ key: "Ctrl+S" });
});

test("the same words at the end of a reply hold nothing back", () => {
  expect(read(["● Take your time.", "  You can answer in a moment"], "? for shortcuts").view).toBeNull();
});

test("a mention after a tab is closed with a space", () => {
  expect(profile.planSend(read([], "? for shortcuts"), "see\t@src")[0]).toEqual({ paste: "see\t@src " });
});
