import type { Profile } from "../../profiles/profile.js";
import { agentRecorder } from "../../recorders/agents.js";
import { CompatError } from "../../recorders/error.js";
import type { AgentIdentity } from "../../recorders/supervisor/contract.js";
import { type FollowedPane, followPane } from "../../recorders/supervisor/watched-pane.js";
import { terminalDriver } from "../../recorders/terminals/drivers.js";
import type { GuestPane } from "../../recorders/terminals/guests.js";
import type { Actor, UntimedEvent } from "../../recorders/timeline/events.schema.js";
import type { Visit } from "../../recorders/visit.js";
import { createObserver, type Observer } from "../controller/observer.js";
import type { View } from "../controller/view.js";
import type { Delivery } from "../record/perform.js";
import type { ParamsOf } from "./protocol.schema.js";

/** An outside tool's connections to one agent and its pane, and what the profile reads through them. */
export class Outlook {
  readonly #profile: Profile;
  readonly #observer: Observer;
  readonly #onChange: () => void;
  #agent: Visit | undefined;
  #pane: { guest: GuestPane; followed: FollowedPane; bound: AgentIdentity } | undefined;
  #flushing: Promise<void> = Promise.resolve();
  #inputs = 0;

  constructor(profile: Profile, onChange: () => void) {
    this.#profile = profile;
    this.#observer = createObserver(profile);
    this.#onChange = onChange;
  }

  /** Joins the pane at this address, in place of any earlier one, and binds the process that is in it now. */
  async open({ terminal, terminalBinary, env }: ParamsOf<"attach">): Promise<void> {
    const { visit } = await terminalDriver(terminal);
    if (!visit) {
      throw new CompatError("usage", `No outside program can reach a ${terminal} pane.`, {
        hint: "Use tmux or herdr.",
      });
    }
    const guest = await visit(env, terminalBinary ?? undefined);
    const earlier = this.#pane;
    this.#pane = undefined;
    await earlier?.guest.close();
    try {
      const emit = (event: UntimedEvent) => this.#see(event);
      const agent = this.#agent ?? (await agentRecorder(this.#profile.agent).visit(env, emit));
      this.#agent = agent;
      // A pane that can no longer be read has no agent in it, as far as anyone can tell.
      const lose = () => {
        if (this.#pane?.guest === guest) emit({ type: "process", role: "agent", ...this.#pane.bound, alive: false });
      };
      const followed = followPane(guest, { emit, adopt: agent.started, lose });
      this.#pane = { guest, followed, bound: await followed.refresh() };
    } catch (error) {
      await guest.close();
      throw error;
    }
    await this.refresh();
  }

  view(): View {
    return this.#observer.view();
  }

  inputsMade(): number {
    return this.#inputs;
  }

  async refresh(): Promise<void> {
    const flush = () => this.#agent?.flush();
    this.#flushing = this.#flushing.then(flush, flush);
    // A pane that cannot be read has been reported as having no agent, until it can be read again.
    const [identity] = await Promise.all([this.#pane?.followed.refresh().catch(() => null), this.#flushing]);
    if (identity?.alive && this.view().agent === null) this.#see({ type: "process", role: "agent", ...identity });
  }

  async deliver(move: Delivery, by: Actor): Promise<void> {
    if (!this.#pane) throw new CompatError("environment", "No pane is attached.");
    if (!("rpc" in move)) return this.#pane.followed.input(move, by, this.#pane.bound);
    if (!this.#agent?.rpc) throw new CompatError("environment", "This agent has no app-server.");
    await this.#agent.rpc(move.rpc, by);
  }

  async close(): Promise<void> {
    await this.#flushing.catch(() => {});
    await Promise.all([this.#pane?.guest.close(), this.#agent?.close()]);
  }

  #see(event: UntimedEvent): void {
    if ((event.type === "input" || event.type === "rpc") && event.by) this.#inputs += 1;
    if (this.#observer.push({ t: 0, ...event })) this.#onChange();
  }
}
