import { type Command, Option } from "commander";
import { PROFILES } from "../../../profiles/agents.js";
import { TERMINAL_IDS } from "../../../recorders/terminals/drivers.js";
import type { Size } from "../../../recorders/terminals/terminal.js";
import type { UpOptions } from "../../up/up.js";
import { hostFor } from "../hosting.js";
import { note, warn } from "../output.js";
import type { SharedOptions } from "../program.js";
import { addTarget, requiredTarget } from "../target.js";
import { parseSize, wholeNumberFrom } from "../values.js";

interface Options extends SharedOptions, Pick<UpOptions, "modelScript" | "setup" | "terminal" | "look" | "ready"> {
  size?: Size;
  timeout?: number;
}

export function define(command: Command): void {
  addTarget(command, (agent) => `the release of ${agent} to start, or "latest"`)
    .usage("[options] [-- command...]")
    .argument("[command...]", "what to run beside the agents; without one, they stay up until Ctrl-C")
    .option("--model-script <file>", "YAML or JSON: the model's steps, and your hooks, files and overlays")
    .option("--setup <command>", "a shell command, run in the workspace before each agent starts")
    .addOption(new Option("--terminal <id>", "by default tmux if present, else pty").choices(TERMINAL_IDS))
    .option("--terminal-binary <path>", "the terminal's program, in place of the one on PATH")
    .option("--size <size>", "columns by rows, such as 91x29", parseSize)
    .addOption(new Option("--look <look>", "quiet has no animation or tips").choices(["quiet", "default", "truecolor"]))
    .option("--binary <path>", "a build that you already have, in place of npm's")
    .option("--no-ready", "do not wait for the agents to take input")
    .option("--timeout <seconds>", "how long any one wait may take (default: 30)", wholeNumberFrom(1))
    .action(async (argv: string[], options: Options) => {
      const flags = Object.entries(options).filter(([name]) => Object.hasOwn(PROFILES, name));
      const targets = flags.length > 0 ? flags.map(([name, value]) => ({ [name]: value })) : [{}];
      const wanted = {
        ...options,
        targets: targets.map(requiredTarget),
        size: options.size && `${options.size.cols}x${options.size.rows}`,
        timeoutMs: options.timeout && options.timeout * 1000,
      };
      const { up } = await import("../../up/up.js");
      await hostFor(argv, options, (hosting) => up({ ...wanted, ...hosting, onProgress: note, onWarning: warn }));
    });
}
