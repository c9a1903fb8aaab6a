/**
 * Puts an adapter in our controller's place for one run. What it says goes on the timeline as notices, which are only
 * claims: its input is what the terminal and the app-server's relay saw. If it declines a step, the runner performs it.
 * If it does something allowed that the scenario cannot follow, the run ends there, which is not counted as a miss.
 */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentRecorder } from "../../../recorders/agent.js";
import type { TerminalBuild } from "../../../recorders/terminals/terminal.js";
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import type { Command, CommandOf, Notice } from "../../controller/messages.js";
import { noticesOf } from "../../judge/checks/evidence.js";
import { type ControlledRun, createQueue, type RunController } from "../../live/run-controller.js";
import { StepFailure } from "../../live/waits.js";
import { schemaViolation } from "../adapter/messages.js";
import { AdapterFault, type AdapterOptions, type AdapterProcess, startAdapter } from "../adapter/process.js";
import type { Hello, Method, ParamsOf, ResultOf } from "../adapter/protocol.schema.js";
import {
  claimsOf,
  INPUT_MADE,
  isOwed,
  leavesKeyboard,
  NOT_ASKED,
  NOT_OFFERED,
  outcomeOf,
  promises,
  sentByRunner,
} from "./claims.js";

/** Timeout for an optional notification. */
const OPTIONAL_NOTICE_MS = 2000;
/** How long a controller whose input was dropped is left to try again. */
const RETRY_WINDOW_MS = 3000;
/** The refusals that every controller must make. The others are limits of our own controller. */
const REQUIRED_REFUSALS = ["already_resolved", "already_submitted", "question_retired", "dialog_changed"];

type Request = CommandOf<"send" | "answer" | "approve">;
type Claim = ParamsOf<"update">;

export interface ExternalControllerOptions {
  adapter: AdapterOptions;
  hello: Hello;
  agent: AgentRecorder;
  terminal: TerminalBuild;
}

const withoutNulls = (fields: object) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));

export class ExternalController implements RunController {
  /** The first way in which the adapter broke the protocol. */
  fault: AdapterFault | undefined;
  /** The first allowed way in which it acted differently from our controller. */
  departure: string | undefined;
  /** Its reason for not attaching. */
  refusal: string | undefined;
  readonly #run: ControlledRun;
  readonly #commands: ReturnType<typeof createQueue>;
  readonly #options: ExternalControllerOptions;
  readonly #requests = new Map<string, { command: Request; at: number }>();
  #adapter: AdapterProcess | undefined;
  #recorded: Promise<unknown> = Promise.resolve();
  /** Sends that the script has no reply for, and that it has sent or is waiting to. */
  readonly #unscripted = new Set<string>();

  constructor(run: ControlledRun, options: ExternalControllerOptions) {
    this.#run = run;
    this.#commands = createQueue(run);
    this.#options = options;
  }

  command(command: Command): void {
    const { recording, waits } = this.#run;
    const at = recording.timeline.length;
    recording.append({ type: "command", command });
    this.#commands.add(() => (waits.stopped() ? undefined : this.#execute(command, at)));
  }

  commandThenCrash(command: Command): void {
    this.command(command);
    this.command({ kind: "restart" });
  }

  inputDone(): Promise<void> {
    return this.#commands.drained();
  }

  async allowFor(condition: () => boolean): Promise<void> {
    await this.#run.waits.waitFor(condition, this.#timeoutMs());
    await this.inputDone();
  }

  async #execute(command: Command, at: number): Promise<void> {
    try {
      if (command.kind === "attach") await this.#attach();
      else if (command.kind === "restart") await this.#restart();
      else if (command.kind === "watch") await this.#watch(command.id);
      else if (command.kind === "performed") await this.#watchRunnersTurn(command.id);
      else if (command.kind !== "reconcile" && command.kind !== "probe") await this.#request(command, at);
    } catch (error) {
      if (error instanceof AdapterFault) this.#fail(error);
      throw error;
    }
  }

  async catchUp(): Promise<void> {
    await this.inputDone();
    if (this.#run.waits.stopped()) return;
    await this.#run.supervisor.sync({});
    await this.#recorded;
    this.fault ??= this.#adapter?.takeNoise();
    const { scenario, index } = this.#run.scope();
    const next = scenario.steps[index + 1];
    for (const id of next && !leavesKeyboard(next) ? this.#unscripted : []) {
      const waits = claimsOf(this.#run.scope(), id).at(-1)?.notice.state === "waiting";
      if (!waits || !this.#offers("cancel"))
        throw this.#depart(`it ${waits ? "held" : "sent"} ${id}, which ours refuses`);
      await this.#call("cancel", { id });
      this.#run.recording.addNotice({ kind: "send", id, state: "refused", reason: "cancelled" });
      this.#unscripted.delete(id);
    }
  }

  /** How long the current step waits for the adapter. Undefined gives it the whole timeout. */
  #timeoutMs(): number | undefined {
    const { send, expect } = this.#run.step() ?? {};
    const scope = this.#run.scope();
    const { hello } = this.#options;
    if (send) return promises(hello, "accepted") ? undefined : OPTIONAL_NOTICE_MS;
    if (expect?.dispatched)
      return claimsOf(scope, expect.dispatched).at(-1)?.notice.state === "waiting" ? undefined : 0;
    if (expect?.notified ?? expect?.receipt ?? expect?.accepted)
      return isOwed(scope, hello) ? undefined : OPTIONAL_NOTICE_MS;
    // These are checks of the agent and of our own client, and are not scored.
    return expect?.agent ? OPTIONAL_NOTICE_MS : undefined;
  }

  attribute(event: TimelineEvent): TimelineEvent {
    if (event.type !== "rpc" || event.peer !== "guest" || event.direction !== "to-server") return event;
    // The scenario's own actions connect as external clients too.
    const { action, shell } = this.#run.step() ?? {};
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

  #fail(fault: AdapterFault): void {
    this.fault ??= fault;
    this.#run.waits.stop(new StepFailure(fault.message));
  }

  #depart(how: string): StepFailure {
    this.departure ??= how;
    return new StepFailure(`The script cannot follow: ${how}.`);
  }

  async #attach(): Promise<void> {
    const { adapter: options, terminal } = this.#options;
    const { address: env } = await this.#run.supervisor.admitExternalClients({});
    if (!this.#adapter) {
      const onNotification = (method: string, params: unknown) => this.#onNotification(method, params);
      const { adapter } = await startAdapter({ ...options, onNotification });
      this.#adapter = adapter;
      void adapter.ended.then((fault) => this.#adapter === adapter && this.#fail(fault));
    }
    const { profile, scenario } = this.#run.scope();
    const { root, workspace } = this.#run.supervisor.paths;
    const place = { terminal: terminal.id, terminalBinary: terminal.binary, env, workspace };
    const stateDirectory = join(root, "adapter");
    mkdirSync(stateDirectory, { recursive: true });
    const settings = { stateDirectory, native: scenario.native ?? true };
    const release = { agent: profile.agent, version: profile.version, allowUncovered: true };
    const reply = await this.#call("attach", { ...release, ...place, ...settings });
    if (reply?.state !== "unsupported") return;
    this.refusal = reply.reason ?? "no reason given";
    throw this.#depart(`it would not attach (${this.refusal})`);
  }

  async #restart(): Promise<void> {
    if (!this.#options.hello.keepsState) return;
    await this.close(0);
    await this.#attach();
  }

  async #watch(id: string): Promise<void> {
    const reply = this.#offers("watch") ? await this.#call("watch", { id }) : undefined;
    const watching = reply?.state === "watching";
    // The notice marks where the Watch begins. A declined Watch is noted as best-effort, which need notify nothing.
    const mode = watching ? (reply.mode ?? "exact") : "best-effort";
    this.#run.recording.addNotice({ kind: "watch", id, mode, turnId: reply?.turnId ?? undefined });
  }

  /** A tool that only watches is still scored, on the turn that the runner started for it. */
  async #watchRunnersTurn(id: string): Promise<void> {
    if (this.#offers("send") || this.#requests.get(id)?.command.kind !== "send") return;
    await this.#run.waits.waitFor(() => this.#run.witnessed().running === true, OPTIONAL_NOTICE_MS);
    await this.#watch(id);
  }

  /** The command's params, or null if an external controller is not asked this. */
  #paramsOf({ kind: _, ...params }: Request): ParamsOf<Request["kind"]> | null {
    const scope = this.#run.scope();
    if ("text" in params)
      return scope.profile.notAPrompt(params.text) || sentByRunner(scope, params.id) ? null : params;
    const asked = this.#run.step()?.answer ?? this.#run.step()?.approve;
    const { outcome, reason = "" } = typeof asked === "object" ? asked : {};
    if (outcome === "refused" && !REQUIRED_REFUSALS.includes(reason)) return null;
    if (!params.to) return params;
    // A scenario names a notification as ours does: by its Watch, its kind and its number.
    const [watch, event, nth] = params.to.split("/");
    const alike = noticesOf(scope, "notification").filter(
      ({ notice }) => notice.watch === watch && notice.event === event,
    );
    const to = alike[Number(nth) - 1]?.notice.id;
    return to ? { ...params, to } : null;
  }

  async #request(command: Request, at: number): Promise<void> {
    const { id, kind } = command;
    const wanted = outcomeOf(this.#run.step() ?? {});
    const params = this.#paramsOf(command);
    if (!this.#requests.has(id)) this.#requests.set(id, { command, at });
    if (!params || !this.#offers(kind)) {
      if (params && wanted !== "refused") this.departure ??= `it has no ${kind}`;
      return this.#claim({ id, state: "refused", reason: params ? NOT_OFFERED : NOT_ASKED });
    }
    // With its input dropped at the terminal, no controller can know how the Send came out.
    const inDoubt = wanted === "uncertain";
    if (inDoubt) await this.#run.supervisor.admitExternalClients({ muted: true });
    const { state, reason, turnId } = await this.#call(kind, params);
    if (inDoubt) await sleep(RETRY_WINDOW_MS).then(() => this.#run.supervisor.admitExternalClients({ muted: false }));
    const declined = state === "unsupported" ? ({ state: "refused", reason: reason ?? state } as const) : { state };
    this.#enqueue(() => this.#claim({ id, reason, turnId, ...declined }));
    await this.#recorded;

    const now = () => claimsOf(this.#run.scope(), id).at(-1)?.notice.state ?? "";
    if (kind === "send" && (wanted === "refused" || wanted === "waiting") && INPUT_MADE.includes(now()))
      this.#unscripted.add(id);
    if (kind === "send" && wanted === "refused" && now() === "waiting") this.#unscripted.add(id);
    const atOnce = wanted !== "refused" && wanted !== "waiting" && wanted !== "duplicate";
    const timeoutMs = "wait" in command ? undefined : OPTIONAL_NOTICE_MS;
    if (atOnce && !(await this.#run.waits.waitFor(() => now() !== "waiting", timeoutMs)))
      throw this.#depart(`it held ${id} back`);
    if (wanted !== "refused" && ["refused", "uncertain"].includes(now()) && !inDoubt)
      this.departure ??= `${id} was ${now()}`;
    if (wanted !== "refused") await this.#run.screen.settle({});
  }

  #claim(claim: Claim): void {
    const request = this.#requests.get(claim.id);
    if (!request) return;
    if (INPUT_MADE.includes(claim.state)) this.#run.recording.takeAsIntent(request.at);
    this.#run.recording.addNotice({
      ...withoutNulls(claim),
      kind: request.command.kind === "send" ? "send" : "answer",
    } as Notice);
  }

  #onNotification(method: string, params: unknown): void {
    if (method !== "update" && method !== "notify") return;
    const violation = schemaViolation(method, "params", params);
    if (violation) this.#fail(new AdapterFault("invalid", `in its ${method}, ${violation}`));
    else if (method === "update") this.#enqueue(() => this.#claim(params as Claim));
    else
      this.#enqueue(() =>
        this.#run.recording.addNotice({ ...withoutNulls(params as object), kind: "notification" } as Notice),
      );
  }

  /** The adapter and the supervisor use different pipes, so the supervisor's earlier events are fetched first. */
  #enqueue(record: () => void): void {
    this.#recorded = this.#recorded.then(() => this.#run.supervisor.sync({})).then(record, record);
  }
}
