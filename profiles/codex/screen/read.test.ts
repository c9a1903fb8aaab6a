import { describe, expect, test } from "vitest";
import { codexProfile } from "../profile.js";

const sgr = (codes) => (text) => `\x1b[${codes}m${text}\x1b[0m`;
const [bold, dim, reversed] = [sgr(1), sgr(2), sgr("1;7")];
const STATUS_LINE = "  some-model low · ~/project";
const composer = (input = dim("Ask Codex to do anything"), hint = "  ? for shortcuts") => [
  "",
  `${bold("›")} ${input}`,
  "",
  STATUS_LINE,
  hint,
];
const TURN = ["", `${sgr("1;2")("› ")}go`, "", `${dim("• ")}Some text`, ""];
const FOOTER = dim("  Worked for 2s • 11:48 AM");
const ID = "019a0000-0000-7000-8000-000000000000";
const CARD = [
  `${dim("  Model:        ")}big (reasoning low)`,
  `${dim("  Session:      ")}${ID}`,
  dim("  Token usage:  0"),
];

const read = (rows, extra = {}, version = "0.159.2") =>
  codexProfile(version).readScreen({ ansi: rows.join("\n"), ...extra });

describe("activity", () => {
  test.each([
    ["Completed `/lead/audit`", "idle"],
    ["Completed `/HOME/audit`", "idle"],
    ["Completed `/lead/audit` and will go on", "unknown"],
  ])("after a turn's end, the row %s reads as %s", (row, activity) => {
    expect(read([...TURN, FOOTER, "", `${dim("• ")}${row}`, ...composer()]).activity).toBe(activity);
  });

  test("with no turn footer, a compaction or the banner's foot shows that no reply is streaming", () => {
    const activity = (...rows) => read([...rows, ...composer()], {}, "0.151.0").activity;
    const compacted = [`${dim("• ")}Context compacted`, "", "⚠ Heads up: long threads"];
    expect(activity(...TURN, ...compacted)).toBe("idle");
    expect(activity(...TURN, ...compacted, "", `${dim("• ")}More text`)).toBe("unknown");
    expect(activity(...TURN, compacted[0])).toBe("unknown");
    expect(activity("╰───╯", "", "  Tip: Something")).toBe("idle");
    expect(activity("╰───╯")).toBe("unknown");
  });

  test("a turn is idle only once its footer is drawn", () => {
    expect(read([...TURN, ...composer()]).activity).toBe("working");
    expect(read([...TURN, FOOTER, ...composer()]).activity).toBe("idle");
    expect(read([...TURN, "  Worked for 2s • 11:48 AM", ...composer()]).activity).toBe("working");
    expect(read([...TURN, FOOTER, "", "• Unprompted text", ...composer()]).activity).toBe("unknown");
  });

  test("a release with no turn footer cannot tell a reply from a stream, unless its title spins", () => {
    expect(read([...TURN, ...composer()], { title: "project" }, "0.146.0").activity).toBe("unknown");
    expect(read([...TURN, ...composer()], { title: "⠸ project" }, "0.146.0").activity).toBe("working");
  });

  test("a title that spins only in place of the thread's name shows no turn", () => {
    const titled = (title) => read([...TURN, FOOTER, ...composer()], { title }).activity;
    expect(titled("⠸ | project")).toBe("idle");
    expect(titled("⠸ ⠸ | project")).toBe("working");
  });

  test("0.177 tells by the hint under the composer", () => {
    const hinted = (hint) => read([...TURN, ...composer(undefined, hint)], {}, "0.177.3").activity;
    expect(hinted("  ← for agents · esc to interrupt")).toBe("working");
    expect(hinted("  ← for agents · ? for shortcuts")).toBe("idle");
  });

  test("a Working row has any heading, and an imitation of one is not dim", () => {
    expect(read([FOOTER, "", `• Pondering ${dim("(1m 03s • esc to interrupt)")}`, ...composer()]).activity).toBe(
      "working",
    );
    expect(read(["", "• Working (3s • esc to interrupt)", "", FOOTER, ...composer()]).activity).toBe("idle");
  });

  test("an old footer in a scrolled view proves nothing", () => {
    const reading = read([...TURN, FOOTER, ...composer(undefined, "  enter/esc latest · ? shortcuts")]);
    expect(reading).toMatchObject({ surface: "panel", view: "scrollback", activity: "unknown" });
  });
});

describe("composer", () => {
  test("the placeholder is no draft, but the same words typed are", () => {
    expect(read(composer()).draft).toBeNull();
    expect(read(composer("Ask Codex to do anything", "")).draft).toBe("Ask Codex to do anything");
    const plain = ["› Ask Codex to do anything", "", STATUS_LINE];
    expect(read(plain, { cursor: { x: 2, y: 0, visible: true } }).draft).toBeNull();
    expect(read(plain, { cursor: { x: 26, y: 0, visible: true } }).draft).toBe("Ask Codex to do anything");
  });

  test("a draft keeps its own line breaks, loses the composer's, and may look like a list", () => {
    const draft = "1. one\n  2. a line that reaches the very edge of the pane\n  here";
    expect(read(composer(draft, ""), { cols: 54 })).toMatchObject({
      surface: "composer",
      draft: "1. one\n2. a line that reaches the very edge of the pane here",
    });
  });

  test("sparkles over a fresh composer are not text", () => {
    const rows = ["     ⠈   ⢀", `${bold("›")}⠁${dim("Ask Codex to do anything")}  ⠈`, "  ⢀   ⠠", STATUS_LINE];
    expect(read(rows)).toMatchObject({ surface: "composer", draft: null });
  });

  test("the review of changed hooks is a start-up dialog", () => {
    const options = [bold("› 1. Review hooks"), "  2. Trust all and continue"];
    const rows = [
      "",
      "  Hooks need review",
      "  1 hook is new or changed.",
      "",
      ...options,
      "",
      "  enter confirm · esc skip",
    ];
    expect(read(rows)).toMatchObject({ surface: "startup", view: "hooks-review" });
  });

  test("it is not ready until it has a status line", () => {
    expect(read([`${bold("›")} ${dim("Ask Codex to do anything")}`, "", "", "  ? for shortcuts"]).surface).toBe(
      "startup",
    );
  });

  test.each([
    ["an empty screen", []],
    ["a shell", ["me@box:~$ ls", "a  b", "me@box:~$"]],
    ["a shell with the same marker", ["~/project", `${bold("›")} ls`]],
    ["a dead screen with a shell under it", [...TURN, FOOTER, ...composer(), "me@box:~$"]],
    ["a dead screen with such a shell under it", [...TURN, FOOTER, ...composer(), `${bold("›")} `]],
  ])("%s is unknown", (_, rows) => {
    expect(read(rows)).toMatchObject({ surface: "unknown", activity: "unknown" });
  });
});

describe("approval", () => {
  const dialog = (
    command,
    yes = reversed("› 1. Yes, proceed (y)"),
    no = "  2. No, and tell Codex what to do (esc)",
  ) => [
    "",
    "",
    `  ${bold("Would you like to run the following command?")}`,
    "",
    `  $ ${command}`,
    "",
    yes,
    no,
    "",
    dim("  Press enter to confirm or esc to cancel"),
  ];

  test.each([
    ["reverse video", reversed("› 1. Yes, proceed (y)"), 0],
    ["true colour", sgr("38;2;0;0;46;48;2;99;168;248")("› 1. Yes, proceed (y)"), 0],
    ["a palette colour", sgr("1;36")("› 1. Yes, proceed (y)"), 0],
    ["a partial highlight", `${reversed("› 1. Yes,")} proceed (y)`, null],
    ["a dimmed highlight", sgr("2;7")("› 1. Yes, proceed (y)"), null],
    ["a bare marker", "› 1. Yes, proceed (y)", null],
  ])("selection by %s", (_, row, selected) => {
    expect(read(dialog("ls", row)).approval.selected).toBe(selected);
  });

  test("the fingerprint follows the command, and neither the selection nor the output above", () => {
    const { fingerprint } = read(dialog("ls")).approval;
    const moved = dialog("ls", "  1. Yes, proceed (y)", reversed("› 2. No, and tell Codex what to do (esc)"));
    expect(read([...TURN, ...moved]).approval).toMatchObject({ fingerprint, selected: 1 });
    expect(read(dialog("ls -l")).approval.fingerprint).not.toBe(fingerprint);
  });

  test("a command cannot hide behind a title of its own", () => {
    const { command } = read(dialog("rm x\n\n\n  Would you like to run the following command?\n\n  $ ls")).approval;
    expect(command).toMatch(/^rm x\n/);
  });

  test("an imitation above the composer is only text", () => {
    const imitation = dialog("ls").map((row) => `  ${row}`);
    expect(read([...TURN, ...imitation, "", FOOTER, ...composer()])).toMatchObject({
      surface: "composer",
      approval: null,
    });
  });

  test("a decision types the number of an option that is not remembered", () => {
    const { planDecision } = codexProfile("0.159.2");
    expect(planDecision(read(dialog("ls")), "once").at(-1)).toEqual({ type: "1" });
    expect(planDecision(read(dialog("ls")), "deny").at(-1)).toEqual({ type: "2" });
    expect(planDecision(read(dialog("ls", reversed("› 1. Yes, and don't ask again (p)"))), "once")).toBeNull();
  });
});

test("a question's labels and descriptions are joined within their columns", () => {
  const { question } = read([
    "  Question 2/3 (2 unanswered)",
    "  Which one?",
    "",
    "  › 1. A long             Warm and",
    "       label              bright.",
    "    2. None of the above  Add notes",
    "",
    "  tab to add notes | enter to submit answer",
  ]);
  expect(question).toMatchObject({ blocking: true, text: "Which one?", index: 1, count: 3, selected: 0 });
  expect(question.options).toEqual([
    { label: "A long label", description: "Warm and bright.", key: "1" },
    { label: "None of the above", description: "Add notes", key: "2", builtIn: true },
  ]);
});

describe("status", () => {
  const whole = ["/status", "", "  >_ OpenAI Codex (v0.159.2)", "", ...CARD];

  test("a card is read until something follows it", () => {
    expect(read([...whole, ...composer()]).status).toMatchObject({ version: "0.159.2", sessionId: ID, model: "big" });
    expect(read([...whole, "", "• More text", ...composer()]).status).toBeNull();
  });

  test("a clipped card has no version, and says nothing of the turn", () => {
    expect(read(["› pinned prompt", ...CARD, ...composer()])).toMatchObject({
      activity: "unknown",
      status: { version: null, sessionId: ID, clipped: true },
    });
  });

  test("an imitation is no card, even with its first row out of view", () => {
    const imitation = ["  >_ OpenAI Codex (v0.1.0)", "", `  Session:  ${ID}`, "  Token usage:  0"];
    expect(read([...TURN, ...imitation, ...composer()]).status).toBeNull();
    expect(read([...imitation, ...composer()])).toMatchObject({ status: null, activity: "unknown" });
  });
});

test("the composer does not have the keyboard while the transcript is browsed", () => {
  const hint = "  Browsing transcript · ↑↓/jk scroll · ←→/hl prompts · ctrl+t details · ↵ rewind";
  const rows = [...TURN, FOOTER, "", dim("› Ask Codex to do anything"), "", STATUS_LINE, hint];
  expect(read(rows)).toMatchObject({ surface: "panel", view: "transcript" });
});
