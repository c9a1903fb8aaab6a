import type { AgentRecorder } from "../agent.js";
import { gestures } from "./gestures.js";
import { maskRows } from "./masks.js";
import { claudePackage } from "./package.js";
import { redact } from "./redact.js";
import { refusals } from "./refusals.js";
import { shapes } from "./shapes.js";
import { sessionWitness } from "./witness.js";

export const claude: AgentRecorder = {
  id: "claude",
  title: "Claude Code",
  package: claudePackage,
  hasBackend: false,
  dialect: async () => (await import("./dialect.js")).messagesDialect(),
  launcher: async () => (await import("./launch.js")).launch,
  visit: async (address, emit) => (await import("./visit.js")).visit(address, emit),
  witness: sessionWitness,
  // The composer's prompt. A start-up dialog has this glyph too, but the witness is not ready until those have gone.
  readyText: () => "❯",
  gestures,
  refusals,
  redact,
  shapes,
  maskRows,
};
