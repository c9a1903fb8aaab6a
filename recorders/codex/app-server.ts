import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { at, type Fields } from "../../profiles/json.js";
import type { Installed, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { openFilesOf } from "../sandbox/processes.js";
import type { Actor } from "../timeline/events.schema.js";
import { type Backend, claimSocket, findManagedBackend, hasThreadLock, startBackend } from "./backend.js";
import type { Recipe } from "./config.js";
import { Connection, type Wire } from "./connection.js";
import { controlSocketIn, prepareDaemon } from "./daemon.js";
import { type Follower, follow } from "./follower.js";
import { startRelay } from "./relay.js";

/** How long a flush waits for the recorder's client: a stuck backend must not stop the recording. */
const SETTLE_MS = 5000;
/** How long the front end gets to reach a new backend first. 0.146.0 exits when it loses the old one. */
const FRONT_END_WAIT_MS = 5000;
const DAEMON_POLL_MS = 100;

const within = (ms: number, work: Promise<unknown>) => Promise.race([work, delay(ms, undefined, { ref: false })]);

/** The backend behind one front end, with the relay in front of it and the recorder's client on it. */
export class AppServer {
  /** Where Codex, and anyone else, looks for the backend. */
  readonly socket: string;
  readonly #context: LaunchContext;
  readonly #recipe: Recipe;
  readonly #home: string;
  readonly #env: Record<string, string>;
  readonly #wire: Wire;
  #backend: Backend | null = null;
  #replacing: Promise<unknown> = Promise.resolve();
  #relay: { close(): void } | undefined;
  #follower: Promise<Follower | null> | null = null;
  #onAttach: (() => void) | undefined;
  #daemonWatch: NodeJS.Timeout | undefined;
  #daemonPolls = 0;
  #reported = "";

  constructor(context: LaunchContext, recipe: Recipe, home: string, env: Record<string, string>) {
    let connections = 0;
    this.socket = controlSocketIn(home);
    this.#context = context;
    this.#recipe = recipe;
    this.#home = home;
    this.#env = env;
    this.#wire = { emit: context.emit, nextConnection: () => ++connections };
  }

  get pids(): number[] {
    return this.#backend ? [this.#backend.pid] : [];
  }

  async start(): Promise<void> {
    prepareDaemon(this.#context, this.#home);
    // A daemon that the front end starts for itself listens there.
    claimSocket(this.#context, this.socket);
    if (this.#recipe.server === "managed") {
      this.#daemonWatch = setInterval(() => this.#findDaemon(), DAEMON_POLL_MS).unref();
    }
    if (this.#recipe.server !== "shared") return;
    await this.#startBackend(this.#context.backend);
    this.#relay = await startRelay({
      wire: this.#wire,
      listen: this.socket,
      backend: () => this.#replacing.then(() => this.#required().socket),
      onFrontEnd: (message) => {
        // The backend names itself after its first client, so the recorder's waits until it has the front end's name.
        if (/^codex-tui\//.test(String(at(message, "result", "userAgent")))) this.#attach();
        this.nudge();
      },
    });
  }

  async #startBackend(installed: Installed): Promise<void> {
    this.#backend = await startBackend(this.#context, installed, this.#env, () => this.#report());
    this.#report();
  }

  async #findDaemon(): Promise<void> {
    this.#backend ??= findManagedBackend(this.#context, this.#home, this.socket);
    this.#report();
    if (!this.#backend) return;
    // Nothing shows the front end's handshake here, but the lock on its first thread comes after it.
    const waited = ++this.#daemonPolls * DAEMON_POLL_MS > FRONT_END_WAIT_MS;
    if ((waited || hasThreadLock(this.#home)) && (await this.#attach())) clearInterval(this.#daemonWatch);
  }

  #required(): Backend {
    if (this.#backend) return this.#backend;
    throw new CompatError("usage", "This Codex has no app-server to connect to.", {
      cause: `The recipe's server is "${this.#recipe.server}".`,
      hint: 'Use the "shared" server.',
    });
  }

  #attach(): Promise<Follower | null> {
    this.#follower ??= follow(this.#wire, this.#required().socket, this.#recipe.pageSize).catch(() => {
      this.#follower = null;
      return null;
    });
    this.#onAttach?.();
    return this.#follower;
  }

  async #detach(): Promise<void> {
    const follower = await this.#follower;
    this.#follower = null;
    await follower?.connection.close();
  }

  #report(): void {
    if (!this.#backend) return;
    const { pid, startTime, version } = this.#backend;
    const alive = this.#backend.alive();
    const open = alive ? openFilesOf(pid) : [];
    const openTranscripts = open.filter((file) => /^rollout-.*\.jsonl$/.test(basename(file))).sort();
    const identity = { alive, pid, startTime, version, openTranscripts };
    if (this.#reported === JSON.stringify(identity)) return;
    this.#reported = JSON.stringify(identity);
    this.#context.emit({ type: "process", role: "backend", ...identity });
  }

  nudge(): void {
    void this.#follower?.then((follower) => follower?.nudge());
  }

  async flush(): Promise<void> {
    await within(
      SETTLE_MS,
      Promise.resolve(this.#follower).then((follower) => follower?.settled()),
    );
    this.#report();
  }

  async send(message: Fields, by: Actor): Promise<void> {
    const connection = (await this.#attach())?.connection;
    if (!connection?.isOpen) throw new CompatError("environment", "The connection to Codex's backend has ended.");
    connection.send(message, by);
  }

  /** Makes one request on a connection of its own, as another program would. */
  async requestAsExternalClient(method: string, params: unknown): Promise<Fields> {
    const client = await Connection.open(this.#wire, this.#required().socket, "guest", () => {});
    const { id: _id, ...reply } = await client.request(method, params);
    await client.close();
    return reply;
  }

  /** The recorder's client stays away until it is told to reconnect, or has a message to send. */
  disconnect(): Promise<void> {
    return this.#detach();
  }

  async reconnect(): Promise<void> {
    await this.#detach();
    await this.#attach();
    await this.flush();
  }

  async replaceBackend(installed: Installed): Promise<void> {
    if (this.#recipe.server !== "shared") {
      throw new CompatError("usage", "Only a shared backend can be replaced.", { hint: 'Use the "shared" server.' });
    }
    const attached = new Promise<void>((resolve) => {
      this.#onAttach = resolve;
    });
    this.#replacing = (async () => {
      await this.#required().stop();
      await this.#detach();
      this.#report();
      await this.#startBackend(installed);
    })();
    await this.#replacing;
    await within(FRONT_END_WAIT_MS, attached);
    await this.#attach();
    await this.flush();
  }

  async close(): Promise<void> {
    clearInterval(this.#daemonWatch);
    this.#relay?.close();
    this.#backend ??= findManagedBackend(this.#context, this.#home, this.socket);
    await this.#backend?.stop();
    await this.#detach();
  }
}
