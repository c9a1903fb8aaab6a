/** The action `sweep`: tries a whole surface of the agent, and writes down what it found as one observation. */
import type { LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { sweepFiles } from "./files.js";
import { FINDINGS, tidied } from "./finding.js";
import { sweepHookFiring, sweepHookReturns } from "./hooks.js";
import { sweepMcp } from "./mcp.js";
import { sweepCredentials, sweepRequests } from "./requests.js";
import { sweepSharing } from "./sharing.js";
import { sweepSignals } from "./signals.js";
import { openLab, type Sweep, type SweptAgent } from "./trial.js";
import { sweepUsage } from "./usage.js";

const SHARED: Record<string, Sweep> = {
  requests: sweepRequests,
  credentials: sweepCredentials,
  "hook-firing": sweepHookFiring,
  "hook-returns": sweepHookReturns,
  mcp: sweepMcp,
  usage: sweepUsage,
  signals: sweepSignals,
  files: sweepFiles,
  sharing: sweepSharing,
};

/** The result lists the command lines that were run. */
export async function sweep(agent: SweptAgent, context: LaunchContext, { of, ...input }: Record<string, unknown>) {
  const sweeps = new Map(Object.entries({ ...SHARED, ...agent.sweeps }));
  const perform = sweeps.get(String(of));
  if (!perform) {
    throw new CompatError("usage", `There is no sweep of ${JSON.stringify(of)} for this agent.`, {
      hint: `Give \`of\` as one of: ${[...sweeps.keys()].join(", ")}.`,
    });
  }
  const lab = openLab(agent, context);
  try {
    const value = tidied(await perform(lab, input as never));
    context.emit({ type: "observation", name: FINDINGS, value, stable: true });
    return { started: lab.started };
  } finally {
    lab.close();
  }
}
