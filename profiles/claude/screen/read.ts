import type { ScreenReading } from "../../reading.schema.js";
import type { Capture } from "../../screen/screen.js";
import { findComposer, readComposer } from "./composer.js";
import { readDialog } from "./dialog.js";
import { toFrame } from "./frame.js";

/** Reads from the foot of the screen up: a composer there owns the keyboard, whatever the history above it shows. */
export function readScreen(capture: Capture): ScreenReading {
  const frame = toFrame(capture);
  const composer = findComposer(frame);
  return composer ? readComposer(frame, composer) : readDialog(frame);
}
