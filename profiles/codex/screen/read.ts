import type { ScreenReading } from "../../reading.schema.js";
import type { Frame } from "../../screen/frame.js";
import { readAsDrawn } from "../../screen/layout.js";
import { blankReading } from "../../screen/reading.js";
import type { Capture } from "../../screen/screen.js";
import type { Spinner } from "../../screen/spinner.js";
import type { Traits } from "../versions.js";
import { readComposer } from "./composer.js";
import { readDialog } from "./dialog.js";
import { cleanFrame } from "./frame.js";

/** With animations on, the title starts with a spinner for as long as a turn runs, also while text streams. */
const TITLE_SPINNER = /^[\u2801-\u28ff] /;

/** From 0.156.0 a spinner also stands for the thread's name until that is made, so "⠋ | folder" shows no turn. */
const NAME_SPINNER = /^[\u2801-\u28ff] \| /;

export const SPINNERS: Spinner[] = [
  { place: "row", pattern: /^. .*\(\d.* to interrupt\)/, glyphs: "•◦" },
  { place: "row", pattern: /^. (?:Running|Exploring|Calling)\b/, glyphs: "•◦" },
  { place: "title", pattern: TITLE_SPINNER, glyphs: "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏" },
];

/**
 * Codex draws whatever owns the keyboard last, so the screen is read from the bottom up. Text higher up, which the
 * model may have written, never decides the surface, and anything printed under a dead screen makes it unknown.
 */
export function readScreen(capture: Capture, traits: Traits): ScreenReading {
  return readAsDrawn(capture, (drawn) => readFrame(cleanFrame(drawn), traits));
}

function readFrame(frame: Frame, traits: Traits): ScreenReading {
  const found = readDialog(frame, traits) ?? readComposer(frame, traits);
  const reading = Object.assign(blankReading(), found);
  const title = frame.title ?? "";
  const spins = TITLE_SPINNER.test(title) && !NAME_SPINNER.test(title);
  if (found && reading.surface !== "startup" && spins) reading.activity = "working";
  return reading;
}
