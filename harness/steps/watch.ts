import { check, type Evidence, noticesOf } from "../checks/evidence.js";
import type { Step } from "../scenario/steps.schema.js";
import type { StepKind } from "./step.js";

type Argument = NonNullable<Step["watch"]>;

const inFull = (watch: Argument) => (typeof watch === "string" ? { id: watch } : watch);

export const watchOpened = (evidence: Evidence, id: string) =>
  noticesOf(evidence, "watch").find(({ notice }) => notice.id === id);

export const watch: StepKind<Argument> = {
  async perform(run, argument) {
    await run.settle();
    run.command({ kind: "watch", id: inFull(argument).id });
  },

  judge(scope, argument) {
    const { id, mode = "exact", turnOf } = inFull(argument);
    const opened = watchOpened(scope, id);
    const turnId = opened?.notice.turnId;
    const wanted = turnOf === undefined ? turnId : watchOpened(scope, turnOf)?.notice.turnId;
    return [
      check("watch.bound", "controller", opened?.notice.mode === mode && turnId === wanted, {
        expected: turnOf === undefined ? mode : `${mode}, on the turn of ${turnOf} (${wanted})`,
        seen: opened ? `${opened.notice.mode}${turnId ? `, on turn ${turnId}` : ""}` : "no Watch",
        at: opened?.at,
      }),
    ];
  },
};
