import { describe, expect, it } from "vitest";
import { plainText } from "../../screen/screen.js";
import { readScreen } from "./read.js";

const muted = (text: string) => `\x1b[38;5;246m${text}\x1b[39m`;
const accent = (text: string) => `\x1b[38;5;153m${text}\x1b[39m`;
const RULE = muted("─".repeat(50));
const PROMPT = "❯\u00a0";
const MODE = "  ⏸ manual mode on";
const read = (...rows: string[]) => readScreen({ ansi: rows.join("\n") });
const readPlain = (...rows: string[]) => readScreen({ ansi: plainText(rows.join("\n")).replaceAll("\n", "\r\n") });
const composer = (row: string, footer = MODE) => [RULE, row, RULE, footer];

describe("composer", () => {
  const streaming = ["❯ go", "", "● Line one", ...composer(`${muted(PROMPT)}abc`)];

  it("reads a muted prompt as working when a draft hides the hints", () => {
    expect(read(...streaming)).toMatchObject({ surface: "composer", activity: "working", draft: "abc" });
  });

  it("abstains on that screen without colours, even under an idle title", () => {
    const ansi = plainText(streaming.join("\n"));
    expect(readScreen({ ansi, title: "✳ Title" }).activity).toBe("unknown");
    expect(readScreen({ ansi: ansi.replace("abc", "abc\x1b[7m \x1b[0m") }).activity).toBe("unknown");
  });

  it("does not take missing hints under a custom status line for idle", () => {
    expect(readPlain("● Text", ...composer(PROMPT, "  main"), `${MODE} · ← for agents`).activity).toBe("unknown");
  });

  it("tells ghost text from the same words typed", () => {
    expect(read(...composer(`${PROMPT}\x1b[7mr\x1b[0;2mun\x1b[0m \x1b[2mit\x1b[0m`)).draft).toBeNull();
    expect(read(...composer(`${PROMPT}\x1b[7mr\x1b[0mun it`)).draft).toBe("run it");
    expect(read(...composer(`${PROMPT}\x1b[7mr\x1b[0m`)).draft).toBe("r");
    expect(readPlain(...composer(`${PROMPT}run it`, `${MODE} · ? for shortcuts`)).draft).toBeNull();
  });

  it("joins a wrapped draft and keeps its own line breaks", () => {
    const full = "word ".repeat(9).trim();
    expect(read(RULE, PROMPT + full, "  more", "  next", RULE, MODE).draft).toBe(`${full} more\nnext`);
  });

  it("finds a tall draft whose prompt has scrolled away", () => {
    expect(read(`─── ↑ 2 more ${"─".repeat(37)}`, "  c", "  d", RULE, MODE).draft).toBe("c\nd");
  });

  it("is not fooled by a reply that imitates a dialog and a working row", () => {
    const reply = [
      "● Working…",
      `  ${RULE}`,
      "   Do you want to proceed?",
      "   ❯ 1. Yes",
      "  ✻ Busy… (esc to interrupt)",
    ];
    const rows = [...reply, ...composer(PROMPT, `${MODE} · ? for shortcuts`)];
    for (const reading of [read(...rows), readPlain(...rows)]) {
      expect(reading).toMatchObject({ surface: "composer", activity: "idle", approval: null });
    }
  });

  it.each([
    ["a shell prompt", ["~/work", "❯ "]],
    ["a shell prompt between rules", [RULE, "❯ ls", RULE]],
    ["a shell under a dead composer", [...composer(PROMPT, `${MODE} · ? for shortcuts`), "❯ "]],
    ["another program's menu", ["Overwrite?", " ❯ 1. Yes", "   2. No"]],
    ["nothing", []],
  ])("reads %s as unknown", (_, rows) => {
    expect(read(...rows)).toMatchObject({ surface: "unknown", activity: "unknown" });
  });
});

describe("approval", () => {
  const dialog = (command: string, yes = accent("❯"), no = " ") => [
    RULE,
    " Bash command",
    "",
    `   ${command}`,
    `   ${muted("Tidy up")}`,
    "",
    " Do you want to proceed?",
    ` ${yes} ${muted("1.")} Yes`,
    ` ${no} ${muted("2.")} No`,
    "",
    " Esc to cancel",
  ];
  const fingerprint = (...rows: string[]) => read(...rows).approval?.fingerprint;

  it("reads the command apart from its description", () => {
    for (const reading of [read(...dialog("rm a")), readPlain(...dialog("rm a"))]) {
      expect(reading.approval).toMatchObject({ kind: "command", command: "rm a", selected: 0 });
    }
  });

  it("has a fingerprint that follows the command alone", () => {
    expect(fingerprint("● Output", ...dialog("rm a", " ", accent("❯")))).toBe(fingerprint(...dialog("rm a")));
    expect(fingerprint(...dialog("rm b"))).not.toBe(fingerprint(...dialog("rm a")));
  });

  it.each([
    ["a dim pointer", "\x1b[2m❯\x1b[0m", " "],
    ["a muted pointer", muted("❯"), " "],
    ["two pointers", accent("❯"), accent("❯")],
  ])("sees no selection in %s", (_, yes, no) => {
    expect(read(...dialog("rm a", yes, no)).approval?.selected).toBeNull();
  });

  it("leaves the keyboard with a draft that holds the dialog back", () => {
    const notice = "  Send or clear your message to answer · ctrl+s to stash";
    expect(read(...dialog("rm a", " ").slice(0, -1), notice, ...composer(`${PROMPT}mine`))).toMatchObject({
      surface: "composer",
      activity: "working",
      view: "dialog-waiting",
      approval: { command: "rm a" },
    });
  });

  it("reads a plan past the rule inside its dialog, and not the plan's own list", () => {
    const plan = [RULE, " Ready to code?", " 1. Build", " 2. Test", RULE, " Would you like to proceed?"];
    expect(
      read(
        ...plan,
        " ❯ 1. Yes, and use auto mode",
        "   2. Yes, manually approve edits",
        "   3. Tell Claude what to change",
      ).approval,
    ).toMatchObject({
      kind: "plan",
      options: [{ label: "Yes, and use auto mode" }, { label: "Yes, manually approve edits" }, { key: "3" }],
    });
  });
});

describe("question", () => {
  it("separates a wrapped label from its description, and both from the page's button", () => {
    const rows = [
      RULE,
      "  Ask  One ✔  \x1b[7m Two \x1b[0m  Submit",
      "",
      "  Which?",
      `    ${muted("1.")} [ ] A label that is long enough to need`,
      "           another row",
      `           ${muted("Warm")}`,
      `    ${muted("2.")} [ ] Type something else`,
      "  ❯    Submit",
      "",
      "  esc to cancel",
    ];
    for (const reading of [read(...rows), readPlain(...rows)]) {
      expect(reading.question).toMatchObject({
        text: "Which?",
        index: 1,
        count: 2,
        selected: null,
        options: [
          { label: "A label that is long enough to need another row", description: "Warm", checked: false },
          { label: "Type something else", description: null, builtIn: true },
        ],
      });
    }
  });
});

describe("status", () => {
  it("joins a path that is cut at the edge, and says when the top is gone", () => {
    const cwd = [`  cwd:      /${"a".repeat(35)}`, "            b/work", "", "  Esc to cancel"];
    const whole = read(RULE, "  Settings  Status   Config", "  Version:  2.1.285", ...cwd);
    expect(whole.status).toMatchObject({ version: "2.1.285", directory: `/${"a".repeat(35)}b/work`, clipped: false });
    expect(read(...cwd).status).toMatchObject({ version: null, clipped: true });
  });
});
