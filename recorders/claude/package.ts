import type { AgentPackage } from "../agent.js";

const NAME = "@anthropic-ai/claude-code";
const PLATFORM = /^(linux-(x64|arm64)(-musl)?|darwin-(x64|arm64))$/;

/** Each platform's package holds one self-contained binary, which needs neither the wrapper nor its install script. */
export const claudePackage: AgentPackage = {
  name: NAME,
  platformSpec: (version, platform) => (PLATFORM.test(platform) ? `${NAME}-${platform}@${version}` : null),
  binary: /^claude$/,
  parseVersion: (output) => /^(\d+\.\d+\.\d+\S*) \(Claude Code\)/m.exec(output)?.[1] ?? null,
  upstreamTag: (version) => `v${version}`,
};
