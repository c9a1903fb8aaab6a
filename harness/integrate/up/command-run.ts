// One run of the user's command beside a session's agents, from its start to the teardown.
import type { Installed } from "../../../recorders/agent.js";
import { CompatError } from "../../../recorders/error.js";
import type { Fixture } from "../../../recorders/fixture/fixture.js";
import { RUN_VARIABLE } from "../../../recorders/sandbox/footprint.js";
import type { ControlMethods } from "../host/control.js";
import { host } from "../host/host.js";
import type { Session } from "../library/session.js";
import { environmentOf, type Hosted, type HostedOptions, unscriptedWarnings } from "./agents.js";
import { type CommandEnd, recordingOf } from "./recording.js";

export interface CommandRun {
  /** The command's exit code. */
  code: number;
  timedOut: boolean;
  /** The builds that were pinned, in the order in which they were asked for. */
  builds: Installed[];
  /** The agents that the command started, or did anything with. */
  reached: string[];
  /** How many turns' requests the first agent made. */
  requests: number;
  /** Whether it asked the control socket for a screen. */
  readScreen: boolean;
  /** Sentences on what the script did not answer. */
  warnings: string[];
  /** One agent's part of the run, by default the first's, redacted. It has no pipes or transcripts unless they were followed. */
  recording(agent?: string): Fixture;
}

/** The agents never came to take input, so the command was not started. */
export class NotReady extends CompatError {
  recording?: CommandRun["recording"];
}

interface Prepared {
  methods: ControlMethods;
  /** For each agent, whether the command has reached it. */
  reached(): boolean[];
  attach?: string[][] | undefined;
}

/** Closes the session, however it ends. */
export async function runBeside(
  session: Session<Hosted>,
  prepare: () => Promise<Prepared>,
  options: HostedOptions,
): Promise<CommandRun> {
  const { agents, slots, supervisor, commandEnv } = session;
  const { command, signal, timeLimitMs } = options;
  const lost = new AbortController();
  // A tool may close a pane's terminal on purpose, and its exit code still stands.
  if (!session.terminal) void supervisor.lost.then((reason) => lost.abort(reason));
  /** Set once. What the command does after it was told to end says nothing of the release. */
  let end: CommandEnd | undefined;
  const endNow = (result: string) => {
    end ??= { result, t: session.now(), events: slots.map(({ events }) => events.length) };
  };
  function recording(agent = agents[0]?.agent): Fixture {
    const index = agents.findIndex((each) => each.agent === agent);
    return recordingOf(session, index, end);
  }
  const timeLimit = new AbortController();
  let timer: NodeJS.Timeout | undefined;

  try {
    const { methods, reached, attach } = await prepare().catch((error: unknown) => {
      if (signal.aborted || !(error instanceof CompatError) || error.kind !== "check") throw error;
      endNow("not started");
      throw Object.assign(new NotReady("check", error.message), { recording });
    });
    let readScreen = false;
    const screen: ControlMethods[string] = (params) => {
      readScreen = true;
      return methods.screen?.(params);
    };
    // A person's own shell takes these variables and outlives the run, so it keeps its home and PATH.
    const forCommand = command.length > 0 && { ...commandEnv, [RUN_VARIABLE]: supervisor.paths.root };
    if (timeLimitMs !== undefined) {
      timer = setTimeout(() => {
        endNow("timed out");
        timeLimit.abort();
      }, timeLimitMs);
    }
    const code = await host(
      {
        env: { ...forCommand, ...environmentOf(agents) },
        methods: { ...methods, screen },
        folder: supervisor.paths.root,
        attach,
        // The command must not outlive the launchers: the next agent on its PATH may be the user's own, logged in.
        onStart: (pid) => void supervisor.adopt({ pid }).catch(() => {}),
      },
      { ...options, signal: AbortSignal.any([signal, lost.signal, timeLimit.signal]) },
    );
    const timedOut = timeLimit.signal.aborted;
    lost.signal.throwIfAborted();
    const warnings = signal.aborted ? [] : await unscriptedWarnings(agents);
    endNow(`exit code ${code}`);
    const isReached = reached();
    return {
      code,
      timedOut,
      builds: slots.map(({ builds }) => builds.installed),
      reached: agents.flatMap(({ agent }, index) => (isReached[index] ? agent : [])),
      requests:
        slots[0]?.events.filter((event) => event.type === "model.request" && event.purpose === "turn").length ?? 0,
      readScreen,
      warnings,
      recording,
    };
  } finally {
    clearTimeout(timer);
    await supervisor.close();
  }
}
