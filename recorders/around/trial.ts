/** A trial is a fresh home, workspace and scripted model inside a run's sandbox. A sweep makes as many as it needs. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { HeadlessRecipe, LaunchContext, LaunchOptions, RunPaths } from "../agent.js";
import { mapStrings } from "../fixture/strings.js";
import type { Dialect } from "../model/dialect.js";
import type { ModelStep } from "../model/script.schema.js";
import { type Received, startModel } from "../model/server.js";
import type { EventOf } from "../timeline/events.schema.js";
import { type AgentProcess, startProcess } from "./agent-process.js";
import type { Finding } from "./finding.js";

/** How a trial is set up. In any string, `${model}` is its model's URL and `${root}` its folder. */
export interface Setup extends LaunchOptions {
  /** By path under `${root}`, which holds `home` and `work`. Anything but a string is written as JSON. */
  files?: Record<string, unknown>;
}

export interface Trial {
  paths: RunPaths;
  modelUrl: string;
  /** Every request that the model has received. */
  requests: readonly Received[];
  write(file: string, content: unknown): void;
  /** Gives a new prompt, which the model answers with these steps and then with a plain reply. */
  prompt(steps?: ModelStep[], reply?: Partial<ModelStep>): string;
  /** Adds steps for a prompt that the agent sends by itself, such as a subagent's. */
  script(steps: ModelStep[]): void;
  start(args: string[]): AgentProcess;
  /** The lines that the agent's transcripts have gained since the last call. */
  newTranscriptLines(): Promise<EventOf<"transcript">[]>;
}

export interface Opening {
  resume?: string;
  fork?: string;
  /** The agent's own options: flags, or the parameters of a request. */
  options?: unknown;
}

/** One process that takes turn after turn. Nobody is there to approve anything. */
export interface Conversation {
  process: AgentProcess;
  sessionId(): string;
  send(prompt: string): Promise<void>;
  /** Resolves when the turn that `send` began has ended, with what the agent printed during it. */
  turnEnd(): Promise<unknown[]>;
  interrupt(): Promise<void>;
  useModel(name: string): Promise<void>;
}

/** What a sweep needs to know of an agent. */
export interface SweptAgent {
  recipe: HeadlessRecipe;
  dialect(): Dialect;
  converse(trial: Trial, opening: Opening): Promise<Conversation>;
  /** The release's own list. */
  hookEvents(lab: Lab): Promise<string[]>;
  /** Installs hooks, given as each event's list of matcher groups. */
  withHooks(hooks: Record<string, object[]>): Setup;
  /** The sweeps that only this agent has. */
  sweeps: Record<string, Sweep>;
}

export interface Lab {
  agent: SweptAgent;
  context: LaunchContext;
  trial(setup?: Setup): Promise<Trial>;
}

/** Its input comes from a scenario, which is where each sweep's keys are shown in use. */
export type Sweep = (lab: Lab, input: never) => Promise<Finding[]>;

/** Takes one turn, and gives what the agent printed and the requests of the turn itself. */
export async function takeTurn(trial: Trial, conversation: Conversation, prompt = trial.prompt()) {
  const before = trial.requests.length;
  await conversation.send(prompt);
  const output = await conversation.turnEnd();
  return { output, requests: trial.requests.slice(before).filter(({ summary }) => summary.purpose === "turn") };
}

/** Starts a process that takes one turn and exits. */
export function startOneTurn(lab: Lab, trial: Trial, prompt: string, args: string[] = [], resume?: string) {
  const process = trial.start(lab.agent.recipe.client.turnArgs(prompt, args, resume));
  const exit = process.end();
  exit.catch(() => {});
  return { process, exit };
}

export function openLab(agent: SweptAgent, context: LaunchContext): Lab & { started: string[][]; close(): void } {
  const started: string[][] = [];
  const closers: (() => void)[] = [];
  let trials = 0;

  async function trial(given: Setup = {}): Promise<Trial> {
    const root = join(context.paths.root, `trial${++trials}`);
    const [home, workspace, tmp, sockets] = ["home", "work", "tmp", "run"].map((name) => join(root, name));
    const paths = { root, home, workspace, tmp, sockets } as RunPaths;
    for (const folder of Object.values(paths)) mkdirSync(folder, { recursive: true, mode: 0o700 });

    const script = [{ say: "Done", repeat: true }];
    const model = await startModel({
      dialect: agent.dialect(),
      script,
      workspace: paths.workspace,
      emit() {},
    });
    closers.push(model.close);

    const filledIn = <T>(value: T) =>
      mapStrings(value, (text) => text.replaceAll("${model}", model.url).replaceAll("${root}", root)) as T;
    const { files = {}, ...options } = filledIn(given);
    const env = mapStrings(context.env, (text) => text.replace(context.paths.home, paths.home)) as typeof context.env;
    const lines: EventOf<"transcript">[] = [];
    const launch = await agent.recipe.launch({
      ...context,
      ...{ paths, options, modelUrl: model.url, env: { ...env, TMPDIR: paths.tmp } },
      emit: (event) => void (event.type === "transcript" && lines.push({ t: 0, ...event })),
    });

    function write(file: string, content: unknown): void {
      const filled = filledIn(content);
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), typeof filled === "string" ? filled : JSON.stringify(filled));
    }
    for (const [file, content] of Object.entries(files)) write(file, content);

    let prompts = 0;
    return {
      paths,
      modelUrl: model.url,
      requests: model.received,
      write,
      script: model.extend,
      prompt(steps = [], reply = {}) {
        const prompt = `Take turn (${++prompts})`;
        model.extend([...steps, { say: "Done", repeat: true, ...reply }].map((step) => ({ ...step, prompt })));
        return prompt;
      },
      start(args) {
        const argv = [...launch.program.argv, ...filledIn(args)];
        const process = startProcess({ ...launch.program, argv });
        started.push(argv.slice(1));
        closers.push(() => process.kill("SIGKILL"));
        return process;
      },
      async newTranscriptLines() {
        launch.started(Number.NaN);
        await launch.flush();
        return lines.splice(0);
      },
    };
  }

  return {
    agent,
    context,
    trial,
    started,
    close() {
      for (const close of closers) close();
    },
  };
}
