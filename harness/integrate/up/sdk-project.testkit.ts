import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../../recorders/terminals/private-terminal.testkit.js";
import { sh } from "../library/package.testkit.js";

const SDKS = "@anthropic-ai/claude-agent-sdk@0.3.285 @openai/codex-sdk@0.159.2";

/** Makes a user's project that has both vendors' SDKs and a suite on them, and gives the suite's path. */
export async function sdkSuite() {
  const project = scratchFolder();
  // The optional packages are the agents' binaries, in whose place the SDKs are given our launchers.
  await sh(project, `npm install --prefix . --omit=optional --legacy-peer-deps --ignore-scripts ${SDKS}`);
  const suite = join(project, "suite.mjs");
  copyFileSync(join(import.meta.dirname, "sdk-suite.testkit.mjs"), suite);
  return suite;
}
