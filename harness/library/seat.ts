// One agent's place in a workspace. Each has a run of its own, in which it is the first and only agent.
import { agentRecorder } from "../../recorders/agents.js";
import type { Supervisor } from "../../recorders/supervisor/contract.js";
import type { TerminalBuild } from "../../recorders/terminals/terminal.js";
import type { UntimedEvent } from "../../recorders/timeline/events.schema.js";
import { subjectFor } from "../controller/driver.js";
import { type Builds, launchAgents } from "../record/launch.js";
import { LiveRun } from "../record/live-run.js";
import { fillIn } from "../scenario/resolve.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import { DEFAULT_SIZE, sizeOf } from "../scenario/size.js";
import type { Agent } from "./contract.js";
import { methodsOf } from "./methods.js";

interface SeatOptions {
  supervisor: Supervisor;
  instance: string | undefined;
  builds: Builds;
  scenario: Scenario;
  terminal: TerminalBuild;
  timeoutMs: number;
}

export interface Seat {
  start(): Promise<Agent>;
  hear(event: UntimedEvent): void;
  stop(reason: Error): void;
}

export function seatAgent({ supervisor, instance, builds, terminal, timeoutMs, ...given }: SeatOptions): Seat {
  const { agent: id, version } = builds.installed;
  const { paths } = supervisor;
  const recorder = agentRecorder(id);
  const variables = { workspace: paths.workspace, project: process.cwd() };
  const scenario = fillIn(given.scenario, variables);
  const env: Record<string, string> = {
    AGENT_COMPAT_AGENT: id,
    AGENT_COMPAT_AGENT_VERSION: version,
    AGENT_COMPAT_TERMINAL: terminal.id,
    AGENT_COMPAT_WORKSPACE: paths.workspace,
    AGENT_COMPAT_HOME: paths.home,
  };
  const own: Supervisor = {
    ...supervisor,
    async start(spec) {
      const started = await supervisor.start({ ...spec, instance });
      Object.assign(env, started.address);
      return started;
    },
    input: (call) => supervisor.input({ ...call, instance }),
    sync: () => supervisor.sync({ instance }),
    release: (call) => supervisor.release({ ...call, instance }),
    extendScript: (call) => supervisor.extendScript({ ...call, instance }),
  };
  const run = new LiveRun({
    agent: recorder,
    subject: subjectFor(id, version),
    scenario,
    supervisor: own,
    // The test needs the real paths, and nothing here is stored.
    redact: (event) => event,
    readyText: recorder.readyText(paths),
    mayEnd: true,
    timeoutMs,
  });

  return {
    hear: (event) => run.recording.append(event),
    stop: (reason) => run.stop(reason),
    async start() {
      await launchAgents(own, scenario, builds, scenario.size ? sizeOf(scenario.size) : DEFAULT_SIZE);
      return {
        agent: id,
        version,
        workspace: paths.workspace,
        env,
        ...methodsOf(run, scenario.model ?? [], variables),
      };
    },
  };
}
