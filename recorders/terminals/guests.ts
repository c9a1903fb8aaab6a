// Programs from outside that type into a pane: how their input is witnessed, and how we become one.
import { type Input, KEY_BYTES, KEY_NAMES } from "../../profiles/screen/keys.js";
import { CompatError } from "../error.js";
import type { Pane } from "./terminal.js";

/** Sees what guests send to one pane, without standing between the terminal and the pane's program. */
export interface GuestWitness {
  /** What a guest is to be given, as environment variables. */
  address(): Record<string, string>;
  /** Reports whatever has been sent and not yet reported. */
  flush(): Promise<void>;
  /** While muted, a guest's input is witnessed and acknowledged, but does not reach the program. */
  mute(muted: boolean): Promise<void>;
}

/** A pane on someone else's server, reached by its address alone. */
export interface GuestPane extends Pick<Pane, "capture" | "send" | "identity" | "onChange"> {
  close(): Promise<void>;
}

export function addressPart(address: Record<string, string>, variable: string): string {
  const value = address[variable];
  if (value) return value;
  throw new CompatError("usage", `The pane's address has no ${variable}.`, { hint: "Add it to `env`." });
}

const PIECE = /\x1b\[200~([\s\S]*?)(?:\x1b\[201~|$)|\x1b\[[0-?]*[@-~]|\p{Cc}|\P{Cc}+/gu;

/** Bytes as the timeline names them. A sequence with no name of ours counts as typed. */
export function decodeInput(bytes: string): Input[] {
  return [...bytes.matchAll(PIECE)].map(([piece, paste]) => {
    const key = KEY_NAMES.find((name) => KEY_BYTES[name] === piece);
    return paste === undefined ? (key ? { key } : { type: piece }) : { paste };
  });
}

const plainName = (name: string) =>
  name
    .toLowerCase()
    .replace(/^(c-|control\+)/, "ctrl+")
    .replace(/^(return|ctrl\+m)$/, "enter")
    .replace(/^esc$/, "escape")
    .replace(/^bs(pace)?$/, "backspace");

/** A key as tmux or Herdr names it. Any other word is typed, as tmux would. */
export function inputNamed(name: string): Input[] {
  const key = KEY_NAMES.find((each) => each.toLowerCase() === plainName(name));
  return key ? [{ key }] : decodeInput(name);
}
