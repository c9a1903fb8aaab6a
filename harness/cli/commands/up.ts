import { type Command, Option } from "commander";
import { TERMINAL_IDS } from "../../../recorders/terminals/drivers.js";
import type { Size } from "../../../recorders/terminals/terminal.js";
import type { UpOptions } from "../../integrate/up/up.js";
import { up } from "../../integrate/up/up.js";
import { type AgentFlags, addAgentFlags, concluded, hostedOptions, hostFor } from "../hosting.js";
import { parseSize } from "../options.js";

interface Options extends AgentFlags, Pick<UpOptions, "terminal" | "look" | "ready"> {
  size?: Size;
}

export function define(command: Command): void {
  addAgentFlags(command)
    .usage("[options] [-- command...]")
    .argument("[command...]", "what to run beside the agents; without one, they stay up until Ctrl-C")
    .addOption(new Option("--terminal <id>", "by default tmux if present, else pty").choices(TERMINAL_IDS))
    .option("--terminal-binary <path>", "the terminal's program, in place of the one on PATH")
    .option("--size <size>", "columns by rows, such as 91x29", parseSize)
    .addOption(
      new Option("--look <look>", "quiet has no animation or tips (default: default)").choices([
        "quiet",
        "default",
        "truecolor",
      ]),
    )
    .option("--no-ready", "do not wait for the agents to take input")
    .action(async (argv: string[], options: Options) => {
      const wanted = { ...hostedOptions(options), size: options.size && `${options.size.cols}x${options.size.rows}` };

      await hostFor(argv, options, (hosting) => concluded(up({ ...wanted, ...hosting }), options));
    });
}
