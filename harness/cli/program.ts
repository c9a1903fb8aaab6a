import { Command, CommanderError } from "commander";
import { CompatError, EXIT_CODES } from "../../recorders/error.js";
import { requireUnix } from "../../recorders/install/platform.js";
import { TOOL } from "../corpus/tool.js";
import { COMMAND_GROUPS, LIVE_COMMANDS } from "./commands.js";

/** The options that every command's action receives beside its own. */
export interface SharedOptions {
  corpus?: string;
  json?: boolean;
  debug?: boolean;
}

interface CommandModule {
  /** Adds the command's arguments, options and action. */
  define(command: Command): void;
}

export async function runProgram(args: readonly string[]): Promise<void> {
  let helpFor = TOOL.name;
  let needsUnix = false;
  const program = new Command(TOOL.name)
    .description("Find out which releases of a coding agent your tool works with. It needs no login and no tokens.")
    .version(TOOL.version, "-V, --version", "print this tool's version")
    .option("--corpus <dir>", "the folder of fixtures (default: ./fixtures)")
    .option("--json", "put one JSON document on standard output and nothing else")
    .option("--debug", "show the stack of an error")
    .helpOption("-h, --help", "show this help")
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .hook("preSubcommand", async (_, command) => {
      helpFor = `${TOOL.name} ${command.name()}`;
      needsUnix = LIVE_COMMANDS.includes(command.name());
      const { define }: CommandModule = await import(`./commands/${command.name()}.js`);
      define(command);
    })
    .hook("preAction", (root, command) => {
      if (needsUnix || command.getOptionValue("live")) requireUnix(`"${helpFor}${needsUnix ? "" : " --live"}"`);
      for (const [name, value] of Object.entries(root.opts())) command.setOptionValue(name, value);
    });
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(`${heading}:`);
    for (const [name, summary] of Object.entries(commands)) program.command(name).description(summary);
  }

  try {
    await program.parseAsync(normalise(args), { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    if (error.code !== "commander.help" || hasFlag(args, "--json")) throw usageError(error, helpFor);
    process.exitCode = EXIT_CODES.usage;
  }
}

function normalise(args: readonly string[]): string[] {
  // pnpm passes on the `--` of `pnpm record -- --json`, which npm needs and swallows.
  const [first, ...rest] = args.filter((arg, index) => arg !== "--" || index > 1);
  if (first === undefined) return [];
  return first === "help" ? [...rest, "--help"] : [first, ...rest];
}

/** Reads a flag without parsing. What follows `--` belongs to the user's command, as in `exec -- agent --json`. */
export function hasFlag(args: readonly string[], flag: string): boolean {
  return normalise(args).find((arg) => arg === flag || arg === "--") === flag;
}

function usageError(error: CommanderError, helpFor: string): CompatError {
  const text = error.code === "commander.help" ? "no command was given" : error.message.replace(/^error: /, "");
  const [problem = "", suggestion] = text.split("\n");
  const sentence = `${problem.charAt(0).toUpperCase()}${problem.slice(1)}${/[.?]$/.test(problem) ? "" : "."}`;
  return new CompatError("usage", suggestion ? `${sentence} ${suggestion.replace(/^\(|\)$/g, "")}` : sentence, {
    hint: `Run "${helpFor} --help" for the usage.`,
  });
}
