import { join } from "node:path";
import { agentRecorder } from "../../../recorders/agents.js";
import { CompatError } from "../../../recorders/error.js";
import { fixturePath } from "../../../recorders/fixture/corpus.js";
import { writeFixture } from "../../../recorders/fixture/write.js";
import { currentPlatform } from "../../../recorders/install/platform.js";
import { requireWorkingTerminal } from "../../../recorders/preflight/terminal.js";
import { locateTerminal, terminalDriver } from "../../../recorders/terminals/drivers.js";
import type { TerminalBuild } from "../../../recorders/terminals/terminal.js";
import { oneLine } from "../../../reports/printable.js";
import { isMiss } from "../../../reports/score/wording.js";
import { subjectFor } from "../../controller/driver.js";
import { pathFromHere } from "../../corpus/paths.js";
import { runConcurrently } from "../../live/batch.js";
import { causeOf } from "../../live/keep.js";
import { nameOf, type PlannedRun, planRuns, releaseWarning } from "../../live/plan.js";
import { obtain, type RecordOptions } from "../../live/record.js";
import type { ControlledRun } from "../../live/run-controller.js";
import { runScenario } from "../../live/run-scenario.js";
import type { Scenario } from "../../scenario/scenario.schema.js";
import { selectScenarios } from "../../scenario/select.js";
import { type AdapterOptions, greet } from "../adapter/process.js";
import type { Scored } from "./assemble.js";
import { caseOf, type MarkedCase } from "./case.js";
import { ExternalController } from "./external-controller.js";
import { outcomesOf } from "./outcomes.js";

type Shared = "agent" | "version" | "scenarios" | "terminal" | "terminalBinary" | "binary" | "jobs" | "signal";

export interface LiveOptions extends Pick<RecordOptions, Shared> {
  adapter: AdapterOptions;
  /** Gives the folder in which the timeline of a run with a miss is kept. */
  out(): string;
  onNote(text: string): void;
}

/** A status probe is particular to our controller, so its scenarios are left out. */
const testsAController = ({ steps }: Scenario) =>
  steps.some((step) => step.send ?? step.watch ?? step.answer ?? step.approve) && !steps.some((step) => step.probe);

async function witnessedTerminal({ terminal: id = "tmux", terminalBinary }: LiveOptions): Promise<TerminalBuild> {
  if ((await terminalDriver(id)).attach) return locateTerminal(id, terminalBinary);
  throw new CompatError("usage", `A controller cannot be scored in the ${id} terminal.`, {
    cause: "It has no socket through which your tool could reach the pane, and at which its input could be witnessed.",
    hint: "Use --terminal tmux or --terminal herdr.",
  });
}

/** Runs the scenarios on the real agent, each with a fresh process of the adapter as its controller. */
export async function scoreLive(options: LiveOptions): Promise<Scored> {
  const { adapter, onNote } = options;
  const agent = agentRecorder(options.agent);
  const scenarios = selectScenarios(options.scenarios).filter(testsAController);
  const terminal = await witnessedTerminal(options);
  const { adapter: first, hello } = await greet(adapter, ["attach"]);
  await first.close();
  if (hello.agents && !hello.agents.includes(agent.id)) {
    throw new CompatError("usage", `${hello.name} does not list ${agent.id} among its agents.`);
  }
  const installed = await obtain(agent, options, onNote);
  const warning = releaseWarning(installed);
  if (warning) onNote(`warning: ${warning}`);
  const runs = await planRuns({ agent, installed, scenarios, onInstall: onNote });
  if (runs.length === 0) {
    throw new CompatError(
      "usage",
      `No selected scenario has work for a controller of ${agent.title} ${installed.version}.`,
      {
        hint: 'Choose one that sends, watches or answers, or "core".',
      },
    );
  }

  await requireWorkingTerminal(terminal);
  const { profile } = subjectFor(agent.id, installed.version);
  const subject = { profile, controller: <State>(state: State) => ({ state, effects: [] }) };
  let done = 0;
  async function scoreRun(run: PlannedRun, signal: AbortSignal): Promise<MarkedCase[]> {
    let external: ExternalController | undefined;
    function controller(controlled: ControlledRun): ExternalController {
      external = new ExternalController(controlled, { adapter, hello, agent, terminal });
      return external;
    }
    const plan = { ...run, agent, subject, terminal, timeoutMs: adapter.timeoutMs, controller };
    const { fixture, evidence, stoppedBy } = await runScenario(plan, (finished) => finished, signal);
    // A run that the machine or the scenario spoilt says nothing of the adapter.
    if (causeOf(stoppedBy)) throw stoppedBy;
    const { fault, departure, refusal } = external ?? {};
    const findings = outcomesOf(evidence, { hello, fault: fault?.message, departure, refusal });
    const misses = findings.filter(isMiss);
    const isKept = misses.length > 0 || findings.some(({ refusal, topic }) => refusal && topic);
    const file = isKept ? pathFromHere(fixturePath(join(options.out(), "runs"), fixture.manifest)) : undefined;
    if (file) await writeFixture(file, fixture);
    const right = findings.filter(({ grade }) => grade === "right").length;
    const missed = misses.map(({ grade, name }) => `; ${grade} ${name}`).join("");
    const reason = findings.find((each) => each.refusal)?.refusal;
    const refused = reason ? `; it refused: ${oneLine(reason)}` : "";
    onNote(`[${++done}/${runs.length}] ${nameOf(run)}: ${right} of ${findings.length} right${missed}${refused}`);
    return findings.map((finding) => caseOf("live", fixture, file, finding));
  }
  const cases = await runConcurrently(
    runs.map((run) => (signal) => scoreRun(run, signal)),
    options,
  );

  const notCovered = [
    `Releases other than ${agent.title} ${installed.version}, and scenarios that are not listed.`,
    "Input that reaches the pane by another way than the socket that your tool was given.",
    ...(hello.keepsState ? [] : [`Restarts, since ${hello.name} does not say that it keeps state.`]),
  ];
  const setups = new Set([`${terminal.id} ${terminal.version} on ${currentPlatform()}`]);
  return { kind: "live", hello, cases, unreadable: [], setups, notCovered, fixturesHash: null };
}
