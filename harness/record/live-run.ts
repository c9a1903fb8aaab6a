import { setTimeout as sleep } from "node:timers/promises";
import type { Input } from "../../profiles/screen/keys.js";
import type { AgentRecorder, Testimony } from "../../recorders/agent.js";
import type { AgentIdentity, Supervisor } from "../../recorders/supervisor/contract.js";
import type { Actor, TimelineEvent, UntimedEvent } from "../../recorders/timeline/events.schema.js";
import { eventsOf, type Scope, screenAt } from "../checks/evidence.js";
import { intentsMatch } from "../checks/intents.js";
import { refusalIn } from "../checks/refusal.js";
import type { Intended, Subject } from "../controller/driver.js";
import type { Command } from "../controller/messages.js";
import type { View } from "../controller/view.js";
import type { Scenario } from "../scenario/scenario.schema.js";
import type { Step } from "../scenario/steps.schema.js";
import { escapeHeldFor } from "./escape.js";
import { type Hands, perform } from "./perform.js";
import { type Recording, startRecording } from "./recording.js";
import type { Seat } from "./seat.js";
import { createSettling, type Settling } from "./settling.js";
import { StepFailure } from "./step-failure.js";
import { awaitStillness } from "./stillness.js";
import { unaskedEnd } from "./unasked-end.js";

/** A caller polls its controller; this is how often the runner does, while it waits for the controller's word. */
const RECONCILE_MS = 250;
/** A controller that has left the recorded path may never speak again, so it is not given the whole timeout. */
const DIVERGED_TIMEOUT_MS = 2000;
/** Codex draws a dialog up to a second after its request, and Claude Code ignores keys just after drawing one. */
const BLIND_DIALOG_MS = 1300;

export interface LiveRunOptions {
  agent: AgentRecorder;
  subject: Subject;
  /** With its variables filled in. */
  scenario: Scenario;
  supervisor: Supervisor;
  redact(event: TimelineEvent): TimelineEvent;
  readyText: string;
  timeoutMs: number;
  seat?: Seat | undefined;
  /** Someone else's code drives the agent, and may end it though no step says so. */
  mayEnd?: boolean;
}

/** A scenario under way: what its steps can do to the agent, and wait for. */
export class LiveRun {
  readonly supervisor: Supervisor;
  readonly readyText: string;
  readonly recording: Recording;
  readonly #options: LiveRunOptions;
  #place = { index: -1, from: 0 };
  #stopped: Error | undefined;
  #identity: AgentIdentity | undefined;
  #performing: Promise<void> = Promise.resolve();
  #crashing = false;
  #inputs = 0;
  #refused = false;
  readonly #settling: Settling;
  readonly #waiting = new Set<() => void>();

  constructor(options: LiveRunOptions) {
    const { agent, subject, scenario, supervisor, readyText, seat } = options;
    const redact = (event: TimelineEvent) => options.redact(seat?.attribute(this, event) ?? event);
    this.#options = options;
    this.supervisor = supervisor;
    this.readyText = readyText;
    const onEvent = (event: TimelineEvent) => {
      if ((event.type === "input" || event.type === "rpc") && event.by && event.by !== "person") this.#inputs += 1;
      for (const wake of this.#waiting) wake();
      const refusal = refusalIn(event, scenario, agent);
      this.#refused ||= refusal !== null;
      if (refusal) this.stop(new StepFailure(`The agent refused ${refusal}`));
      const end = !options.mayEnd && unaskedEnd(event, scenario, this.#place.index);
      if (end) this.stop(new StepFailure(end));
      if (event.type === "model.end" && event.outcome === "unscripted") {
        this.stop(new StepFailure("The agent made a request that the script does not answer."));
      }
    };
    this.recording = startRecording({ agent, subject, redact, onEvent, onIntent: (each) => this.#perform(each) });
    this.#settling = createSettling({
      timeline: this.recording.timeline,
      sync: (call) => (this.#stopped ? Promise.reject(this.#stopped) : supervisor.sync(call)),
      redrawsWithinMs: agent.redrawsWithinMs,
      timeoutMs: options.timeoutMs,
    });
  }

  /** Makes every wait, now and later, end with this error. */
  stop(reason: Error): void {
    this.#stopped ??= reason;
    for (const wake of this.#waiting) wake();
  }

  throwIfStopped(): void {
    if (this.#stopped) throw this.#stopped;
  }

  /** Ours works inside the run, and is never behind. An outside controller may be. */
  async catchUp(): Promise<void> {
    if (!this.#options.seat) return;
    await this.inputDone();
    if (!this.#stopped) await this.#options.seat.catchUp(this);
  }

  async begin(index: number): Promise<void> {
    await this.catchUp();
    this.throwIfStopped();
    this.#place = { index, from: this.recording.timeline.length };
    this.recording.append({ type: "step", index, phase: "start" });
  }

  step(): Step | undefined {
    return this.#options.scenario.steps[this.#place.index];
  }

  stepsAhead(): Step[] {
    return this.#options.scenario.steps.slice(this.#place.index + 1);
  }

  /** Addresses the instance that the step under way is for. */
  to(): { instance?: string } {
    const instance = this.step()?.instance;
    return instance === undefined ? {} : { instance };
  }

  /** The evidence so far, as the step under way would be judged on it. */
  scope(): Scope {
    const { timeline, driver } = this.recording;
    const { scenario, subject } = this.#options;
    const { notices, intents } = driver;
    const place = { ...this.#place, to: timeline.length, instance: this.step()?.instance };
    return { scenario, timeline, profile: subject.profile, notices, intents, ...place };
  }

  view(): View {
    return this.recording.driver.view();
  }

  testimony(instance = this.to().instance): Testimony {
    return this.recording.witness(instance).testimony();
  }

  screenText(instance = this.to().instance): string {
    return screenAt(this.recording.timeline, this.recording.timeline.length, instance) ?? "";
  }

  framePosition(): number {
    const { instance } = this.to();
    return this.recording.timeline.findLastIndex((event) => event.type === "frame" && event.instance === instance);
  }

  emit(event: UntimedEvent): void {
    this.recording.append({ ...event, ...this.to() });
  }

  async sync(): Promise<void> {
    await this.supervisor.sync(this.to());
  }

  command(command: Command): void {
    const { seat } = this.#options;
    const at = this.recording.timeline.length;
    this.recording.append({ type: "command", command });
    if (!seat) return;
    const obey = () => (this.#stopped ? undefined : seat.obey(this, command, at));
    this.#performing = this.#performing.then(obey).catch((error) => this.stop(error));
  }

  /** The controller saves its intent, and is restarted before any input is made. */
  commandThenCrash(command: Command): void {
    this.#crashing = true;
    this.command(command);
    this.#crashing = false;
    this.command({ kind: "restart" });
  }

  attach(): void {
    const agent = eventsOf(this.recording.timeline, "process").findLast((event) => event.role === "agent");
    this.#identity = agent && { pid: agent.pid, startTime: agent.startTime, alive: true, pane: agent.pane ?? "" };
    this.command({ kind: "attach", allowUncovered: true, native: this.#options.scenario.native ?? true });
  }

  #perform(intended: Intended): void {
    if (this.#crashing) return;
    this.#performing = this.#performing.then(async () => {
      const outcome = await perform(this.#hands(), intended);
      this.command({ kind: "performed", id: intended.intent.id, ...outcome });
    });
  }

  #hands(): Hands {
    const { supervisor } = this;
    const expect = this.#identity;
    return {
      view: () => this.view(),
      inputsMade: () => this.#inputs,
      look: () => supervisor.sync({}),
      deliver: (move, by) =>
        "rpc" in move ? supervisor.rpc({ message: move.rpc, by }) : supervisor.input({ input: move, by, expect }),
      awaitScreen: async ({ until }, by) => {
        const came = by === "controller" && (await this.waitFor(() => until(this.view().screen)));
        // A screen that the profile does not know fails a check; the runner finishes the input so that the run goes on.
        if (!came) await this.settle({});
        return came;
      },
    };
  }

  /** Resolves once every intent made so far has been carried out. */
  async inputDone(): Promise<void> {
    for (let awaited: Promise<void> | undefined; awaited !== this.#performing; ) {
      awaited = this.#performing;
      await awaited;
    }
  }

  /** Does, blind, what the controller would not, so that a misread fails a check without ending the recording. */
  async standIn(intent: { kind: string; id: string; [field: string]: unknown }, act: () => Promise<void>) {
    this.throwIfStopped();
    this.recording.append({ type: "intent", by: "runner", intent });
    await act();
    this.command({ kind: "performed", id: intent.id, outcome: "done" });
  }

  async input(input: Input, by: Actor): Promise<void> {
    const { agent, subject } = this.#options;
    const heldMs = "key" in input && input.key === "Escape" && agent.holdsEscapeMs?.(subject.profile.version);
    // A screen on which a key is still unread stands as still as one on which it did nothing.
    if (heldMs) await sleep(escapeHeldFor(this.recording.timeline, this.to().instance, heldMs, this.recording.now()));
    return this.supervisor.input({ ...this.to(), input, by });
  }

  /** Whether this version takes any keys for it. */
  async gesture(name: string, by: Actor): Promise<boolean> {
    const { agent, subject } = this.#options;
    const moves = agent.gestures(subject.profile.version)[name];
    if (!moves) throw new StepFailure(`${agent.title} has no gesture "${name}".`);
    for (const move of moves) await ("pauseMs" in move ? sleep(move.pauseMs) : this.input(move, by));
    return moves.length > 0;
  }

  async awaitDialog(): Promise<void> {
    await sleep(BLIND_DIALOG_MS);
    await this.settle();
  }

  /** Whether the condition came true in time. */
  async waitFor(condition: () => boolean | Promise<boolean>, timeoutMs = this.#options.timeoutMs): Promise<boolean> {
    const deadline = performance.now() + timeoutMs;
    while (performance.now() < deadline) {
      this.throwIfStopped();
      const tried = this.recording.timeline.length;
      if (await condition()) return true;
      if (tried === this.recording.timeline.length && !this.#stopped) await this.#nextEvent(deadline);
    }
    return false;
  }

  /** Also resolves at the deadline, and when the run is stopped. */
  #nextEvent(deadline: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        this.#waiting.delete(wake);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(wake, deadline - performance.now());
      this.#waiting.add(wake);
    });
  }

  /** Waits on the witnesses. `unmet` names what is still awaited; if that never comes, the scenario cannot go on. */
  async until(unmet: () => string | null | Promise<string | null>): Promise<void> {
    let awaited: string | null = null;
    const met = await this.waitFor(async () => {
      awaited = await unmet();
      return awaited === null;
    });
    if (!met) throw new StepFailure(`Waited ${this.#options.timeoutMs / 1000} s for ${awaited}.`);
  }

  /** Gives something under test its time. If it never comes, a check will say so, and the scenario goes on. */
  async allowFor(condition: () => boolean): Promise<void> {
    const { seat } = this.#options;
    if (seat) return this.waitFor(condition, seat.patienceMs(this)).then(() => this.inputDone());
    const diverged = intentsMatch(this.scope()).verdict === "fail";
    const reconciling = setInterval(() => this.command({ kind: "reconcile" }), RECONCILE_MS);
    try {
      await this.waitFor(condition, diverged ? DIVERGED_TIMEOUT_MS : undefined);
    } finally {
      clearInterval(reconciling);
    }
    await this.inputDone();
  }

  settle({ instance } = this.to()): Promise<void> {
    return this.#settling.settle(instance);
  }

  ensureSettled({ instance } = this.to()): Promise<void> {
    return this.#settling.ensureSettled(instance);
  }

  finishDrawing({ instance } = this.to()): Promise<void> {
    return this.#settling.finishDrawing(instance);
  }

  /**
   * Takes in the last of a run that was stopped. An agent goes on after a refusal, and its records would otherwise be
   * cut off at a different place each time.
   */
  async windUp(): Promise<void> {
    const { instance } = this.to();
    const sync = () => this.supervisor.sync({ instance, patient: true });
    if (this.#refused) await awaitStillness(this.recording.timeline, instance, sync, this.#options.timeoutMs);
    await this.inputDone();
    await this.sync();
  }
}
