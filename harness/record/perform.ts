import { setTimeout as sleep } from "node:timers/promises";
import type { Move } from "../../profiles/profile.js";
import { messageOf } from "../../recorders/error.js";
import type { AgentIdentity } from "../../recorders/supervisor/contract.js";
import type { Actor } from "../../recorders/timeline/events.schema.js";
import type { Intended } from "../controller/driver.js";
import type { CommandOf } from "../controller/messages.js";
import { lastObjection } from "../controller/plan.js";
import type { LiveRun } from "./live-run.js";

type Outcome = Pick<CommandOf<"performed">, "outcome" | "reason">;

/** Carries out one intent of the controller, once. `identity` is rechecked at the terminal before every input. */
export async function perform(run: LiveRun, { intent, plan }: Intended, identity?: AgentIdentity): Promise<Outcome> {
  if (!plan) return { outcome: "not-started", reason: "no_plan" };
  const before = run.inputsMade();
  let by: Actor = "controller";
  const moves: (Move | { rpc: Record<string, unknown> })[] = "rpc" in plan ? [plan] : plan.moves;
  try {
    for (const move of moves) {
      if ("pauseMs" in move) {
        await sleep(move.pauseMs);
      } else if ("until" in move) {
        const came = by === "controller" && (await run.waitFor(() => move.until(run.view().screen)));
        // A screen that the profile does not know fails a check; the runner finishes the input so that the run goes on.
        if (!came) by = "runner";
        if (!came) await run.settle({});
      } else {
        if (run.inputsMade() === before) {
          await run.supervisor.sync({});
          const reason = lastObjection(run.view(), intent);
          if (reason) return { outcome: "not-started", reason };
        }
        if ("rpc" in move) await run.supervisor.rpc({ message: move.rpc, by });
        else await run.supervisor.input({ input: move, by, ...(identity && { expect: identity }) });
      }
    }
    return { outcome: "done" };
  } catch (error) {
    return { outcome: run.inputsMade() === before ? "not-started" : "unknown", reason: messageOf(error) };
  }
}
