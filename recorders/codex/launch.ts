import { delimiter, join } from "node:path";
import { listAt, parseOrKeep, textAt } from "../../profiles/json.js";
import type { Launch, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { tapHooks } from "../taps/hooks.js";
import { tailLines, transcriptsIn } from "../taps/tail.js";
import { AppServer } from "./app-server.js";
import { homeOf, recipeOf, refuseUnknown, writeConfig } from "./config.js";
import { trustHooks, writeHooks } from "./hooks.js";
import { neutralBinary, searchPath } from "./installation.js";
import { endSandboxHelpers } from "./sandbox-helpers.js";

export const rolloutsIn = (home: string): string[] => transcriptsIn(join(home, "sessions"));

export function environment(context: LaunchContext, home: string): Record<string, string> {
  const variables = {
    ...context.env,
    PATH: [...searchPath(context), context.env.PATH].join(delimiter),
    CODEX_HOME: home,
    ...(context.look === "truecolor" && { COLORTERM: "truecolor" }),
    ...context.options.env,
  };
  return Object.fromEntries(Object.entries(variables).filter((pair): pair is [string, string] => pair[1] !== null));
}

function missing(action: string, field: string): never {
  throw new CompatError("usage", `The action "${action}" needs ${field}.`, { hint: "Add it to the step." });
}

/**
 * Writes the configuration, starts the backend behind its relay, and tails the rollouts. The recorder's own client
 * connects later, once the front end has.
 */
export async function launch(context: LaunchContext): Promise<Launch> {
  const recipe = recipeOf(context);
  const home = homeOf(context);
  const binary = neutralBinary(context, context.installed);
  const env = environment(context, home);
  const program = (args: string[]) => ({ argv: [binary, ...args], cwd: context.paths.workspace, env });

  await writeConfig(context, recipe, home);
  const hookTap = recipe.tapHooks
    ? tapHooks(join(home, "tap"), Object.keys(env), (payload, variables) =>
        context.emit({ type: "hook", payload, variables }),
      )
    : undefined;
  if (writeHooks(context, home, hookTap?.command) && recipe.trustHooks) await trustHooks(context, home, env);
  const server = new AppServer(context, recipe, home, env);
  await server.start();
  const rollouts = tailLines(
    () => rolloutsIn(home),
    (file, line) => {
      context.emit({ type: "transcript", file, record: parseOrKeep(line) });
      server.nudge();
    },
  );

  let frontEnd: number | undefined;

  return {
    program: program(context.options.args ?? []),
    started(pid) {
      frontEnd = pid;
    },
    async flush() {
      rollouts.flush();
      await server.flush();
      rollouts.flush();
      hookTap?.flush();
    },
    helpers: () => server.pids,
    rpc: (message, by) => server.send(message, by),
    actions: {
      async "replace-backend"(input) {
        const version = textAt(input, "version") ?? missing("replace-backend", "a `version`");
        const { installed, backend } = context;
        const releases = { [installed.version]: installed, [backend.version]: backend, ...context.releases };
        refuseUnknown("release at hand named", [version], Object.keys(releases));
        const release = releases[version] ?? backend;
        await server.replaceBackend(release);
        return { version: release.version };
      },
      async cli(input) {
        if (listAt(input, "args").length === 0) missing("cli", "a list of `args`");
        return context.run(program(listAt(input, "args").map(String)));
      },
      request: async (input) =>
        server.requestAsExternalClient(textAt(input, "method") ?? missing("request", "a `method`"), input.params ?? {}),
      disconnect: () => server.disconnect().then(() => null),
      reconnect: () => server.reconnect().then(() => null),
    },
    address: {
      CODEX_HOME: home,
      ...(recipe.server !== "embedded" && { AGENT_COMPAT_APP_SERVER_SOCKET: server.socket }),
    },
    async close() {
      rollouts.close();
      hookTap?.close();
      await endSandboxHelpers([...server.pids, ...(frontEnd ? [frontEnd] : [])]);
      await server.close();
    },
  };
}
