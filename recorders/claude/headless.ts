import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseOrKeep } from "../../profiles/json.js";
import type { HeadlessRecipe, Launch, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { runnerOf, sorted, surveyCommandLine } from "../survey.js";
import { tailLines, transcriptsIn } from "../taps/tail.js";
import type { Program } from "../terminals/terminal.js";
import { client } from "./headless-client.js";
import { hookEventsIn, UNKNOWN_HOOK } from "./hook-events.js";
import { prepare } from "./launch.js";
import { checkOptions, configureHome, environment, foldersOf } from "./recipe.js";

const NO_SUCH_FLAG = "--no-such-flag";

/** The action `survey`: the command line, and the names of the hook events. */
async function survey(context: LaunchContext, program: Program, input: Record<string, unknown>) {
  const claude = runnerOf(context, program);

  /**
   * `--help` passes over unknown flags, so these are given with one more that cannot exist. The error names the first
   * that is refused, and one start settles all before it. A flag that takes no value leaves its "1" as an argument.
   */
  async function accepted(command: string[], flags: string[][]): Promise<string[][]> {
    if (flags.length === 0) return [];
    const { stderr } = await claude([
      ...command,
      ...flags.flatMap(([name = "", value = "1"]) => [name, value]),
      NO_SUCH_FLAG,
    ]);
    const [, unknown] = /^error: unknown option '(.+?)'/m.exec(stderr) ?? [];
    if (unknown === NO_SUCH_FLAG) return flags;
    const [, invalid = "", given] = /^error: option '(.+?)' argument '(.+?)' is invalid/m.exec(stderr) ?? [];
    const index = flags.findIndex(
      ([name = "", value = "1"]) => name === unknown || (invalid.split(/,? /).includes(name) && value === given),
    );
    const flag = flags[index];
    if (!flag)
      throw new CompatError("check", `Cannot tell which flags \`claude ${command.join(" ")}\` accepts.`, {
        cause: stderr,
      });
    if (unknown) return [...flags.slice(0, index), ...(await accepted(command, flags.slice(index + 1)))];
    // A bad value is reported ahead of any unknown flag before it.
    return [...(flag.length === 1 ? [flag] : []), ...(await accepted(command, flags.toSpliced(index, 1)))];
  }

  const commandLine = await surveyCommandLine(
    {
      help: async (command) => (await claude([...command, "--help"])).stdout,
      accepted,
      // Each page costs up to a second of processor time, so the 30 or so of the second level are read only if named.
      isWorthReading: (command) => command.length === 1,
    },
    input,
  );

  const config = join(context.paths.tmp, "survey");
  mkdirSync(config, { recursive: true });
  writeFileSync(join(config, "settings.json"), JSON.stringify(UNKNOWN_HOOK));
  const { stdout } = await claude(["doctor"], { CLAUDE_CONFIG_DIR: config });
  return { ...commandLine, hookEvents: sorted(hookEventsIn(stdout)) };
}

async function launch(context: LaunchContext): Promise<Launch> {
  const { options, paths, instance, emit } = context;
  checkOptions(options);
  const shared = foldersOf(context);
  // The settings are in this folder, so instances cannot share it.
  const isAlone = instance === undefined || context.user;
  const folders = isAlone ? shared : { ...shared, config: join(shared.own, "config") };
  const binary = prepare(folders, context.installed.binary);
  const overlay = { CLAUDE_CODE_MAX_RETRIES: null, ...options.env };
  const env = environment({ ...context, look: "default", options: { env: overlay } }, folders);
  configureHome({ ...context, look: "default" }, folders, env);

  let transcripts: ReturnType<typeof tailLines> | undefined;
  return {
    program: { argv: [binary, ...(options.args ?? [])], cwd: paths.workspace, env },
    started() {
      transcripts ??= tailLines(
        () => transcriptsIn(join(folders.config, "projects")),
        (file, line) => emit({ type: "transcript", file, record: parseOrKeep(line) }),
      );
    },
    flush: async () => transcripts?.flush(),
    helpers: () => [],
    actions: {
      survey: (input) => survey(context, { argv: [binary], cwd: paths.workspace, env }, input),
      async sweep(input) {
        const [{ sweep }, { sweptAgent }] = await Promise.all([
          import("../around/sweep.js"),
          import("./around/agent.js"),
        ]);
        return sweep(sweptAgent(headless), context, input);
      },
    },
    address: { CLAUDE_CONFIG_DIR: folders.config },
    close: async () => transcripts?.close(),
  };
}

export const headless: HeadlessRecipe = {
  launch,
  client,
  reserved: /^(ANTHROPIC_|CLAUDE_CODE_(USE_|OAUTH)|CLAUDE_CONFIG|AWS_)/,
};
