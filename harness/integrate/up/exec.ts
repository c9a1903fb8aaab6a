import { openHeadless } from "../library/headless.js";
import { type HostedOptions, modelMethods, onNamed, requestsFor } from "./agents.js";
import { type CommandRun, runBeside } from "./command-run.js";

/** Runs the command with the agents' launchers on its PATH, and tears down. */
export async function exec(options: HostedOptions): Promise<CommandRun> {
  const session = await openHeadless(requestsFor(options), { ...options, launchers: { follows: options.follows } });
  const { agents, slots } = session;
  const on = onNamed(agents);
  const methods = {
    ...modelMethods(agents),
    wait: on((agent, condition) => agent.waitFor(condition as { held: string })),
    screen: on((agent) => agent.screen()),
  };
  const reached = () => slots.map(({ events }) => events.some(({ type }) => type === "process"));
  const run = await runBeside(session, async () => ({ methods, reached }), options);
  if (run.reached.length > 0 || options.signal.aborted) return run;
  // An SDK that starts a binary of its own would otherwise go unnoticed.
  const variables = agents.map(({ agent }) => `$${agent.toUpperCase()}_BIN`).join(" or ");
  const unused = `The command started no agent through a launcher. An SDK runs its own binary unless it is given ${variables}.`;
  return { ...run, warnings: [...run.warnings, unused] };
}
