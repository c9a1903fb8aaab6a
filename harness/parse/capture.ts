import { CompatError } from "../../recorders/error.js";
import { LIMITS, MEGABYTE } from "../../recorders/fixture/fixture.js";
import { cellsIn, isTooWide } from "../../recorders/fixture/screen-size.js";
import { type Source, utf8Chunks } from "./source.js";

/** Room for the largest screen with a direct foreground and background colour on every cell. */
const LARGEST_CAPTURE_BYTES = 32 * MEGABYTE;

/**
 * `tmux capture-pane -J` joins the rows over which the terminal wrapped a long address. Rows wider than any screen may
 * therefore hold a large pane's cells between them.
 */
const MOST_JOINED_CELLS = 16_000;

/** A saved screen as rows joined by LF, refused if it is larger than any terminal or is not text. */
export async function readCapture(source: Source): Promise<string> {
  const tooLarge = (cause: string) =>
    new CompatError("usage", `The screen in ${source.name} is over ${LIMITS.cols}x${LIMITS.rows}.`, {
      cause,
      hint: 'Capture only the visible pane, as "tmux capture-pane -p -e" does.',
    });

  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of utf8Chunks(source)) {
    bytes += chunk.length;
    if (bytes > LARGEST_CAPTURE_BYTES) throw tooLarge(`It holds more than ${LARGEST_CAPTURE_BYTES / MEGABYTE} MB.`);
    chunks.push(chunk);
  }
  const whole = Buffer.concat(chunks);
  if (whole.includes(0)) {
    throw new CompatError("usage", `Could not read ${source.name} as a screen.`, {
      cause: "It holds NUL bytes, so it is not text.",
      hint: 'Save the capture as UTF-8. "agent-compat export" writes the screens of a fixture.',
    });
  }

  const rows = whole.toString().split(/\r?\n|\r/, LIMITS.rows + 2);
  if (rows.length - (rows.at(-1) === "" ? 1 : 0) > LIMITS.rows) {
    throw tooLarge(`It has more than ${LIMITS.rows} rows.`);
  }
  let joined = 0;
  for (const row of rows) {
    if (isTooWide(row)) joined += cellsIn(row);
    if (joined <= MOST_JOINED_CELLS) continue;
    throw tooLarge(`Row ${rows.findIndex(isTooWide) + 1} is wider than ${LIMITS.cols} columns.`);
  }
  return rows.join("\n");
}
