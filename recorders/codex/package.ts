import type { AgentPackage } from "../agent.js";

const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64"];

export const codexPackage: AgentPackage = {
  name: "@openai/codex",
  platformSpec(version, platform) {
    // The Linux binary is linked statically, so one build serves both C libraries.
    const build = platform.replace(/-musl$/, "");
    return PLATFORMS.includes(build) ? `@openai/codex@${version}-${build}` : null;
  },
  binary: /(?:^|\/)vendor\/[^/]+\/(?:bin|codex)\/codex$/,
  parseVersion: (output) => /^codex(?:-cli)? v?(\d+\.\d+\.\d+\S*)/m.exec(output)?.[1] ?? null,
  upstreamTag: (version) => `rust-v${version}`,
};
