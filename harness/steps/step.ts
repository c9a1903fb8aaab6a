import type { Check } from "../../reports/result.schema.js";
import type { Scope } from "../checks/evidence.js";
import type { LiveRun } from "../record/live-run.js";

/** One kind of step: how it is done live, and how the timeline that it left is judged, live and on replay alike. */
export interface StepKind<Argument> {
  perform(run: LiveRun, argument: Argument): Promise<void>;
  /** Also called for a step that never ran, to learn which checks were not reached; so it never throws. */
  judge?(scope: Scope, argument: Argument): Check[];
}
