/** Prepares one agent of a run: its model, then its recipe, then the scenario's setup. */
import { basename } from "node:path";
import type { Launch, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { type ScriptedModel, startModel } from "../model/server.js";
import type { Program } from "../terminals/terminal.js";
import type { Emit } from "../timeline/events.schema.js";
import type { AgentSpec } from "./contract.js";
import { type Launcher, startLauncher } from "./launcher/launcher.js";
import type { Run } from "./run.js";
import { runProgram, spawnProgram } from "./run.js";
import type { WatchedPane } from "./watched-pane.js";

export interface Instance {
  title: string;
  model: ScriptedModel;
  launch: Launch;
  /** Absent for an agent with no terminal. */
  pane?: WatchedPane;
  launcher?: Launcher;
  emit: Emit;
  facts: LaunchContext["facts"];
}

type Recipe = Pick<AgentSpec, "instance" | "installed" | "backend" | "releases" | "facts" | "options" | "launcher">;

function emitterFor(run: Run, instance: string | undefined): Emit {
  return instance === undefined ? run.emit : (event) => run.emit({ ...event, instance });
}

export function launchContext(run: Run, recipe: Recipe, modelUrl: string): LaunchContext {
  return {
    instance: recipe.instance,
    user: recipe.launcher,
    installed: recipe.installed,
    backend: recipe.backend ?? recipe.installed,
    releases: recipe.releases ?? {},
    facts: { ...recipe.facts },
    options: recipe.options,
    look: run.look,
    paths: run.paths,
    env: { ...run.env },
    modelUrl,
    emit: emitterFor(run, recipe.instance),
    spawn: (program) => spawnProgram(run, program),
    run: (program) => runProgram(run, program),
    removeLater: run.removeLater,
  };
}

async function runSetup(run: Run, command: string, agent: Program): Promise<void> {
  const { code, stdout, stderr } = await runProgram(run, { ...agent, argv: ["/bin/sh", "-c", command] });
  if (code === 0) return;
  const how = code === null ? "was ended by a signal" : `failed with exit code ${code}`;
  throw new CompatError("usage", `The setup command ${how}: ${command.trim()}`, {
    cause: (stdout + stderr).trim() || undefined,
    hint: "It runs under sh in the workspace, with no network, and with only the agent, node and the system's programs on PATH.",
  });
}

export async function prepareInstance(run: Run, spec: AgentSpec): Promise<Instance> {
  const recorder = run.agentRecorder(spec.installed.agent);
  const emit = emitterFor(run, spec.instance);
  const headless = spec.size && !spec.launcher ? undefined : await recorder.headless?.();
  const recipe = (!spec.size && headless?.launch) || recorder.launcher();
  const [dialect, launcher] = await Promise.all([recorder.dialect(), recipe]);
  // A launcher starts the agent in its caller's folder, so the script's files are relative to that.
  const workspace = spec.launcher && !spec.size ? "." : run.paths.workspace;
  const model = await startModel({ dialect, script: spec.script, workspace, emit });

  const context = launchContext(run, spec, model.url);
  const launch = await launcher(context);
  run.onClose(() => launch.close());
  if (spec.setup !== undefined) await runSetup(run, spec.setup, launch.program);
  const instance: Instance = { title: recorder.title, model, launch, emit, facts: context.facts };
  if (!spec.launcher || !headless) return instance;

  // A person types the name, and that is what `ps` shows. The recipe has put the binary's folder first on PATH.
  const [binary = "", ...args] = launch.program.argv;
  launch.program.argv = [basename(binary), ...args];
  const launched = { spec: { ...spec, launcher: spec.launcher }, recorder, recipe: headless, launch };
  instance.launcher = await startLauncher(run, launched);
  launch.address[`${recorder.id.toUpperCase()}_BIN`] = instance.launcher.path;
  return instance;
}
