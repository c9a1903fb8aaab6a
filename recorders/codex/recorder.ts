import type { AgentRecorder } from "../agent.js";
import { gestures, holdsEscapeMs } from "./gestures.js";
import { isInput } from "./input-messages.js";
import { maskRows } from "./masks.js";
import { codexPackage } from "./package.js";
import { redact } from "./redact.js";
import { refusals } from "./refusals.js";
import { shapes } from "./shapes.js";
import { threadStatusWitness } from "./witness.js";

/** The footer cuts a long path short, and at 50 columns this much of it is left. */
const FOOTER_PATH_CHARS = 8;

export const codex: AgentRecorder = {
  id: "codex",
  title: "Codex CLI",
  package: codexPackage,
  hasBackend: true,
  dialect: async () => (await import("./dialect.js")).responsesDialect,
  launcher: async () => (await import("./launch.js")).launch,
  versionFiles: async (context) => (await import("./installation.js")).versionFiles(context),
  player: async (options) => (await import("./player.js")).appServerPlayer(options),
  visit: async (address, emit) => (await import("./visit.js")).visit(address, emit),
  isInput,
  witness: threadStatusWitness,
  readyText: (paths) => `· ${paths.workspace.slice(0, FOOTER_PATH_CHARS)}`,
  // Inline releases draw the status line before they have taken in the thread that the backend started.
  loadingText: "model: loading",
  // It draws up to 120 frames a second, and its slowest regular redraw is the status line's, every 32 ms.
  redrawsWithinMs: 36,
  gestures,
  holdsEscapeMs,
  refusals,
  redact,
  shapes,
  maskRows,
};
