import type { Move } from "../../profile.js";

/**
 * From 2.1.251 a new dialog ignores keys for a moment, and shows no sign of it. Keys sent within 75 ms were often
 * lost, and none from 150 ms on. This is twice that.
 */
export const DIALOG_PAUSE: Move = { pauseMs: 300 };
