import { printableJson } from "../../reports/printable.js";

const PIECE_LENGTH = 2 ** 16;

/** The text of `JSON.stringify({ ...document, [key]: [...items] }, null, indent)`, without holding all of it. */
export function* jsonPieces(document: object, key: string, items: Iterable<unknown>, indent = 0): Generator<string> {
  const json = (value: unknown) => JSON.stringify(value, null, indent);
  // A list of one null shows where the items go, and how they are indented.
  const entries = Object.entries({ ...document, [key]: [null] });
  const upToList = entries.slice(0, entries.findIndex(([name]) => name === key) + 1);
  const at = json(Object.fromEntries(upToList)).lastIndexOf("null");
  const frame = json(Object.fromEntries(entries));
  const lineBreak = frame.slice(frame.lastIndexOf("[", at) + 1, at);

  let piece = frame.slice(0, at);
  let count = 0;
  for (const item of items) {
    piece += (count++ > 0 ? `,${lineBreak}` : "") + json(item).replaceAll("\n", lineBreak);
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield count > 0 ? piece + frame.slice(at + "null".length) : json({ ...document, [key]: [] });
}

/** Prints a document that has one long list, at the pace of whoever reads it. */
export async function printLongJson(...document: Parameters<typeof jsonPieces>): Promise<void> {
  for (const piece of jsonPieces(...document)) {
    await new Promise((written) => process.stdout.write(printableJson(piece), written));
  }
  process.stdout.write("\n");
}
