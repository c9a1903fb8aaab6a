import type { Step } from "../scenario/steps.schema.js";
import { EXPECTATION_KINDS, kindsIn } from "../scenario/vocabulary.js";

/** These wait for the controller's word, so they cannot come too soon. */
const AWAITED = new Set(["notified", "receipt", "dispatched", "accepted"]);

/** Whether these steps take a measure of the agent before doing anything more. Its records may trail its screen. */
export function measuresAtOnce(steps: readonly Step[]): boolean {
  const isAwaited = ({ expect }: Step) =>
    expect && kindsIn(expect, EXPECTATION_KINDS).every((kind) => AWAITED.has(kind));
  const first = steps.find((step) => !isAwaited(step));
  return first?.observe !== undefined || first?.expect !== undefined;
}
