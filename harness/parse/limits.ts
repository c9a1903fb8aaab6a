export const LARGEST_SCREEN = { cols: 1000, rows: 500 };

/** Room for the largest screen with a direct foreground and background colour on every cell. */
export const LARGEST_CAPTURE_BYTES = 32 * 2 ** 20;

export const LONGEST_LINE_BYTES = 64 * 2 ** 20;
