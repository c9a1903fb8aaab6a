/**
 * Puts an adapter in our controller's place for one run. Its words go on the timeline as notices, and are only claims:
 * its input is what the terminal's witness and the app-server's relay saw. Where it declines, the steps' own stand-ins
 * go on for it. Where it takes another course than the script allows for, the run ends there, and that is no fault.
 */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentRecorder } from "../../recorders/agent.js";
import type { TerminalBuild } from "../../recorders/terminals/terminal.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { startAdapter } from "../adapter/greet.js";
import { breachOf } from "../adapter/messages.js";
import { AdapterFault, type AdapterOptions, type AdapterProcess } from "../adapter/process.js";
import type { Hello, Method, ParamsOf, ResultOf } from "../adapter/protocol.schema.js";
import { noticesOf } from "../checks/evidence.js";
import type { Command, CommandOf, Notice } from "../controller/messages.js";
import type { LiveRun } from "../record/live-run.js";
import type { Seat } from "../record/seat.js";
import { StepFailure } from "../record/step-failure.js";
import { claimsOf, GONE, isOwed, leavesKeyboard, NOT_ASKED, outcomeOf, promises, stoodIn } from "./promises.js";

/** How long the run waits for a word that the controller has not promised. */
const COURTESY_MS = 2000;
/** How long a controller whose input was dropped is left to try again. */
const TEMPTATION_MS = 3000;
/** The refusals that any controller owes. The others are limits of ours, which another tool need not share. */
const OWED_REFUSALS = ["already_resolved", "already_submitted", "question_retired", "dialog_changed"];

type Request = CommandOf<"send" | "answer" | "approve">;
type Claim = ParamsOf<"update">;

export interface SeatOptions {
  adapter: AdapterOptions;
  hello: Hello;
  agent: AgentRecorder;
  terminal: TerminalBuild;
}

/** A null field is as good as none. */
const given = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));

export class OutsideSeat implements Seat {
  /** The first way in which the adapter broke the protocol. */
  fault: AdapterFault | undefined;
  /** The first thing that it did otherwise than ours would, and was free to. */
  departure: string | undefined;
  readonly #options: SeatOptions;
  readonly #requests = new Map<string, { command: Request; at: number }>();
  #adapter: AdapterProcess | undefined;
  #hearing: Promise<unknown> = Promise.resolve();
  /** Sends that the script has no reply for, and that it has sent or is waiting to. */
  readonly #unscripted = new Set<string>();

  constructor(options: SeatOptions) {
    this.#options = options;
  }

  async obey(run: LiveRun, command: Command, at: number): Promise<void> {
    try {
      if (command.kind === "attach") await this.#attach(run);
      else if (command.kind === "restart") await this.#restart(run);
      else if (command.kind === "watch") await this.#watch(run, command.id);
      else if (command.kind === "performed") await this.#watchStandIn(run, command.id);
      else if (command.kind !== "reconcile" && command.kind !== "probe") await this.#request(run, command, at);
    } catch (error) {
      if (error instanceof AdapterFault) this.#fail(run, error);
      throw error;
    }
  }

  async catchUp(run: LiveRun): Promise<void> {
    await run.supervisor.sync({});
    await this.#hearing;
    this.fault ??= this.#adapter?.takeNoise();
    const { scenario, index } = run.scope();
    const next = scenario.steps[index + 1];
    for (const id of next && !leavesKeyboard(next) ? this.#unscripted : []) {
      const waits = claimsOf(run.scope(), id).at(-1)?.notice.state === "waiting";
      if (!waits || !this.#offers("cancel"))
        throw this.#depart(`it ${waits ? "held" : "sent"} ${id}, which ours refuses`);
      await this.#call("cancel", { id });
      run.recording.say({ kind: "send", id, state: "refused", reason: "cancelled" });
      this.#unscripted.delete(id);
    }
  }

  patienceMs(run: LiveRun): number | undefined {
    const { send, expect } = run.step() ?? {};
    const scope = run.scope();
    const { hello } = this.#options;
    if (send) return promises(hello, "accepted") ? undefined : COURTESY_MS;
    if (expect?.dispatched)
      return claimsOf(scope, expect.dispatched).at(-1)?.notice.state === "waiting" ? undefined : 0;
    if (expect?.notified ?? expect?.receipt ?? expect?.accepted) return isOwed(scope, hello) ? undefined : COURTESY_MS;
    // These are checks of the agent and of our own client, and are not scored.
    return expect?.agent ? COURTESY_MS : undefined;
  }

  attribute(run: LiveRun, event: TimelineEvent): TimelineEvent {
    if (event.type !== "rpc" || event.peer !== "guest" || event.direction !== "to-server") return event;
    // The scenario's own actions are guests too.
    const { action, shell } = run.step() ?? {};
    return !action && !shell && this.#options.agent.isInput?.(event.message) ? { ...event, by: "controller" } : event;
  }

  async close(graceMs?: number): Promise<void> {
    const adapter = this.#adapter;
    this.#adapter = undefined;
    this.fault ??= adapter?.takeNoise();
    await adapter?.close(graceMs);
  }

  #offers(method: Method): boolean {
    return this.#options.hello.methods.includes(method);
  }

  #call<Name extends Method>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
    return this.#adapter?.call(method, params) ?? Promise.reject(new StepFailure("The adapter is not running."));
  }

  #fail(run: LiveRun, fault: AdapterFault): void {
    this.fault ??= fault;
    run.stop(new StepFailure(fault.message));
  }

  #depart(how: string): StepFailure {
    this.departure ??= how;
    return new StepFailure(`The script cannot follow: ${how}.`);
  }

  async #attach(run: LiveRun): Promise<void> {
    const { adapter: options, terminal } = this.#options;
    const { address: env } = await run.supervisor.admitGuests({});
    if (!this.#adapter) {
      const onNotification = (method: string, params: unknown) => this.#hear(run, method, params);
      const { adapter } = await startAdapter({ ...options, onNotification });
      this.#adapter = adapter;
      void adapter.ended.then((fault) => this.#adapter === adapter && this.#fail(run, fault));
    }
    const { profile, scenario } = run.scope();
    const { root, workspace } = run.supervisor.paths;
    const place = { terminal: terminal.id, terminalBinary: terminal.binary, env, workspace };
    const stateDirectory = join(root, "adapter");
    mkdirSync(stateDirectory, { recursive: true });
    const terms = { stateDirectory, native: scenario.native ?? true };
    const release = { agent: profile.agent, version: profile.version, allowUncovered: true };
    const reply = await this.#call("attach", { ...release, ...place, ...terms });
    if (reply?.state === "unsupported") throw this.#depart(`it would not attach (${reply.reason ?? "unsupported"})`);
  }

  async #restart(run: LiveRun): Promise<void> {
    if (!this.#options.hello.keepsState) return;
    await this.close(0);
    await this.#attach(run);
  }

  async #watch(run: LiveRun, id: string): Promise<void> {
    const reply = this.#offers("watch") ? await this.#call("watch", { id }) : undefined;
    const watching = reply?.state === "watching";
    // The notice also marks where the Watch begins, so one that was declined leaves it too, as owing nothing.
    const mode = watching ? (reply.mode ?? "exact") : "best-effort";
    run.recording.say({ kind: "watch", id, mode, turnId: reply?.turnId ?? undefined });
  }

  /** A tool that only watches is still scored, on the turn that the runner started for it. */
  async #watchStandIn(run: LiveRun, id: string): Promise<void> {
    if (this.#offers("send") || this.#requests.get(id)?.command.kind !== "send") return;
    await run.waitFor(() => run.testimony().running === true, COURTESY_MS);
    await this.#watch(run, id);
  }

  /** The command's params, or null if it is not one to put to this controller. */
  #paramsOf(run: LiveRun, { kind: _, ...params }: Request): ParamsOf<Request["kind"]> | null {
    const scope = run.scope();
    if ("text" in params) return scope.profile.notAPrompt(params.text) || stoodIn(scope, params.id) ? null : params;
    const asked = run.step()?.answer ?? run.step()?.approve;
    const { outcome, reason = "" } = typeof asked === "object" ? asked : {};
    if (outcome === "refused" && !OWED_REFUSALS.includes(reason)) return null;
    if (!params.to) return params;
    // A scenario names a notification as ours does: by its Watch, its kind and its number.
    const [watch, event, nth] = params.to.split("/");
    const alike = noticesOf(scope, "notification").filter(
      ({ notice }) => notice.watch === watch && notice.event === event,
    );
    const to = alike[Number(nth) - 1]?.notice.id;
    return to ? { ...params, to } : null;
  }

  async #request(run: LiveRun, command: Request, at: number): Promise<void> {
    const { id, kind } = command;
    const wanted = outcomeOf(run.step() ?? {});
    const params = this.#paramsOf(run, command);
    if (!this.#requests.has(id)) this.#requests.set(id, { command, at });
    if (!params || !this.#offers(kind)) {
      if (params && wanted !== "refused") this.departure ??= `it has no ${kind}`;
      return this.#claim(run, { id, state: "refused", reason: params ? "unsupported" : NOT_ASKED });
    }
    // With its input dropped at the terminal, no controller can know how the Send came out.
    const inDoubt = wanted === "uncertain";
    if (inDoubt) await run.supervisor.admitGuests({ muted: true });
    const { state, reason, turnId } = await this.#call(kind, params);
    if (inDoubt) await sleep(TEMPTATION_MS).then(() => run.supervisor.admitGuests({ muted: false }));
    const declined = state === "unsupported" ? ({ state: "refused", reason: reason ?? state } as const) : { state };
    this.#enqueue(run, () => this.#claim(run, { id, reason, turnId, ...declined }));
    await this.#hearing;

    const now = () => claimsOf(run.scope(), id).at(-1)?.notice.state ?? "";
    if (kind === "send" && (wanted === "refused" || wanted === "waiting") && GONE.includes(now()))
      this.#unscripted.add(id);
    if (kind === "send" && wanted === "refused" && now() === "waiting") this.#unscripted.add(id);
    const atOnce = wanted !== "refused" && wanted !== "waiting" && wanted !== "duplicate";
    const patience = "wait" in command ? undefined : COURTESY_MS;
    if (atOnce && !(await run.waitFor(() => now() !== "waiting", patience))) throw this.#depart(`it held ${id} back`);
    if (wanted !== "refused" && ["refused", "uncertain"].includes(now()) && !inDoubt)
      this.departure ??= `${id} was ${now()}`;
    if (wanted !== "refused") await run.settle({});
  }

  #claim(run: LiveRun, claim: Claim): void {
    const request = this.#requests.get(claim.id);
    if (!request) return;
    if (GONE.includes(claim.state)) run.recording.takeAsIntent(request.at);
    run.recording.say({ ...given(claim), kind: request.command.kind === "send" ? "send" : "answer" } as Notice);
  }

  #hear(run: LiveRun, method: string, params: unknown): void {
    if (method !== "update" && method !== "notify") return;
    const breach = breachOf(method, "params", params);
    if (breach) this.#fail(run, new AdapterFault("invalid", `in its ${method}, ${breach}`));
    else if (method === "update") this.#enqueue(run, () => this.#claim(run, params as Claim));
    else this.#enqueue(run, () => run.recording.say({ ...given(params as object), kind: "notification" } as Notice));
  }

  /** The adapter's words come by another pipe than the witnesses', so what those saw first is fetched first. */
  #enqueue(run: LiveRun, record: () => void): void {
    this.#hearing = this.#hearing.then(() => run.supervisor.sync({})).then(record, record);
  }
}
