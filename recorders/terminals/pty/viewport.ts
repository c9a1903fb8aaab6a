import type { IBufferCell, IBufferLine, Terminal } from "@xterm/headless";

const ATTRIBUTES = [
  ["isBold", 1],
  ["isDim", 2],
  ["isItalic", 3],
  ["isUnderline", 4],
  ["isBlink", 5],
  ["isInverse", 7],
  ["isInvisible", 8],
  ["isStrikethrough", 9],
  ["isOverline", 53],
] as const;

/** `base` is 30 for a foreground and 40 for a background. */
function colour(base: number, value: number, direct: boolean): string {
  if (direct) return `;${base + 8};2;${value >> 16};${(value >> 8) & 255};${value & 255}`;
  if (value < 8) return `;${base + value}`;
  return value < 16 ? `;${base + 52 + value}` : `;${base + 8};5;${value}`;
}

/** The SGR parameters that follow a reset to give this cell's style. */
function styleOf(cell: IBufferCell): string {
  if (cell.isAttributeDefault()) return "";
  let style = "";
  for (const [has, code] of ATTRIBUTES) if (cell[has]()) style += `;${code}`;
  if (!cell.isFgDefault()) style += colour(30, cell.getFgColor(), cell.isFgRGB());
  if (!cell.isBgDefault()) style += colour(40, cell.getBgColor(), cell.isBgRGB());
  return style;
}

function rowText(line: IBufferLine, cols: number, cell: IBufferCell): string {
  let text = "";
  let current = "";
  for (let x = 0; x < cols; x++) {
    line.getCell(x, cell);
    // The second half of a wide character.
    if (cell.getWidth() === 0) continue;
    const style = styleOf(cell);
    if (style !== current) text += `\x1b[0${style}m`;
    current = style;
    text += cell.getChars() || " ";
  }
  return current === "" ? text.replace(/ +$/, "") : `${text}\x1b[0m`;
}

/** The emulator's viewport as rows of text and SGR. Each row starts and ends in the default style. */
export function viewportText({ buffer: { active }, cols, rows }: Terminal): string {
  const cell = active.getNullCell();
  return Array.from({ length: rows }, (_, y) => {
    const line = active.getLine(active.baseY + y);
    return line ? rowText(line, cols, cell) : "";
  }).join("\n");
}
