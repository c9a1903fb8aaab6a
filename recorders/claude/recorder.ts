import { fieldsOf } from "../../profiles/json.js";
import type { AgentPackage, AgentRecorder } from "../agent.js";
import { capabilities } from "./capabilities.js";
import { gestures } from "./gestures.js";
import { maskRows, maskTitle } from "./masks.js";
import { redact } from "./redact.js";
import { commandFailures, refusals } from "./refusals.js";
import { RECORD_SOURCE, shapes } from "./shapes.js";
import { sourceHints } from "./source-hints.js";
import { sessionWitness } from "./witness.js";

const NAME = "@anthropic-ai/claude-code";
const PLATFORM = /^(linux-(x64|arm64)(-musl)?|darwin-(x64|arm64))$/;

/** Each platform's package holds one self-contained binary, which needs neither the wrapper nor its install script. */
const claudePackage: AgentPackage = {
  name: NAME,
  platformSpec: (version, platform) => (PLATFORM.test(platform) ? `${NAME}-${platform}@${version}` : null),
  binary: /^claude$/,
  installerLayout: (binary, version) => ({ from: binary, to: `.local/share/claude/versions/${version}` }),
  parseVersion: (output) => /^(\d+\.\d+\.\d+\S*) \(Claude Code\)/m.exec(output)?.[1] ?? null,
  upstreamTag: (version) => `v${version}`,
};

export const claude: AgentRecorder = {
  id: "claude",
  title: "Claude Code",
  package: claudePackage,
  hasBackend: false,
  managedSettings: {
    paths: ["/etc/claude-code", "/Library/Application Support/ClaudeCode"],
    macDomain: "com.anthropic.claudecode",
  },
  homeFiles: [".claude", ".claude.json", ".mcp.json", "CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"],
  homeVariable: "CLAUDE_CONFIG_DIR",
  loadedOutsideRepositories: [".claude/skills", ".claude/commands", ".claude/agents"],
  dialect: async () => (await import("./dialect.js")).messagesDialect(),
  launcher: async () => (await import("./launch.js")).launch,
  headless: async () => (await import("./headless.js")).headless,
  attach: async (address, emit) => (await import("./taps.js")).attach(address, emit),
  witness: sessionWitness,
  tui: {
    // The composer's prompt. A start-up dialog has this glyph too, but the witness is not ready until those have gone.
    readyText: () => "❯",
    gestures,
  },
  refusals,
  capabilities,
  redact,
  commandFailures,
  shapes,
  isQueueEntry: (record) => fieldsOf(record).type === "queue-operation",
  recordSource: RECORD_SOURCE,
  sourceHints,
  maskRows,
  maskTitle,
};
