/**
 * One run of someone else's adapter. It is asked one thing at a time, so whatever goes wrong belongs to that request.
 * After a crash, a hang or a reply out of order, its replies cannot be matched to requests, so it is killed.
 */
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { onExit } from "signal-exit";
import { CompatError } from "../../../recorders/error.js";
import { quote } from "../../judge/checks/evidence.js";
import { lineOf, type Message, messageIn, PROTOCOL, schemaViolation } from "./messages.js";
import type { Hello, Method, ParamsOf, ResultOf } from "./protocol.schema.js";

const HAS_PROCESS_GROUPS = process.platform !== "win32";
const STDERR_KEPT = 600;
/** Output with no line end would otherwise fill memory before the timeout. */
const LONGEST_LINE_BYTES = 64 * 2 ** 20;
/** How long an adapter has to exit by itself, and its pipes to drain once it has. */
const GRACE_MS = 1000;

export class AdapterFault extends Error {
  readonly kind: "crashed" | "hung" | "noise" | "out-of-order" | "invalid" | "error-reply";

  constructor(kind: AdapterFault["kind"], detail: string) {
    super(`${kind}: ${detail}`);
    this.kind = kind;
  }
}

export interface AdapterOptions {
  /** A shell command. */
  command: string;
  timeoutMs: number;
  /** Given what the adapter writes to its standard error. */
  onLog?(text: string): void;
  onNotification?(method: string, params: unknown): void;
}

export class AdapterProcess {
  /** Resolves once it has gone, with what ended it. */
  readonly ended: Promise<AdapterFault>;
  readonly #options: AdapterOptions;
  readonly #child: ChildProcessWithoutNullStreams;
  #pending: { id: number; settle(reply: Message | AdapterFault): void } | undefined;
  #fatal: AdapterFault | undefined;
  #noise: AdapterFault | undefined;
  #stderr = "";
  #lastId = 0;

  constructor(options: AdapterOptions) {
    this.#options = options;
    // In a group of its own, so that ending it ends whatever the shell started.
    const child = spawn(options.command, { shell: true, detached: HAS_PROCESS_GROUPS });
    this.#child = child;
    const forget = onExit(() => this.#signal());
    let unended = 0;
    child.stdin.on("error", () => {});
    createInterface({ input: child.stdout }).on("line", (line) => this.#read(line));
    child.stdout.on("data", (chunk: Buffer) => {
      unended = chunk.includes(0x0a) ? 0 : unended + chunk.length;
      if (unended > LONGEST_LINE_BYTES) this.#fail(new AdapterFault("noise", "it printed a line that never ends"));
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
      options.onLog?.(text);
    });
    child.on("exit", () => {
      this.#signal();
      setTimeout(() => this.#dropPipes(), GRACE_MS).unref();
    });
    child.on("error", (error) => this.#fail(new AdapterFault("crashed", error.message)));
    this.ended = new Promise((resolve) => {
      child.on("close", (code, signal) => {
        forget();
        const words = this.#stderr.trim();
        const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
        this.#fatal ??= new AdapterFault("crashed", `it ${how}${words && `, after saying: ${words}`}`);
        this.#pending?.settle(this.#fatal);
        resolve(this.#fatal);
      });
    });
  }

  /** Why it can take no more requests, once that is so. */
  get fatal(): AdapterFault | undefined {
    return this.#fatal;
  }

  /** The first stray line since this was last asked. Noise does not end the process, or hide a reply. */
  takeNoise(): AdapterFault | undefined {
    const noise = this.#noise;
    this.#noise = undefined;
    return noise;
  }

  /** Rejects only with an `AdapterFault`. */
  async call<Name extends Method>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
    if (this.#fatal) throw this.#fatal;
    const { timeoutMs } = this.#options;
    const id = ++this.#lastId;
    const giveUp = () => this.#fail(new AdapterFault("hung", `no reply to ${method} in ${timeoutMs / 1000} s`));
    const timer = setTimeout(giveUp, timeoutMs);
    const reply = await new Promise<Message | AdapterFault>((settle) => {
      this.#pending = { id, settle };
      this.#child.stdin.write(lineOf({ id, method, params }));
    });
    clearTimeout(timer);
    this.#pending = undefined;
    if (reply instanceof AdapterFault) throw reply;
    if (reply.error) throw new AdapterFault("error-reply", `it answered ${method} with ${quote(reply.error)}`);
    const violation = schemaViolation(method, "result", reply.result);
    if (violation) throw new AdapterFault("invalid", `in its reply to ${method}, ${violation}`);
    return (reply.result ?? null) as ResultOf<Name>;
  }

  /** Closes its input, and kills it if it has not left after `graceMs`. */
  async close(graceMs = GRACE_MS): Promise<void> {
    const timer = setTimeout(() => this.#signal(), graceMs);
    if (graceMs === 0) this.#signal();
    this.#child.stdin.end();
    await this.ended;
    clearTimeout(timer);
  }

  #read(line: string): void {
    if (this.#fatal || line.trim() === "") return;
    const message = messageIn(line);
    if (!message) {
      this.#noise ??= new AdapterFault("noise", `it printed ${quote(line)}; logs belong on standard error`);
    } else if (typeof message.method === "string") {
      this.#options.onNotification?.(message.method, message.params);
    } else if (this.#pending && message.id === this.#pending.id) {
      this.#pending.settle(message);
      this.#pending = undefined;
    } else {
      const awaited = this.#pending ? `request ${this.#pending.id}` : "no request";
      this.#fail(new AdapterFault("out-of-order", `it answered id ${quote(message.id)} while ${awaited} was open`));
    }
  }

  #fail(fault: AdapterFault): void {
    this.#fatal ??= fault;
    this.#pending?.settle(this.#fatal);
    this.#signal();
    this.#dropPipes();
  }

  /** A process that left the group could hold them open for ever. */
  #dropPipes(): void {
    this.#child.stdout.destroy();
    this.#child.stderr.destroy();
  }

  #signal(): void {
    try {
      const { pid, exitCode } = this.#child;
      if (pid && HAS_PROCESS_GROUPS) process.kill(-pid, "SIGKILL");
      else if (pid && exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    } catch {
      // The whole group has gone already.
    }
  }
}

const HINTS: Partial<Record<AdapterFault["kind"], string>> = {
  crashed: "Check that the command runs by itself from this folder.",
  hung: "Reply with one line of JSON and flush standard output. If it is only slow to start, raise --timeout.",
};

/** Starts an adapter and calls `hello`. Rejects with an `AdapterFault`, and then leaves nothing running. */
export async function startAdapter(options: AdapterOptions): Promise<{ adapter: AdapterProcess; hello: Hello }> {
  const adapter = new AdapterProcess(options);
  try {
    return { adapter, hello: await adapter.call("hello", { protocol: PROTOCOL }) };
  } catch (fault) {
    await adapter.close(0);
    throw fault;
  }
}

/** The first start. A failure here is a usage error, since there is nothing to score. */
export async function greet(options: AdapterOptions, needs: readonly string[]): ReturnType<typeof startAdapter> {
  const started = await startAdapter(options).catch((fault) => {
    const hint = fault instanceof AdapterFault && HINTS[fault.kind];
    throw new CompatError("usage", `The adapter did not answer hello: ${options.command}`, {
      cause: fault,
      hint:
        hint || 'Its first reply is like {"jsonrpc":"2.0","id":1,"result":{"name":"my-tool","methods":["screen"]}}.',
    });
  });
  const { name, methods } = started.hello;
  if (needs.some((method) => methods.includes(method))) return started;
  await started.adapter.close();
  throw new CompatError("usage", `${name} offers nothing that this score calls.`, {
    cause: `Its methods are: ${methods.join(", ") || "none"}.`,
    hint: `List ${needs.join(" or ")} in the reply to hello. A reader is scored without --live, a controller with it.`,
  });
}
