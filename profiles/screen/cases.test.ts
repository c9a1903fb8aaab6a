// Screens of real use, with model-labelled readings. Each stands for a kind, and the tests below it vary the kind.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PROFILES } from "../agents.js";
import { plainText } from "./screen.js";

const saved = (file) => readFileSync(join(import.meta.dirname, "cases", file), "utf8");
const claude = (ansi) => PROFILES.claude("2.1.285").readScreen({ ansi });
const codex = (ansi, more = {}, version = "0.159.2") => PROFILES.codex(version).readScreen({ ansi, ...more });

const CHINESE =
  "请把仓库里所有过期的商品整理成一张表格并且按照供应商分组然后告诉我哪些需要在本周之内退回哪些可以打折出售谢谢";
const LABELS = [
  "Reorganised intercontinental distribution timetable for winter",
  "Keep src/depot/timetable_reconciliation_rules.py unchanged",
  "Neither",
];
const CASES = [
  ["scrolled-back-1.txt", "claude", "2.1.285", { activity: "unknown" }],
  ["scrolled-back-2.txt", "claude", "2.1.267", { activity: "unknown" }],
  ["mcp-approval-1.ansi", "codex", "0.159.2", { surface: "approval", activity: "working", approval: { selected: 0 } }],
  ["mcp-approval-2.txt", "codex", "0.177.3", { surface: "approval", activity: "working", approval: { selected: 0 } }],
  ["argument-hint-1.ansi", "claude", "2.1.285", { draft: "/add-dir" }],
  ["cjk-wrap-1.ansi", "claude", "2.1.358", { draft: CHINESE }],
  ["plain-still-spinner-1.txt", "claude", "2.1.226", { surface: "composer", activity: "working" }],
  ["plain-queued-1.txt", "claude", "2.1.226", { surface: "composer", activity: "working" }],
  ["plain-recap-1.txt", "claude", "2.1.267", { surface: "composer", activity: "idle" }],
  ["auto-nudge-1.ansi", "claude", "2.1.285", { surface: "startup", view: "auto-mode-offer", startup: { selected: 0 } }],
  ["workflow-approval-1.ansi", "claude", "2.1.285", { surface: "approval", activity: "working" }],
  ["long-write-1.ansi", "claude", "2.1.285", { surface: "approval", approval: { kind: "edit", file: "seeds.txt" } }],
  ["switch-model-1.ansi", "claude", "2.1.285", { surface: "menu", view: "switch-model" }],
  ["review-cut-1.ansi", "claude", "2.1.285", { surface: "question", activity: "working", question: { selected: 0 } }],
  ["preview-label-1.ansi", "claude", "2.1.285", { question: { options: LABELS.map((label) => ({ label })) } }],
  ["codex-notice-1.ansi", "codex", "0.159.2", { surface: "composer", activity: "idle" }],
  ["codex-notice-3.txt", "codex", "0.158.0", { surface: "composer", activity: "idle" }],
];

describe.each(CASES)("%s", (file, agent, version, label) => {
  test.each([
    ["as saved", (ansi) => ansi],
    ["without styles", plainText],
    ["indented", (ansi) => ansi.replace(/^(?=.)/gm, "    ")],
    ["indented by a tab", (ansi) => ansi.replace(/^(?=.)/gm, "\t")],
    [
      "with a tab for each two leading spaces",
      (ansi) => plainText(ansi).replace(/^ +/gm, (lead) => lead.replaceAll("  ", "\t")),
    ],
  ])("%s", (_, change) => {
    expect(PROFILES[agent](version).readScreen({ ansi: change(saved(file)) })).toMatchObject(label);
  });
});

const RULE = "─".repeat(60);
const screen = (history, draft = "", footer = ["  shop | main", "  ⏸ manual mode on"]) =>
  [...history, "", RULE, `❯ ${draft}`, RULE, ...footer].join("\n");
const DONE = ["❯ Count the jars", "", "● Twelve.", "", "✻ Baked for 3s"];

describe("Claude Code", () => {
  test.each([
    [["                    3 new messages (ctrl+End) ↓"], "unknown"],
    [["                    1 new message: PgDn to scroll"], "unknown"],
    [["", "❯ /context", "  ⎿  12k tokens"], "idle"],
    [["", "❯ /review"], "unknown"],
    [["", "※ recap: Jars.", "", "❯ Count again", "", "● Eleven"], "unknown"],
    [["", "⏺ Brewing… (7s)"], "working"],
    [["", "● Let me see… (the usual way)"], "unknown"],
  ])("a summary followed by %j is %s", (after, activity) => {
    expect(claude(screen([...DONE, ...after])).activity).toBe(activity);
  });

  test.each([
    ["\x1b[38;2;177;185;249m/model\x1b[0m \x1b[7m \x1b[0m\x1b[38;2;153;153;153m[model]\x1b[0m", "/model"],
    ["\x1b[38;5;153m/deploy\x1b[0m staging \x1b[2m[region]\x1b[0m", "/deploy staging"],
    ["\x1b[38;5;153m/add-dir\x1b[0m <typed>", "/add-dir <typed>"],
    [`${"表".repeat(28)}\n  格`, `${"表".repeat(28)}格`],
    [`${"表".repeat(10)}\n  ${"格".repeat(25)}`, `${"表".repeat(10)}\n${"格".repeat(25)}`],
    [`${"น้ำ".repeat(28)}\n  ใจ`, `${"น้ำ".repeat(28)}ใจ`],
  ])("the draft %j is %j", (drawn, draft) => {
    expect(claude(screen(DONE, drawn)).draft).toBe(draft);
  });

  test.each([
    ["a tab for two spaces", (text) => text.replaceAll("  ", "\t")],
    ["a tab for any run of spaces", (text) => text.replace(/ {2,}/g, "\t")],
    ["a tab between the columns", (text) => text.replace(/(?<=\S) {2,}/g, "\t")],
  ])("the slash menu is a menu with %s", (_, change) => {
    const menu = screen([...DONE, "", "  /model      Set the model", "  /memory     Edit memory files"], "/m");
    expect(claude(change(menu))).toMatchObject({ surface: "menu", view: "slash-popup" });
  });

  test.each([
    ["auto-nudge-1.ansi", /Make auto mode/, "startup"],
    ["switch-model-1.ansi", /Switch model/, "menu"],
    ["workflow-approval-1.ansi", /Run a dynamic workflow|Tab to amend/g, "approval"],
  ])("%s in other words is still known by its structure", (file, words, surface) => {
    const text = plainText(saved(file));
    expect(text).toMatch(words);
    expect(claude(text.replace(words, "Something new")).surface).toBe(surface);
  });

  test("an edit whose diff has yet to be drawn is an approval with nothing to approve", () => {
    const dashes = "╌".repeat(60);
    const choices = [" Do you want to make this edit to a.txt?", " ❯ 1. Yes", "   2. No", "", " Esc to cancel"];
    const read = (diff) => claude([RULE, " Edit file", " a.txt", dashes, diff, dashes, ...choices].join("\n"));
    expect(read("…")).toMatchObject({ surface: "approval", approval: null });
    expect(read(" 1 +…")).toMatchObject({ surface: "approval", approval: { file: "a.txt" } });
  });

  test("a limit counts until another turn follows, and not where the model quotes it", () => {
    const hit = ["❯ Go on", "  ⎿  You've hit your weekly limit · resets 5pm", "", "✻ Baked for 0s"];
    expect(claude(screen(hit)).limit).toEqual({ state: "reached", text: "You've hit your weekly limit · resets 5pm" });
    expect(claude(screen([...hit, "", ...DONE])).limit).toBeNull();
    const quoted = [
      "● It says:",
      "  You've hit your weekly limit",
      "  You've used 92% of your weekly limit",
      "",
      "✻ Baked for 1s",
    ];
    expect(claude(screen(quoted)).limit).toBeNull();
  });
});

describe("Codex", () => {
  const composer = (draft = "Ask Codex to do anything") => ["", `› ${draft}`, "", "  gpt-6 low · ~/maps"];
  const turn = (footer) => ["› Name a river", "", "• The Ebro.", "", `  ${footer}`, ""];
  const read = (rows, ...more) => codex(rows.join("\n"), ...more);

  test.each([
    ["• Conversation reverted to this point. File changes are unchanged.", "idle"],
    ["• Vim mode enabled.", "idle"],
    ["• Reconnected. No input was resent. Review uncertain submissions; recovered\nqueues remain paused.", "idle"],
    ["• Context compacted · 2s\n\n⚠ Heads up: Long threads can be less accurate.", "idle"],
    ["/mcp\n\n🔌  MCP Tools\n\n  • notes: connected (1 tool)", "idle"],
    ["• Goal active Objective: name them all", "unknown"],
  ])("a finished turn followed by %j is %s", (notice, activity) => {
    const { activity: got } = read([...turn("Worked for 2s • 10:04"), notice, ...composer()]);
    expect(got).toBe(activity);
  });

  test("without styles, a last row that reads like a footer may be a reply's, unless the hints tell", () => {
    const ending = [...turn("Worked for 2s • 10:04"), ...composer()];
    const activities = ["0.154.0", "0.159.2", "0.177.3"].map((version) => read(ending, {}, version).activity);
    expect(activities).toEqual(["unknown", "unknown", "idle"]);
  });

  test.each([[{}], [{ cols: 91 }]])("a wrapped draft without spaces is one line, given %j", (size) => {
    expect(read(composer(`${CHINESE.slice(0, 43)}\n  ${CHINESE.slice(43)}`), size).draft).toBe(CHINESE);
    const mixed = [CHINESE.slice(0, 43), `ABC${CHINESE.slice(43)}`];
    expect(read(composer(mixed.join("\n  ")), size).draft).toBe(mixed.join(""));
    expect(read(composer(`第一行\n  ${CHINESE.slice(0, 43)}`), size).draft).toBe(`第一行\n${CHINESE.slice(0, 43)}`);
  });

  test("an MCP approval's fingerprint follows its arguments, and not the selection", () => {
    const form = saved("mcp-approval-2.txt");
    const of = (ansi) => codex(ansi).approval.fingerprint;
    expect(of(form.replace("› 1.", "  1.").replace("  4.", "› 4."))).toBe(of(form));
    expect(of(form.replace('"erase"?', '"erase"?\n\n  note: all\n'))).not.toBe(of(form));
  });

  test("an MCP server's own form is no approval", () => {
    expect(codex(saved("mcp-approval-2.txt").replace("1. Allow ", "1. Red   ")).approval).toBeNull();
  });
});
