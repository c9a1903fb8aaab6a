import type { Check } from "../../reports/result.schema.js";
import { check, count, type Evidence, quote } from "../checks/evidence.js";
import { readSources, turnsDiffer } from "../checks/readings.js";
import type { Expectation, ExpectedTurn } from "../scenario/steps.schema.js";
import type { StepKind } from "../steps/step.js";

/** One check per source, each of which must give these turns from the records before `end`. */
export function turnChecks(evidence: Evidence, expected: ExpectedTurn[], end: number, instance?: string): Check[] {
  return [...readSources(evidence.profile, evidence.timeline, end, instance)].map(([source, sessions]) => {
    const read = sessions.flatMap((session) => session.turns);
    const difference = turnsDiffer(expected, read);
    return check(`${source}.turns`, "profile", difference === null, {
      expected: quote(expected),
      seen: difference ?? `${count(read.length, "turn")}: ${read.map((turn) => turn.status).join(", ")}`,
    });
  });
}

export const turns: StepKind<Expectation> = {
  async perform(run, { turns: expected = [] }) {
    const allRead = () => {
      const { to, instance, ...evidence } = run.scope();
      return turnChecks(evidence, expected, to, instance).every((each) => each.verdict === "pass");
    };
    // The profile only cuts the wait short. What is written down as truth is the scenario's own word.
    await run.allowFor(allRead);
    await run.sync();
    const fields = { turns: { value: expected, source: "scenario" } };
    run.emit({ type: "truth", checkpoint: `turns-${run.scope().index}`, frame: run.framePosition(), fields });
  },
  judge: (scope, { turns: expected = [] }) => turnChecks(scope, expected, scope.to, scope.instance),
};
