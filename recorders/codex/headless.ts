import { fieldsOf, parseOrKeep } from "../../profiles/json.js";
import type { HeadlessRecipe, Launch, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { startTimeOf } from "../sandbox/processes.js";
import { runnerOf, sorted, surveyCommandLine } from "../survey.js";
import { tailLines } from "../taps/tail.js";
import type { Program } from "../terminals/terminal.js";
import { claimSocket, findManagedBackend } from "./backend.js";
import { homeOf, recipeOf, writeConfig } from "./config.js";
import { controlSocketIn, prepareDaemon } from "./daemon.js";
import { client } from "./headless-client.js";
import { hookEventsIn, trustHooks, writeHooks } from "./hooks.js";
import { neutralBinary, versionFiles } from "./installation.js";
import { environment, rolloutsIn } from "./launch.js";
import { endSandboxHelpers } from "./sandbox-helpers.js";

/** The action `survey`: the command line, the feature switches, and the names of the hook events. */
async function survey(context: LaunchContext, program: Program, input: Record<string, unknown>) {
  const codex = runnerOf(context, program);

  async function isAccepted(command: string[], flag: string[]): Promise<boolean> {
    const { code, stderr } = await codex([...command, ...flag, "--help"]);
    if (code === 0 || /^error: (a value|equal sign) is (required|needed)/.test(stderr)) return true;
    if (/^error: (unexpected argument|invalid value)/.test(stderr)) return false;
    throw new CompatError("check", `Cannot tell if Codex accepts \`${[...command, ...flag].join(" ")}\`.`, {
      cause: stderr,
    });
  }

  const commandLine = await surveyCommandLine(
    {
      help: async (command) => (await codex([...command, "--help"])).stdout,
      async accepted(command, flags) {
        const found = [];
        for (const flag of flags) if (await isAccepted(command, flag)) found.push(flag);
        return found;
      },
      isWorthReading: (command) => command.length <= 2,
    },
    input,
  );

  // In an empty home, since the recipe turns some features off.
  const { stdout } = await codex(["features", "list"], { CODEX_HOME: context.paths.tmp });
  const features = [...stdout.matchAll(/^(\S+) +(.+?) +(true|false)$/gm)].filter(([, , stage]) => stage !== "removed");
  const schema = parseOrKeep((await versionFiles(context))["app-server.schema.json"] ?? "");
  return {
    ...commandLine,
    features: sorted(features.map(([, name = ""]) => name)),
    featuresOn: sorted(features.flatMap(([, name = "", , on]) => (on === "true" ? name : []))),
    hookEvents: sorted(hookEventsIn(schema)),
  };
}

/** The overlay on config.toml, which also deletes the recipe's limits on retries unless it sets its own. */
function withRetries(overlay: unknown) {
  const providers = fieldsOf(fieldsOf(overlay).model_providers);
  const scripted = { request_max_retries: null, stream_max_retries: null, ...fieldsOf(providers.scripted) };
  return { ...fieldsOf(overlay), model_providers: { ...providers, scripted } };
}

async function launch(context: LaunchContext): Promise<Launch> {
  const { options, paths, emit } = context;
  const recipe = recipeOf(context);
  const home = homeOf(context);
  const binary = neutralBinary(context, context.installed);
  const env = environment(context, home);
  await writeConfig({ ...context, options: { config: { config: withRetries(options.config?.config) } } }, recipe, home);
  if (writeHooks(context, home, undefined) && recipe.trustHooks) await trustHooks(context, home, env);
  // The user's tool may start it in a terminal.
  if (context.user) {
    prepareDaemon(context, home);
    claimSocket(context, controlSocketIn(home));
  }

  const launched: { pid: number; startTime: string | null }[] = [];
  let rollouts: ReturnType<typeof tailLines> | undefined;
  return {
    program: { argv: [binary, ...(options.args ?? [])], cwd: paths.workspace, env },
    started() {
      rollouts ??= tailLines(
        () => rolloutsIn(home),
        (file, line) => emit({ type: "transcript", file, record: parseOrKeep(line) }),
      );
    },
    launched: (pid) => void launched.push({ pid, startTime: startTimeOf(pid) }),
    flush: async () => rollouts?.flush(),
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
    address: { CODEX_HOME: home },
    async close() {
      rollouts?.close();
      // Every other agent of the run descends from this process, the supervisor.
      const running = launched.filter(({ pid, startTime }) => startTimeOf(pid) === startTime);
      const daemon = findManagedBackend(context, home, controlSocketIn(home));
      await endSandboxHelpers([process.pid, ...[...running, daemon ?? []].flat().map(({ pid }) => pid)]);
      await daemon?.stop();
    },
  };
}

export const headless: HeadlessRecipe = { launch, client, reserved: /^(OPENAI_|CODEX_(API|ACCESS|HOME|SQLITE))/ };
