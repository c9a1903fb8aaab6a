import { basename, dirname } from "node:path";
import type { Fields } from "../../profiles/json.js";
import type { AgentPackage, AgentRecorder } from "../agent.js";
import { capabilities } from "./capabilities.js";
import { gestures, holdsEscapeMs } from "./gestures.js";
import { maskRows, maskTitle } from "./masks.js";
import { redact } from "./redact.js";
import { commandFailures, refusals } from "./refusals.js";
import { RECORD_SOURCE, shapes } from "./shapes.js";
import { sourceHints } from "./source-hints.js";
import { threadStatusWitness } from "./witness.js";

const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64"];

const codexPackage: AgentPackage = {
  name: "@openai/codex",
  platformSpec(version, platform) {
    // The Linux binary is linked statically, so one build serves both C libraries.
    const build = platform.replace(/-musl$/, "");
    return PLATFORMS.includes(build) ? `@openai/codex@${version}-${build}` : null;
  },
  binary: /(?:^|\/)vendor\/[^/]+\/(?:bin|codex)\/codex$/,
  installerLayout(binary, version) {
    // The binary is `<target>/bin/codex`, beside the programs that it runs.
    const from = dirname(dirname(binary));
    return { from, to: `.codex/packages/standalone/releases/${version}-${basename(from)}` };
  },
  parseVersion: (output) => /^codex(?:-cli)? v?(\d+\.\d+\.\d+\S*)/m.exec(output)?.[1] ?? null,
  upstreamTag: (version) => `rust-v${version}`,
};

const ACTS = /^(turn\/|review\/start$|thread\/(queue\/(?!list)|inject_items$|shellCommand$))/;

/** A client's request that starts, steers, queues or ends a turn, or its reply to a question or an approval. */
const isInput = (message: Fields): boolean =>
  typeof message.method === "string" ? ACTS.test(message.method) : "result" in message;

/** The footer cuts a long path short, and at 50 columns this much of it is left. */
const FOOTER_PATH_CHARS = 8;

export const codex: AgentRecorder = {
  id: "codex",
  title: "Codex CLI",
  package: codexPackage,
  hasBackend: true,
  managedSettings: { paths: ["/etc/codex"], macDomain: "com.openai.codex" },
  homeFiles: [".codex", ".agents", "AGENTS.md", "AGENTS.override.md"],
  homeVariable: "CODEX_HOME",
  needsUserNamespaces: true,
  dialect: async () => (await import("./dialect.js")).responsesDialect,
  launcher: async () => (await import("./launch.js")).launch,
  headless: async () => (await import("./headless.js")).headless,
  versionFiles: async (context) => (await import("./installation.js")).versionFiles(context),
  player: async (options) => (await import("./player.js")).appServerPlayer(options),
  attach: async (address, emit) => (await import("./attach.js")).attach(address, emit),
  isInput,
  witness: threadStatusWitness,
  tui: {
    readyText: (paths) => `· ${paths.workspace.slice(0, FOOTER_PATH_CHARS)}`,
    readyTextCols: 50,
    // Inline releases draw the status line before they have taken in the thread that the backend started.
    loadingText: "model: loading",
    // It draws up to 120 frames a second, and its slowest regular redraw is the status line's, every 32 ms.
    redrawsWithinMs: 36,
    gestures,
    holdsEscapeMs,
  },
  refusals,
  capabilities,
  redact,
  commandFailures,
  shapes,
  recordSource: RECORD_SOURCE,
  sourceHints,
  maskRows,
  maskTitle,
};
