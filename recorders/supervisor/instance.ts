/** Starts one agent of a run: its model, then its recipe, the scenario's setup, and its pane. */
import { setFlagsFromString } from "node:v8";
import type { Launch, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { type ScriptedModel, startModel } from "../model/server.js";
import type { Program, Terminal } from "../terminals/terminal.js";
import type { Emit } from "../timeline/events.schema.js";
import type { AgentSpec } from "./contract.js";
import { runProgram, spawnProgram } from "./programs.js";
import type { Run } from "./run.js";
import { type WatchedPane, watchPane } from "./watched-pane.js";

export interface Instance {
  title: string;
  model: ScriptedModel;
  launch: Launch;
  pane: WatchedPane;
  emit: Emit;
  address: Record<string, string>;
  facts: LaunchContext["facts"];
}

type Recipe = Pick<AgentSpec, "instance" | "installed" | "backend" | "releases" | "facts" | "options">;

function emitterFor(run: Run, instance: string | undefined): Emit {
  return instance === undefined ? run.emit : (event) => run.emit({ ...event, instance });
}

export function launchContext(run: Run, recipe: Recipe, modelUrl: string): LaunchContext {
  return {
    instance: recipe.instance,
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
    hint: "It runs under sh in the workspace, with no network, and with only node and the system's programs on PATH.",
  });
}

export async function startInstance(run: Run, terminal: Promise<Terminal>, spec: AgentSpec): Promise<Instance> {
  const recorder = run.agentRecorder(spec.installed.agent);
  const emit = emitterFor(run, spec.instance);
  const [dialect, launcher] = await Promise.all([recorder.dialect(), recorder.launcher()]);
  const model = await startModel({ dialect, script: spec.script, workspace: run.paths.workspace, emit });

  const context = launchContext(run, spec, model.url);
  const launch = await launcher(context);
  run.onClose(() => launch.close());
  if (spec.setup !== undefined) await runSetup(run, spec.setup, launch.program);

  const opened = await (await terminal).open(launch.program, spec.size);
  const pane = watchPane(opened, { emit, adopt: run.adopt, lose: run.lose });
  launch.started((await pane.refresh()).pid);
  // A supervisor lives for seconds and mostly waits: optimising its code costs more than it saves. Any sooner, and the
  // changed flag would have Node compile its own modules afresh.
  setFlagsFromString("--no-opt");
  const address = { ...opened.address, ...launch.address };
  return { title: recorder.title, model, launch, pane, emit, address, facts: context.facts };
}
