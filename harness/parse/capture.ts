import { eastAsianWidth } from "get-east-asian-width";
import { plainText } from "../../profiles/screen/screen.js";
import { CompatError } from "../../recorders/error.js";
import { LARGEST_CAPTURE_BYTES, LARGEST_SCREEN } from "./limits.js";
import { type Source, utf8Chunks } from "./source.js";

/** A saved screen as rows joined by LF, refused if it is larger than any terminal or is not text. */
export async function readCapture(source: Source): Promise<string> {
  const tooLarge = (cause: string) =>
    new CompatError("usage", `The screen in ${source.name} is over ${LARGEST_SCREEN.cols}x${LARGEST_SCREEN.rows}.`, {
      cause,
      hint: 'Capture only the visible pane, as "tmux capture-pane -p -e" does.',
    });

  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of utf8Chunks(source)) {
    bytes += chunk.length;
    if (bytes > LARGEST_CAPTURE_BYTES) throw tooLarge(`It holds more than ${LARGEST_CAPTURE_BYTES / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  const whole = Buffer.concat(chunks);
  if (whole.includes(0)) {
    throw new CompatError("usage", `Could not read ${source.name} as a screen.`, {
      cause: "It holds NUL bytes, so it is not text.",
      hint: 'Save the capture as UTF-8. "agent-compat export" writes the screens of a fixture.',
    });
  }

  const rows = whole.toString().split(/\r?\n|\r/, LARGEST_SCREEN.rows + 2);
  if (rows.length - (rows.at(-1) === "" ? 1 : 0) > LARGEST_SCREEN.rows) {
    throw tooLarge(`It has more than ${LARGEST_SCREEN.rows} rows.`);
  }
  const wide = rows.findIndex(isTooWide);
  if (wide !== -1) throw tooLarge(`Row ${wide + 1} is wider than ${LARGEST_SCREEN.cols} columns.`);
  return rows.join("\n");
}

function isTooWide(row: string): boolean {
  if (row.length * 2 <= LARGEST_SCREEN.cols) return false;
  if (row.length > LARGEST_CAPTURE_BYTES / LARGEST_SCREEN.rows) return true;
  let cells = 0;
  for (const character of plainText(row).replace(/[\p{Mark}\p{Format}]/gu, "")) {
    cells += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return cells > LARGEST_SCREEN.cols;
}
