/** For each release, one undisturbed recording and then each fault in turn. */
import { createHash } from "node:crypto";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Installed } from "../../../recorders/agent.js";
import { CompatError, EXIT_CODES, messageOf } from "../../../recorders/error.js";
import { erase } from "../../../recorders/sandbox/footprint.js";
import { printable } from "../../../reports/printable.js";
import { counted } from "../../../reports/wording.js";
import { reportFailure } from "../../cli/failure.js";
import { print } from "../../cli/output.js";
import { pathsInTmp, strangers } from "./aftermath.js";
import { furnishDesk, startRecording } from "./desk.js";
import { LAB, type Plan } from "./enclosure.js";
import { describe, type Fault, type Reference, TOO_LATE } from "./fault.js";
import { lifetimesIn } from "./roles.js";
import { selectFaults } from "./table.js";

async function recordReference(plan: Plan, release: Installed): Promise<Reference> {
  const desk = furnishDesk(join(LAB, `${release.agent}-undisturbed`), plan, release);
  const running = startRecording(desk);
  const lifetimes = await lifetimesIn(desk, running);
  const ending = await running.ended;
  print(`${release.agent} ${release.version}, undisturbed: ${describe(ending)}`);
  if (ending.code === 0) return { corpus: desk.corpus, results: ending.results, lifetimes };
  throw new CompatError(ending.error?.kind ?? "check", "The recording does not hold even with no fault.");
}

async function tryFault(plan: Plan, release: Installed, reference: Reference, fault: Fault, round: number) {
  const name = `${release.agent}-${fault.name}-${round}`;
  const desk = furnishDesk(join(LAB, name, fault.folder ?? ""), plan, release);
  cpSync(reference.corpus, desk.corpus, { recursive: true });
  const problems = new Set<string>();
  const require = (holds: boolean, problem: string) => void (holds || problems.add(problem));
  const chance = (of: string) =>
    createHash("sha256").update(`${plan.seed} ${name} ${of}`).digest().readUInt32BE() / 2 ** 32;
  const said = await fault.try({ desk, reference, chance, require }).catch((error) => {
    require(false, messageOf(error));
    return "the trial broke off";
  });
  // What one trial leaves must not be laid at the next one's door.
  erase({ supervisor: -1, namespace: null, traces: strangers() });
  for (const path of pathsInTmp()) rmSync(path, { recursive: true, force: true });
  print(printable(`${problems.size > 0 ? "FAIL" : "ok  "} ${name}: ${said}`));
  for (const problem of problems) print(printable(`       ${problem}`));
  return { failed: problems.size > 0, late: said.startsWith(TOO_LATE) };
}

async function tryAll(plan: Plan): Promise<boolean> {
  print(`Seed ${plan.seed}, scenario ${plan.scenario}, in ${plan.terminal.id} ${plan.terminal.version}.`);
  const trials: { failed: boolean; late: boolean }[] = [];
  for (const release of plan.releases) {
    const reference = await recordReference(plan, release);
    for (const fault of selectFaults(plan.only)) {
      if (fault.applies?.(reference) === false) print(`n/a  ${release.agent}-${fault.name}`);
      else
        for (let round = 1; round <= plan.times; round++)
          trials.push(await tryFault(plan, release, reference, fault, round));
    }
  }
  const [failed, late] = [trials.filter((each) => each.failed).length, trials.filter((each) => each.late).length];
  print(
    `\n${counted(trials.length, "trial")}: ${failed} with a problem. In ${late} the fault came too late to matter.`,
  );
  return failed === 0;
}

/** Sets the exit code. */
export async function runTrials(plan: Plan): Promise<void> {
  try {
    if (!(await tryAll(plan))) process.exitCode = EXIT_CODES.check;
  } catch (error) {
    reportFailure(error, {});
  }
}
