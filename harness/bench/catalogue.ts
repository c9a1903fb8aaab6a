// Every scenario that applies to a release, recorded once into an empty corpus.
import { mkdtempSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { agentRecorder } from "../../recorders/agents.js";
import { note } from "../cli/output.js";
import { planRuns } from "../record/plan.js";
import { catalogue } from "../scenario/catalogue.js";
import { liveTargets, recording, titleOf } from "./live-targets.js";
import { runNode } from "./process.js";
import { withProcessorTime } from "./processor-time.js";
import type { Row } from "./row.js";

const MOST_SECONDS = 60;

export async function measure(scratch: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const installed of await liveTargets()) {
    // Planning installs the further releases that some scenarios name.
    const agent = agentRecorder(installed.agent);
    const runs = await planRuns({ agent, installed, scenarios: catalogue(), onInstall: note });
    const record = () => runNode(recording(installed, mkdtempSync(join(scratch, "/"))));
    const [{ ms }, own] = await withProcessorTime(installed.binary, record);
    rows.push({
      work: `The whole catalogue, ${titleOf(installed)}: ${runs.length} runs`,
      figure: { value: ms / 1000, unit: "s" },
      ...(own > 0 && {
        baseline: { what: "the agent's own processor time per core", value: own / availableParallelism() },
      }),
      target: `at most ${MOST_SECONDS} s`,
      met: ms / 1000 <= MOST_SECONDS,
    });
  }
  return rows;
}
