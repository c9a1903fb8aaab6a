import type { Command } from "commander";
import { agentRecorder } from "../../../recorders/agents.js";
import { install } from "../../../recorders/install/install.js";
import { note, print, printJson } from "../output.js";
import type { SharedOptions } from "../program.js";
import { addTarget, requiredTarget } from "../target.js";

export function define(command: Command): void {
  addTarget(command, (agent) => `the release of ${agent}, or an npm tag such as "latest"`).action(
    async (options: SharedOptions) => {
      const { agent, version } = requiredTarget(options);
      const installed = await install(agentRecorder(agent), version, note);
      if (options.json) printJson(installed);
      else print(installed.binary);
    },
  );
}
