import { accepted, dispatched, notified, quiet, receipt } from "../expectations/controller.js";
import { turns } from "../expectations/turns.js";
import { agent, file, prompt, result } from "../expectations/witnessed.js";
import type { Expectation } from "../scenario/steps.schema.js";
import { EXPECTATION_KINDS, kindsIn } from "../scenario/vocabulary.js";
import type { StepKind } from "./step.js";

const EXPECTATIONS: Record<(typeof EXPECTATION_KINDS)[number], StepKind<Expectation>> = {
  notified,
  receipt,
  dispatched,
  accepted,
  quiet,
  turns,
  prompt,
  result,
  file,
  agent,
};

const kindsOf = (expectation: Expectation) => kindsIn(expectation, EXPECTATION_KINDS).map((kind) => EXPECTATIONS[kind]);

export const expect: StepKind<Expectation> = {
  async perform(run, expectation) {
    for (const kind of kindsOf(expectation)) await kind.perform(run, expectation);
  },
  judge: (scope, expectation) => kindsOf(expectation).flatMap((kind) => kind.judge?.(scope, expectation) ?? []),
};
