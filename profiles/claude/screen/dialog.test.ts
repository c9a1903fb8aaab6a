import { expect, it } from "vitest";
import { readScreen } from "./read.js";

const RULE = "─".repeat(60);
const read = (rows) => readScreen({ ansi: rows.join("\n") });

it("gives no fingerprint for an approval whose list is half drawn", () => {
  const head = [RULE, " Bash command", "", "   touch a", "   Create a", "", " Do you want to proceed?"];
  const list = [" ❯ 1. Yes", "   2. Yes, and always allow access", "   3. No"];
  for (const drawn of [1, 2]) {
    expect(read([...head, ...list.slice(0, drawn)])).toMatchObject({ surface: "approval", approval: null });
  }
  expect(read([...head, ...list]).approval).toEqual(read([...head, ...list, "", " Esc to cancel"]).approval);
  expect(read([...head, ...list]).approval.command).toBe("touch a");
});

it("leaves a preview out of the options beside it", () => {
  const { question } = read([
    RULE,
    " ☐ Layout",
    "",
    "Which layout?",
    "",
    "❯ 1. Wide           ┌──────────┐",
    "  2. Tall           │ [a] [b]  │",
    "                    └──────────┘",
    "",
    "                    Notes: press n to add notes",
    "",
    RULE,
    "  Chat about this",
    "",
    "Enter to select · n to add notes · Esc to cancel",
  ]);
  expect(question.options).toEqual([
    { label: "Wide", description: null, key: "1" },
    { label: "Tall", description: null, key: "2" },
  ]);
});
