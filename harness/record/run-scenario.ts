import { randomInt } from "node:crypto";
import type { AgentRecorder } from "../../recorders/agent.js";
import { CompatError, messageOf } from "../../recorders/error.js";
import { behaviourHash } from "../../recorders/fixture/behaviour.js";
import type { Fixture } from "../../recorders/fixture/fixture.js";
import { mapStrings } from "../../recorders/fixture/strings.js";
import { sealFixture } from "../../recorders/fixture/write.js";
import { currentPlatform } from "../../recorders/install/platform.js";
import { createRedactor, createTextRedactor } from "../../recorders/redaction/redact.js";
import { requireRoom } from "../../recorders/sandbox/folders.js";
import { startSupervisor } from "../../recorders/supervisor/client.js";
import type { Size, TerminalBuild } from "../../recorders/terminals/terminal.js";
import type { Evidence } from "../checks/evidence.js";
import type { Subject } from "../controller/driver.js";
import { fillIn } from "../scenario/resolve.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import { readyOrNot } from "../steps/conditions.js";
import { performStep } from "../steps/table.js";
import { type Builds, launchAgents } from "./launch.js";
import { LiveRun } from "./live-run.js";
import type { Seat } from "./seat.js";

/** One live run, with nothing left to decide. */
export interface RunPlan {
  agent: AgentRecorder;
  subject: Subject;
  builds: Builds;
  terminal: TerminalBuild;
  scenario: Scenario;
  variant: string | null;
  size: Size;
  /** How long any one wait may take. */
  timeoutMs: number;
  /** Takes the commands in place of the subject's controller. */
  seat?: Seat;
  /** Called once the agent has been started, when there is nothing to do but wait for it. */
  onLaunched?(): void;
}

/** Fresh for each run, so that nothing left over from another can pass for this one's reply. */
const newMarker = () => `MK${Array.from({ length: 6 }, () => String.fromCharCode(randomInt(65, 91))).join("")}`;

async function play(run: LiveRun, scenario: Scenario): Promise<void> {
  const instances = [undefined, ...(scenario.others ?? []).map((other) => other.instance)];
  for (const instance of scenario.ready === false ? [] : instances) {
    await run.until(() => readyOrNot(run, instance));
    await run.finishDrawing(instance === undefined ? {} : { instance });
  }
  await run.sync();
  run.attach();
  for (const [index, step] of scenario.steps.entries()) {
    await run.begin(index);
    await performStep(step, run);
    // A step during which the run was stopped is not judged.
    run.throwIfStopped();
    run.recording.append({ type: "step", index, phase: "end" });
  }
  await run.inputDone();
  for (const instance of instances) await run.ensureSettled(instance === undefined ? {} : { instance });
  await run.catchUp();
  run.throwIfStopped();
}

/**
 * Runs a scenario on the real agent. A step that cannot be done ends the run, which still gives its fixture. That is
 * handed to `use` while the agent is being cleared away.
 */
export async function runScenario<T>(
  plan: RunPlan,
  use: (fixture: Fixture, evidence: Evidence) => T | Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { agent, subject, builds, terminal, variant, size, timeoutMs } = plan;
  const look = plan.scenario.look ?? "quiet";
  let listening: LiveRun | undefined;
  const supervisor = await startSupervisor({
    terminal,
    look,
    locale: plan.scenario.locale ?? true,
    onEvent: (event) => listening?.recording.append(event),
  });
  const abort = () => {
    listening?.stop(new Error("Interrupted."));
    void supervisor.close();
  };
  signal?.addEventListener("abort", abort);
  let closing: Promise<void> | undefined;
  function close(): Promise<void> {
    closing ??= plan.seat ? plan.seat.close().finally(() => supervisor.close()) : supervisor.close();
    return closing;
  }
  try {
    signal?.throwIfAborted();
    const { paths } = supervisor;
    const marker = newMarker();
    // The agent starts while the run is set up, and no event can come before that is done.
    const real = fillIn(plan.scenario, { marker, workspace: paths.workspace });
    const launching = launchAgents(supervisor, real, builds, size);
    launching.catch(() => {});
    const binaries = [builds.installed, builds.backend, ...Object.values(builds.releases)].map((each) => each.binary);
    const context = { paths, binaries };
    const scrub = createTextRedactor(context);
    const written = mapStrings(plan.scenario, scrub) as Scenario;
    const variables = { marker, workspace: scrub(paths.workspace) };
    const scenario = fillIn(written, variables);
    const readyText = scrub(agent.readyText(paths));
    const run = new LiveRun({
      agent,
      subject,
      scenario,
      supervisor,
      redact: createRedactor(context),
      readyText,
      seat: plan.seat,
      timeoutMs,
    });
    listening = run;
    void supervisor.lost.then((reason) => run.stop(reason));

    await launching.catch((error) => {
      if (error instanceof CompatError && error.kind === "usage") throw error;
      run.stop(error);
    });
    signal?.throwIfAborted();
    plan.onLaunched?.();
    await play(run, scenario).catch(async (error) => {
      run.stop(error);
      await run.windUp().catch(() => {});
      run.recording.append({ type: "step", index: run.scope().index, phase: "failed", reason: reasonOf(error) });
    });
    listening = undefined;
    signal?.throwIfAborted();
    requireRoom();
    close().catch(() => {});

    // A copy, so that nothing that comes late can break the seal.
    const timeline = [...run.recording.timeline];
    const build = ({ version, integrity, sha256 }: Builds["installed"]) => ({ version, integrity, sha256 });
    const { binary: _, ...terminalBuild } = terminal;
    const fixture = sealFixture(
      {
        agent: { id: agent.id, ...build(builds.installed) },
        backend: agent.hasBackend ? build(builds.backend) : null,
        terminal: { ...terminalBuild, ...size },
        platform: currentPlatform(),
        isolation: supervisor.isolation,
        model: "scripted",
        look,
        variant,
        scenario: written,
        variables,
        recordedAt: new Date().toISOString(),
        behaviourHash: behaviourHash({ scenario: written, variables, timeline, shapes: agent.shapes(timeline) }),
      },
      timeline,
    );
    return await use(fixture, run.scope());
  } finally {
    signal?.removeEventListener("abort", abort);
    await close();
  }
}

function reasonOf(error: unknown): string {
  const cause = error instanceof Error && error.cause !== undefined ? ` ${messageOf(error.cause)}` : "";
  return messageOf(error) + cause;
}
