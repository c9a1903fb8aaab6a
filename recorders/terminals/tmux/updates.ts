// An agent brackets each redraw as a synchronized update, which a terminal shows whole. `capture-pane` takes no notice of
// that, and under load gives half of one: a dialog with its rows cut short, say.

/** As control mode spells it. */
const BRACKET = /\\033\[\?2026([hl])/g;
const BRACKET_LENGTH = "\\033[?2026h".length;
/** Like any terminal, we give up on an update that a program begins and never ends. */
export const UPDATE_TIMEOUT_MS = 2000;

/** Follows one pane's output. */
export function trackUpdates(): { push(output: string): void; underWay(): boolean } {
  let began: number | null = null;
  let tail = "";
  return {
    push(output) {
      const text = tail + output;
      tail = text.slice(1 - BRACKET_LENGTH);
      for (const [, kind] of text.matchAll(BRACKET)) began = kind === "h" ? (began ?? performance.now()) : null;
    },
    underWay: () => began !== null && performance.now() - began < UPDATE_TIMEOUT_MS,
  };
}
