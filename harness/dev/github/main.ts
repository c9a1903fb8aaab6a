// The logic of the workflows and the action in .github/. Each of their steps calls this with the step's name.
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { describeFailure } from "../../cli/failure.js";
import { runAction } from "./action.js";
import { plan, propose, record } from "./nightly.js";
import { buildPages } from "./pages.js";
import { annotateFailure, variable } from "./runner.js";

/** Each gives its exit code. */
const STEPS: Record<string, (folder: string) => Promise<number>> = {
  action(out) {
    const inputs = JSON.parse(variable("AGENT_COMPAT_INPUTS"));
    // They hold the token, and the user's command inherits this environment.
    delete process.env.AGENT_COMPAT_INPUTS;
    return runAction(inputs, out);
  },
  "nightly-plan": () => plan(),
  "nightly-record": (shards) => record(shards, JSON.parse(variable("JOB"))),
  "nightly-propose": (shards) => propose(shards),
  pages: (out) => buildPages(out, variable("SITE_URL")),
};

const [name = "", folder = ""] = process.argv.slice(2);
try {
  const step = STEPS[name];
  if (!step) throw new CompatError("usage", `There is no step "${name}". Use ${Object.keys(STEPS).join(", ")}.`);
  process.exitCode = await step(folder);
} catch (error) {
  annotateFailure(error);
  process.exitCode = EXIT_CODES[describeFailure(error).kind];
}
