// The one step of .github/actions/agent-compat that does its work.
import { basename } from "node:path";
import { CompatError } from "../../../recorders/error.js";
import { check } from "./action-check.js";
import { type Inputs, isOn, releasesNamed } from "./action-inputs.js";
import { testOrMerge } from "./action-test.js";
import { setOutput } from "./runner.js";

function refuseMixed(inputs: Inputs): void {
  const refuse = (problem: string, hint: string) => {
    throw new CompatError("usage", problem, { hint });
  };
  const [merges, checks] = [isOn(inputs, "merge"), inputs.scan || inputs.adapter];
  if ([inputs.test, merges, checks].filter(Boolean).length > 1) {
    refuse("One step can test, or merge, or scan and score.", "Use the action once for each.");
  }
  if (inputs.shard && !inputs.test) refuse("`shard` goes only with `test`.", "Leave it out.");
  if (isOn(inputs, "issue") && (inputs.shard || !(inputs.test || merges))) {
    refuse(
      "`issue` needs the result of a whole test.",
      "Give it to the step that has `merge`, or `test` and no `shard`.",
    );
  }
  if (!inputs.test && !merges && !checks && releasesNamed(inputs).length === 0) {
    refuse("The action was given nothing to do.", "Give it `test`, `merge`, `scan`, `adapter`, or releases to record.");
  }
}

/** The merge finds a shard by its name. Other names must differ within a run, as the folders' random names do. */
function artifactName({ artifact, shard }: Inputs, out: string): string {
  if (shard) return `${artifact || "agent-compat"}-shard-${shard.replace("/", "-of-")}`;
  return artifact || basename(out).replace(".", "-");
}

export async function runAction(inputs: Inputs, out: string): Promise<number> {
  refuseMixed(inputs);
  setOutput("artifact", artifactName(inputs, out));
  return inputs.test || isOn(inputs, "merge") ? testOrMerge(inputs, out, `${out}-shards`) : check(inputs, out);
}
