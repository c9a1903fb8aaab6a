import type { Decision, Move } from "../../profile.js";
import type { ScreenReading } from "../../reading.schema.js";
import { DIALOG_WAITING } from "../screen/composer.js";
import { DIALOG_PAUSE } from "./dialog-pause.js";

/** Whole labels: every other "Yes, …" saves a rule or leaves later calls unasked. */
const LABELS: Record<Decision, RegExp> = {
  once: /^Yes(?:, manually approve edits|, and switch to default \(ask each time\).*|, enter plan mode)?$/,
  deny: /^No(?:$|, and tell Claude|, start implementing)/,
};

export function planDecision({ approval, view, draft }: ScreenReading, decision: Decision): Move[] | null {
  if (!approval) return null;
  const key = approval.options.find(({ label }) => LABELS[decision].test(label))?.key;
  // A plan's dialog offers feedback in place of a plain No. Esc rejects it.
  const escapes = decision === "deny" && approval.kind === "plan";
  if (!key && !escapes) return null;
  const open: Move = {
    until: (reading) => reading.surface === "approval" && reading.approval?.fingerprint === approval.fingerprint,
    what: "the same approval dialog",
  };
  // A draft keeps the keyboard from the dialog until it is stashed. With no draft, the key would bring a stash back.
  const stash: Move[] = draft === null ? [] : [{ key: "Ctrl+S" }];
  const uncover = view === DIALOG_WAITING ? [...stash, open] : [];
  return [...uncover, DIALOG_PAUSE, open, key ? { type: key } : { key: "Escape" }];
}
