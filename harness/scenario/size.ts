import type { Size } from "../../recorders/terminals/terminal.js";

export const DEFAULT_SIZE: Size = { cols: 91, rows: 29 };

/** Of a size that the scenario's schema has admitted. */
export function sizeOf(text: string): Size {
  const [cols = 0, rows = 0] = text.split("x").map(Number);
  return { cols, rows };
}
