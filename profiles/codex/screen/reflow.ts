import { unwrap } from "../../screen/unwrap.js";

/** Characters that take two cells, near enough to tell a full row from a short one. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

function cells(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

/**
 * Text as it was before being wrapped to `width` cells. A break is the writer's own if the next word would have fitted.
 * With no width, every break is kept.
 */
export function reflow(rows: readonly string[], width: number | null): string {
  const lines: string[][] = [];
  let previous = "";
  for (const row of rows) {
    const word = row.split(" ", 1)[0] ?? "";
    const wrapped = width !== null && previous !== "" && word !== "" && cells(previous) + 1 + cells(word) > width;
    if (wrapped) lines.at(-1)?.push(row);
    else lines.push([row]);
    previous = row;
  }
  return lines.map((parts) => (parts.length === 1 ? parts[0] : unwrap(parts))).join("\n");
}
