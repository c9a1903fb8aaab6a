/** What a signal in the middle of a command leaves in the transcript. */
import { textAt } from "../../profiles/json.js";
import { pollUntil } from "../poll.js";
import { LONG_COMMAND, runningCommand } from "./command.js";
import type { Finding } from "./finding.js";
import { type Lab, type Setup, startOneTurn } from "./trial.js";

const DEADLINE_MS = 120_000;

export async function sweepSignals(lab: Lab, input: { setup?: Setup; args?: string[] }): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    const trial = await lab.trial(input.setup);
    const { process, exit } = startOneTurn(lab, trial, trial.prompt([LONG_COMMAND]), input.args);
    await runningCommand(lab, trial, process);
    const written = async () => JSON.stringify(await trial.newTranscriptLines()).includes(LONG_COMMAND.run.command);
    await pollUntil(written, DEADLINE_MS, 50);
    process.kill(name);
    await exit;
    const rows = (await trial.newTranscriptLines()).map(({ record }) => record);
    const says = (value: string, pattern: RegExp) => {
      const holds = rows.some((row) => textAt(row, "type") !== "attachment" && pattern.test(JSON.stringify(row)));
      findings.push({ what: "signal-effect", name, value, result: holds ? "is written" : "is not written" });
    };
    says("a result for the call", /"type":"(tool_result|\w+_call_output)"/);
    says("a mark of the interruption", /\[Request interrupted|"turn_aborted"/);
  }
  return findings;
}
