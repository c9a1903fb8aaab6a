// How a change to an observed value is graded, by its area.
import { listOf } from "../../../profiles/json.js";
import type { RuleId } from "../../../reports/diff/rules.js";
import type { Area } from "../facts/fact.js";

/** The observations that the promises of Send, Watch and answer lean on. */
const PROMISED = new RegExp(
  [
    "^(delivered\\.|draft-returns-|queued-answer-sent-by)",
    "^default\\.(permission-mode|sandbox)$",
    "^(failure|interrupt|refusal|sigint|sigterm)\\.(exit-code|closing-line|result-subtype)$",
    "^async-question\\.phase$",
  ].join("|"),
);

/** A change in an area that has no line here is notable. */
export const VALUE_RULES: Partial<Record<Area, (name: string, before: unknown, after: unknown) => RuleId>> = {
  behaviour: (name) => (PROMISED.test(name) ? "promise-behaviour" : "behaviour"),
  motion: (_, __, after) => (after === true ? "screen-moves" : "behaviour"),
  // These observations are the rows of the dialog that a setting brings up at the start.
  setting: (_, before) => (listOf(before).length === 0 ? "keyboard-owner" : "dialog-options"),
  "hook-effect": () => "hook-effect",
};
