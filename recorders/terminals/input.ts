import { type Input, KEY_BYTES, KEY_NAMES } from "../../profiles/screen/keys.js";
import { CompatError } from "../error.js";
import type { Size } from "./terminal.js";

/** Input as every terminal sends it. A paste is bracketed if the program has asked for that, as in any terminal. */
export interface Encoded {
  text: string;
  paste: boolean;
}

const WHEEL_BUTTONS = new Map([
  ["up", 64],
  ["down", 65],
]);

/** The start of a paste-end marker, in its 7-bit or 8-bit form. */
const PASTE_END = /(?:\x1b\[|\x9b)(?=201~)/g;

/** Control characters, and halves of surrogate pairs, which have no UTF-8 form. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}]/u;
const UNPASTEABLE = /[\0\p{Cs}]/u;

export function encodeInput(input: Input, size: Size): Encoded {
  if ("paste" in input) {
    refuse(input.paste, UNPASTEABLE, "paste", "Remove it from the text.");
    // Replaced, not removed: removing one marker could join its neighbours into another.
    return { text: input.paste.replace(PASTE_END, "␛["), paste: true };
  }
  if ("type" in input) {
    refuse(input.type, UNPRINTABLE, "type", "Type printable text only. Press a key by its name, or paste the text.");
    return { text: input.type, paste: false };
  }
  if ("wheel" in input) {
    const button = WHEEL_BUTTONS.get(input.wheel);
    if (!button) throw new CompatError("usage", `The wheel turns up or down, not ${JSON.stringify(input.wheel)}`);
    return { text: `\x1b[<${button};${Math.ceil(size.cols / 2)};${Math.ceil(size.rows / 2)}M`, paste: false };
  }
  if (!Object.hasOwn(KEY_BYTES, input.key)) {
    const hint = `Name one of: ${KEY_NAMES.join(", ")}.`;
    throw new CompatError("usage", `Unknown key ${JSON.stringify(input.key)}`, { hint });
  }
  return { text: KEY_BYTES[input.key], paste: false };
}

function refuse(text: string, forbidden: RegExp, verb: string, hint: string): void {
  const at = text.search(forbidden);
  if (at === -1) return;
  const code = text.charCodeAt(at).toString(16).toUpperCase().padStart(4, "0");
  throw new CompatError("usage", `Cannot ${verb} U+${code}, at position ${at} of the text`, { hint });
}

export function programExited(): CompatError {
  return new CompatError("environment", "The input was not sent", {
    cause: "the program in the pane has exited",
    hint: "Its last frame may say why.",
  });
}

export function deliveryUnknown(failure: CompatError): CompatError {
  return new CompatError("environment", "The input may or may not have arrived, so it is not sent again", {
    cause: failure,
    hint: failure.hint,
  });
}
