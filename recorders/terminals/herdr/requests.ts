// A client has several ways to ask Herdr 0.8 for the same thing. These reduce each to the one that the recorder uses.
import { KEY_BYTES } from "../../../profiles/screen/keys.js";
import { plainText } from "../../../profiles/screen/screen.js";

type Fields = Record<string, unknown>;

const KEYS = new Map<string, string>([
  ...Object.entries(KEY_BYTES).map(([name, bytes]): [string, string] => [name.toLowerCase(), bytes]),
  ["return", KEY_BYTES.Enter],
  ["esc", KEY_BYTES.Escape],
  ["bs", KEY_BYTES.Backspace],
  ["c-c", KEY_BYTES["Ctrl+C"]],
]);
const BRACKETED = /^\x1b\[200~(.*)\x1b\[201~$/s;

export const isInputMethod = (method: string) => /^pane\.send_(text|keys|input)$/.test(method);

/** The bytes of each input in a request, or why they cannot be told. */
export function inputsIn({ text = "", keys = [] }: Fields): string[] | string {
  if (typeof text !== "string" || !Array.isArray(keys)) return "its text must be a string, and its keys a list";
  const pressed = keys.map(String).map((key) => ([...key].length === 1 ? key : KEYS.get(key.toLowerCase())));
  if (pressed.includes(undefined)) return `no key ${JSON.stringify(keys[pressed.indexOf(undefined)])} was recorded`;
  return [text.replace(BRACKETED, "$1"), ...(pressed as string[])].filter(Boolean);
}

/** A recorded read of the styled viewport as these parameters ask for it, or why it cannot be. */
export function readAs(read: Fields, { source, format = "text", lines = null }: Fields): Fields | string {
  if (source !== "visible" || lines !== null) return 'only the source "visible" was recorded, and without "lines"';
  if (format === "ansi") return read;
  if (format !== "text") return 'its format must be "text" or "ansi"';
  // A text read trims each row, drops the blank rows at the bottom and ends in LF.
  const rows = plainText(String(read.text).replaceAll("\r", "")).replace(/ +$/gm, "").trimEnd();
  return { ...read, format, text: rows && `${rows}\n` };
}
