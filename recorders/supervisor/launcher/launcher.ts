/**
 * A launcher is a shell script that stands in for an agent's binary, for a program outside the run. It describes
 * itself to the supervisor, gets back the shell code that enters the sandbox, and replaces itself with the agent. The
 * agent therefore keeps the pid, folder and controlling terminal that its caller gave it, and signals need no relaying.
 */
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import type { AgentRecorder, HeadlessRecipe, Launch } from "../../agent.js";
import { messageOf } from "../../error.js";
import { shellLine, shellQuoted } from "../../fixture/strings.js";
import { packagePath } from "../../package-path.js";
import { SYSTEM_PATH } from "../../sandbox/environment.js";
import { launchersFolder } from "../../sandbox/folders.js";
import { homeFilesAbove, prefixThatHides, refuseUnhidden } from "../../sandbox/hidden-home.js";
import { joinNamespacePrefix } from "../../sandbox/network.js";
import { networkNamespaceOf, startTimeOf } from "../../sandbox/processes.js";
import { onLines } from "../../text.js";
import type { AgentSpec, LauncherSpec } from "../contract.js";
import type { Run } from "../run.js";
import type { LaunchRequest } from "./ask.js";
import { tapPipes } from "./pipe-tap.js";
import { tapScreen } from "./screen-tap.js";
import type { Tap } from "./tap.js";

type Variables = Record<string, string | undefined>;

/** Credentials, proxies, and what the launcher's own shell and our hosting set. */
const NEVER_PASSED =
  /(^|_)(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?|AUTH|PROXY)(_|$)|^(PWD|OLDPWD|SHLVL|_|NODE_OPTIONS|NODE_V8_COVERAGE|BASH_ENV|ZDOTDIR|PROMPT_COMMAND)$|^AGENT_COMPAT_/i;

const ASK = packagePath("dist/recorders/supervisor/launcher/ask.js");

const script = (socket: string) => `#!/bin/sh
{ start=$(NODE_OPTIONS= NODE_V8_COVERAGE= ${shellLine([process.execPath, ASK, socket])} $$ "$@" </dev/null); } 8>&1 9>&2
[ -n "$start" ] || { echo "error: The agent-compat run that made this launcher has ended." >&2; exit 3; }
eval "$start"
`;

/**
 * The variables that a caller set for the agent, as an SDK does. Those that it only inherited are the user's own, and
 * stay outside with all that could choose a login or a provider.
 */
export function variablesPassed(given: Variables, inherited: Variables, reserved: RegExp): Variables {
  const passed = ([name, value]: [string, unknown]) =>
    value !== inherited[name] && !reserved.test(name) && !NEVER_PASSED.test(name);
  return Object.fromEntries(Object.entries(given).filter(passed));
}

interface Launched {
  spec: AgentSpec & { launcher: LauncherSpec };
  recorder: AgentRecorder;
  recipe: HeadlessRecipe;
  launch: Launch;
}

/** The command that starts the agent inside the run's namespaces, with none of the user's variables. */
function commandFor({ spec, recorder, recipe, launch }: Launched, request: LaunchRequest): string[] {
  const { inherited, hasNamespace, homes } = spec.launcher;
  const above = homeFilesAbove(request.cwd, homes, recorder.homeFiles);
  if (!hasNamespace) refuseUnhidden(request.cwd, above, recorder);
  const isInside = networkNamespaceOf(request.pid) === networkNamespaceOf(process.pid);
  const enter = [
    ...["/usr/bin/env", "-i", `PATH=${SYSTEM_PATH}`],
    ...(isInside ? [] : joinNamespacePrefix()),
    ...prefixThatHides(above, [request.cwd, spec.installed.binary]),
  ];
  const variables = {
    ...variablesPassed(request.env, inherited, recipe.reserved),
    // These are in the program's already, and are here for their nulls.
    ...spec.options.env,
    ...launch.program.env,
    // The agent draws for the terminal that it is in, and not for the one that the recipe assumes.
    ...(request.terminal && request.env.TERM && !spec.options.env?.TERM && { TERM: request.env.TERM }),
  };
  const assignments = Object.entries(variables).flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`));
  return [...(hasNamespace ? enter : []), "/usr/bin/env", "-i", "--", ...assignments, ...launch.program.argv];
}

export interface Launcher {
  path: string;
  /** Brings the timeline up to date with every agent that it has started. */
  flush(): Promise<void>;
}

/** Writes the agent's launcher and serves it. The launchers of a run share one folder. */
export async function startLauncher(run: Run, launched: Launched): Promise<Launcher> {
  const { spec, recorder, recipe, launch } = launched;
  run.adoptMarked();
  const taps: Tap[] = [];
  let starts = 0;
  // The agent in the run's own pane has the first screen.
  let screens = spec.size ? 1 : 0;
  const emitAs = (instance: string | undefined): Run["emit"] => {
    return (event) => run.emit(instance === undefined ? event : { ...event, instance });
  };

  async function tapFor(request: LaunchRequest): Promise<Tap | null> {
    const { follows } = spec.launcher;
    if (follows === "nothing") return null;
    // An agent that only prints its version or its help exits so soon that relayed output could come after it.
    if (request.terminal && !request.args.some((arg) => /^(--version|--help|-[hvV])$/.test(arg))) {
      const instance = screens++ === 0 ? spec.instance : `${spec.instance ?? 1}.${screens}`;
      return tapScreen({ ...request, terminal: request.terminal }, spec.launcher.tmux, emitAs(instance));
    }
    if (follows === "screens") return null;
    const child = `${recorder.id}-${++starts}`;
    return tapPipes(request, { child, client: recipe.client, folder: run.paths.root, emit: emitAs(spec.instance) });
  }

  async function shellCodeFor(request: LaunchRequest): Promise<string> {
    const { pid } = request;
    const command = commandFor(launched, request);
    run.adopt(pid);
    launch.launched?.(pid);
    // Beside a pane, process events are about the pane's own agent.
    if (!spec.size) {
      emitAs(spec.instance)({ type: "process", role: "agent", alive: true, pid, startTime: startTimeOf(pid) });
      if (spec.launcher.follows === "everything") launch.started(pid);
    }
    // A launch that cannot be recorded must still go ahead.
    const tap = await tapFor(request).catch(() => null);
    if (tap) taps.push(tap);
    return `${tap?.prepare ?? ""}\nexec ${shellLine(command)} "$@" ${tap?.redirections ?? ""}`;
  }

  const socket = join(run.paths.sockets, `launcher-${recorder.id}.sock`);
  const server = createServer({ allowHalfOpen: true }, (client) => {
    client.on("error", () => client.destroy());
    onLines(client, async (line) => {
      const refusal = (error: unknown) => `echo ${shellQuoted(`error: ${messageOf(error)}`)} >&2; exit 3`;
      client.end(await shellCodeFor(JSON.parse(line)).catch(refusal));
    });
  });
  await once(server.listen(socket), "listening");
  run.onClose(async () => void server.close());

  const path = join(launchersFolder(run.paths.root), recorder.id);
  mkdirSync(launchersFolder(run.paths.root), { recursive: true });
  writeFileSync(path, script(socket), { mode: 0o700 });
  return { path, flush: async () => void (await Promise.all(taps.map((tap) => tap.flush()))) };
}
