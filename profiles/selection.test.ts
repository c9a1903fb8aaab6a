import { describe, expect, test } from "vitest";
import { PROFILES } from "./agents.js";

const sgr = (codes, text) => `\x1b[${codes}m${text}\x1b[0m`;

describe("Codex's selection", () => {
  const selected = (first, second) =>
    PROFILES.codex("0.159.2").readScreen({
      ansi: ["  Question 1/1", "  Which?", "", first, second, "", sgr(2, "  enter to submit answer")].join("\n"),
    }).question.selected;

  test.each([
    ["reverse video", sgr(7, "  › 1. Red"), 0],
    ["a background from the palette", sgr("38;5;16;48;5;75", "  › 1. Red"), 0],
    ["a true-colour background", sgr("38;2;0;0;46;48;2;99;168;248", "  › 1. Red"), 0],
    ["a highlight that ends inside the label", `${sgr(7, "  › 1. R")}ed`, null],
    ["a dimmed highlight", sgr("2;7", "  › 1. Red"), null],
    ["a marker with no highlight", "  › 1. Red", null],
  ])("by %s", (_, row, index) => {
    expect(selected(row, "    2. Blue")).toBe(index);
  });

  test("is none while two rows are lit", () => {
    expect(selected(sgr(7, "  › 1. Red"), sgr(7, "    2. Blue"))).toBeNull();
  });
});

describe("Claude Code's selection", () => {
  const number = (digit) => sgr("38;5;246", `${digit}.`);

  test.each([
    ["the accent colour", "38;5;153", 0],
    ["a true-colour accent", "38;2;177;185;249", 0],
    ["a dimmed pointer", "2", null],
    ["a pointer as muted as the numbers", "38;5;246", null],
  ])("by %s", (_, codes, index) => {
    const rows = [
      "─".repeat(60),
      "  Select model",
      "",
      `  ${sgr(codes, "❯")} ${number(1)} Big`,
      `    ${number(2)} Small`,
    ];
    const ansi = [...rows, "", "  Esc to cancel"].join("\n");
    expect(PROFILES.claude("2.1.285").readScreen({ ansi }).models.selected).toBe(index);
  });
});
