import type { Key } from "../../profiles/screen/keys.js";
import type { Gesture } from "../agent.js";

/** From 2.1.251 a new dialog ignores keys for a moment: they were lost up to 75 ms after it showed, never at 150. */
const DIALOG_GUARD = { pauseMs: 300 };
/** A key that follows Escape at once is read with it, as Alt and that key. */
const ESCAPE: Gesture = [{ key: "Escape" }, { pauseMs: 100 }];
const DRAFT_LINES = 6;

/** One press takes a line's text, and the next the line break. */
const perLine = (key: Key): Gesture => Array.from({ length: 2 * DRAFT_LINES }, () => ({ key }));

/** The same keys serve every release from 2.1.218 to 2.1.358. */
export function gestures(): Record<string, Gesture> {
  return {
    interrupt: ESCAPE,
    approve: [DIALOG_GUARD, { type: "1" }],
    // The number of "No" varies with the release and the dialog.
    deny: [DIALOG_GUARD, ...ESCAPE],
    dismiss: [DIALOG_GUARD, ...ESCAPE],
    "allow-questions": [],
    "show-session-id": [],
    "close-status": [DIALOG_GUARD, ...ESCAPE],
    // Ctrl+C and a double Escape clear a draft too, but would interrupt a running turn.
    "clear-draft": [...perLine("Ctrl+K"), ...perLine("Ctrl+U")],
    stash: [{ key: "Ctrl+S" }],
  };
}
