import { setTimeout as sleep } from "node:timers/promises";
import type { Move } from "../../profiles/profile.js";
import type { Input } from "../../profiles/screen/keys.js";
import { messageOf } from "../../recorders/error.js";
import type { Actor } from "../../recorders/timeline/events.schema.js";
import type { Intended } from "../controller/driver.js";
import type { CommandOf } from "../controller/messages.js";
import { lastObjection } from "../controller/plan.js";
import type { View } from "../controller/view.js";

type Outcome = Pick<CommandOf<"performed">, "outcome" | "reason">;

export type Delivery = Input | { rpc: Record<string, unknown> };

/** The means to carry out a plan of input. */
export interface Hands {
  view(): View;
  /** Brings the view up to date. */
  look(): Promise<unknown>;
  /** Rechecks the pane's identity first. */
  deliver(move: Delivery, by: Actor): Promise<void>;
  /** Counts input from the moment that it is handed over, even if that then fails. */
  inputsMade(): number;
  /** False hands the rest of the plan to the runner, and a rejection ends it. */
  awaitScreen(wait: Extract<Move, { until: unknown }>, by: Actor): Promise<boolean>;
}

/** Carries out one intent of the controller, once. */
export async function perform(hands: Hands, { intent, plan }: Omit<Intended, "at">): Promise<Outcome> {
  if (!plan) return { outcome: "not-started", reason: "no_plan" };
  const before = hands.inputsMade();
  let by: Actor = "controller";
  const moves: (Move | Delivery)[] = "rpc" in plan ? [plan] : plan.moves;
  try {
    for (const move of moves) {
      if ("pauseMs" in move) {
        await sleep(move.pauseMs);
      } else if ("until" in move) {
        if (!(await hands.awaitScreen(move, by))) by = "runner";
      } else {
        if (hands.inputsMade() === before) {
          await hands.look();
          const reason = lastObjection(hands.view(), intent);
          if (reason) return { outcome: "not-started", reason };
        }
        await hands.deliver(move, by);
      }
    }
    return { outcome: "done" };
  } catch (error) {
    return { outcome: hands.inputsMade() === before ? "not-started" : "unknown", reason: messageOf(error) };
  }
}
