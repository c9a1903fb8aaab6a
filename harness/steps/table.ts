import type { Check } from "../../reports/result.schema.js";
import type { Scope } from "../checks/evidence.js";
import type { LiveRun } from "../record/live-run.js";
import type { Step } from "../scenario/steps.schema.js";
import { type StepAction, stepActions } from "../scenario/vocabulary.js";
import { checkpoint } from "./checkpoint.js";
import { expect } from "./expect.js";
import * as person from "./person.js";
import { probe } from "./probe.js";
import { send } from "./send.js";
import type { StepKind } from "./step.js";
import { answer, approve } from "./submit.js";
import { watch } from "./watch.js";
import * as world from "./world.js";

const STEPS: { [Action in StepAction]: StepKind<NonNullable<Step[Action]>> } = {
  send,
  watch,
  probe,
  answer,
  approve,
  expect,
  checkpoint,
  ...person,
  ...world,
};

const kindOf = (action: StepAction) => STEPS[action] as StepKind<unknown>;

export async function performStep(step: Step, run: LiveRun): Promise<void> {
  for (const action of stepActions(step)) await kindOf(action).perform(run, step[action]);
}

export function judgeStep(step: Step, scope: Scope): Check[] {
  return stepActions(step).flatMap((action) => kindOf(action).judge?.(scope, step[action]) ?? []);
}
