/**
 * The harness's side of a supervisor. The supervisor cleans up when its standard input closes, which also happens
 * when this process is killed. If the supervisor is the one killed, this side cleans up from the traces it was sent.
 */
import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import type { RunPaths } from "../agent.js";
import { CompatError } from "../error.js";
import { packagePath } from "../package-path.js";
import { SYSTEM_PATH } from "../sandbox/environment.js";
import { erase, type Footprint } from "../sandbox/footprint.js";
import { probeNetworkNamespace } from "../sandbox/network.js";
import { networkNamespaceOf } from "../sandbox/processes.js";
import { onLines } from "../text.js";
import type { Supervisor, SupervisorCalls, SupervisorOptions } from "./contract.js";
import { encode, fromWire, type Report } from "./wire.js";

const ENTRY = packagePath("dist/recorders/supervisor/entry.js");
/** After this, a supervisor that was asked to close is taken to be stuck, and killed. */
const CLOSE_DEADLINE_MS = 15_000;
const STDERR_KEPT = 4000;

function deferred<T>() {
  let resolve: (value: T) => void = () => {};
  let reject: (error: unknown) => void = () => {};
  const promise = new Promise<T>((onValue, onError) => {
    resolve = onValue;
    reject = onError;
  });
  return { promise, resolve, reject };
}

/** Starts a supervisor, in a network namespace where there can be one. `script` is a module that calls `serve`. */
export async function startSupervisor(options: SupervisorOptions, script = ENTRY): Promise<Supervisor> {
  const network = await probeNetworkNamespace();
  const [program = "", ...args] = [...(network.available ? network.prefix : []), process.execPath, script];
  // In a session of its own, it does not get the terminal's Ctrl+C.
  const child = spawn(program, args, { cwd: "/", env: { PATH: SYSTEM_PATH }, detached: true });
  const ready = deferred<RunPaths>();
  const lost = deferred<Error>();
  const gone = deferred<Error | null>();
  const pending = new Map<number, ReturnType<typeof deferred<unknown>>>();
  let footprint: Footprint | undefined;
  let namespaceHandle: number | undefined;
  let calls = 0;
  let stderr = "";
  let closing = false;
  let ended = false;
  let failure: Error | undefined;

  function fail(error: Error): void {
    failure ??= error;
    if (!closing) lost.resolve(failure);
  }

  function open(supervisor: number): void {
    let namespace = network.available ? networkNamespaceOf(supervisor) : null;
    // Everything in the run's namespace is killed with it, so it must not be ours.
    if (namespace === networkNamespaceOf(process.pid)) namespace = null;
    if (namespace) namespaceHandle = openSync(`/proc/${supervisor}/ns/net`, "r");
    footprint = { supervisor, namespace, traces: [] };
    const { terminal, look, locale = true } = options;
    child.stdin.write(encode({ open: { terminal, look, locale, namespace } }));
  }

  function receive(report: Report): void {
    if (report.type === "event") options.onEvent(report.event);
    else if (report.type === "hello") open(child.pid ?? Number.NaN);
    else if (report.type === "ready") ready.resolve(report.paths);
    else if (report.type === "trace") footprint?.traces.push(report.trace);
    else if (report.type === "lost") fail(fromWire(report.error));
    else {
      if (report.type === "result") pending.get(report.id)?.resolve(report.value);
      else pending.get(report.id)?.reject(fromWire(report.error));
      pending.delete(report.id);
    }
  }

  function cleanUp(): Error | null {
    try {
      if (footprint) erase(footprint);
      return null;
    } catch (cause) {
      return new CompatError("environment", "Could not remove the run's files.", {
        cause,
        hint: "Remove them by hand.",
      });
    }
  }

  onLines(child.stdout, (line) => {
    try {
      receive(JSON.parse(line));
    } catch (error) {
      fail(error instanceof Error ? error : new Error(String(error)));
      child.stdin.end();
    }
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-STDERR_KEPT);
  });
  // A write fails only if the supervisor has ended, which `close` reports.
  child.stdin.on("error", () => {});
  child.on("error", (cause) => fail(new CompatError("environment", "Could not start the supervisor.", { cause })));
  // One of its children may hold its pipes open, so this cannot wait for the last of its messages.
  child.on("exit", (code) => code === 0 || cleanUp());
  child.on("close", (code, signal) => {
    ended = true;
    const leftover = code === 0 ? null : cleanUp();
    if (namespaceHandle !== undefined) closeSync(namespaceHandle);
    fail(closing ? closedError() : endedError(signal ?? `exit code ${code}`, stderr));
    for (const waiter of [ready, ...pending.values()]) waiter.reject(failure);
    gone.resolve(leftover);
  });

  const call =
    <Name extends keyof SupervisorCalls>(method: Name) =>
    (argument: unknown) => {
      const answer = deferred<unknown>();
      if (closing || ended) answer.reject(failure ?? closedError());
      else {
        pending.set(++calls, answer);
        child.stdin.write(encode({ id: calls, method, argument }));
      }
      return answer.promise as ReturnType<SupervisorCalls[Name]>;
    };

  return {
    paths: await ready.promise,
    isolation: { environment: "cleared", home: "fresh", network: footprint?.namespace ? "namespace" : "proxy" },
    lost: lost.promise,
    start: call("start"),
    input: call("input"),
    rpc: call("rpc"),
    sync: call("sync"),
    admitExternalClients: call("admitExternalClients"),
    adopt: call("adopt"),
    release: call("release"),
    receivedRequests: call("receivedRequests"),
    connectModel: call("connectModel"),
    extendScript: call("extendScript"),
    resize: call("resize"),
    kill: call("kill"),
    respawn: call("respawn"),
    action: call("action"),
    run: call("run"),
    child: call("child"),
    versionFiles: call("versionFiles"),
    async close() {
      closing = true;
      child.stdin.end();
      const stuck = setTimeout(() => child.kill("SIGKILL"), CLOSE_DEADLINE_MS);
      const leftover = await gone.promise;
      clearTimeout(stuck);
      if (leftover) throw leftover;
    },
  };
}

const closedError = () => new CompatError("environment", "The run has been closed.");

const endedError = (how: string, stderr: string) =>
  new CompatError("environment", `The run's supervisor ended unexpectedly (${how}).`, {
    cause: stderr.trim() || undefined,
    hint: "Run it again. If the machine is short of memory, use fewer --jobs.",
  });
