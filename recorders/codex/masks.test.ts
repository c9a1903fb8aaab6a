import { expect, test } from "vitest";
import { maskRows } from "./masks.js";

test("a subagent's row is the same whether or not redaction took its path for a home", () => {
  const rows = (top) => ["", "›", `• Started \`/${top}/audit\``, `• Completed \`/${top}/audit/tax\``];
  expect(maskRows(rows("HOME")).slice(2)).toEqual(["• Started `‹subagent›`", "• Completed `‹subagent›`"]);
  expect(maskRows(rows("lead"))).toEqual(maskRows(rows("HOME")));
});

test("the top of a start-up dialog is not taken for a greeting", () => {
  const rows = ["", "  Folder access", "  /work", "", "  Trust this folder?", "", "› 1. Trust and continue"];
  expect(maskRows(rows)).toEqual(rows);
});
