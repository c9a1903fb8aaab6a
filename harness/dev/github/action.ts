// The one step of .github/actions/agent-compat that does its work.
import { CompatError } from "../../../recorders/error.js";
import { check } from "./action-check.js";
import { type Inputs, releasesNamed } from "./action-inputs.js";

export async function runAction(inputs: Inputs, out: string): Promise<number> {
  if (inputs.scan || inputs.adapter || releasesNamed(inputs).length > 0) return check(inputs, out);
  throw new CompatError("usage", "The action was given nothing to do.", {
    hint: "Give it `scan`, `adapter`, or releases to record.",
  });
}
