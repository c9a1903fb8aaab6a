import type { Command } from "commander";
import { exec } from "../../integrate/up/exec.js";
import { type AgentFlags, addAgentFlags, concluded, hostedOptions, hostFor } from "../hosting.js";

export function define(command: Command): void {
  addAgentFlags(command)
    .usage("[options] -- command...")
    .argument("<command...>", "what to run, with the agents' launchers first on its PATH")
    .action(async (argv: string[], options: AgentFlags) => {
      const wanted = hostedOptions(options);
      await hostFor(argv, options, (hosting) => concluded(exec({ ...wanted, ...hosting }), options));
    });
}
