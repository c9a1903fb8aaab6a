/**
 * The life of a supervisor process: it says hello, opens one run, answers calls, and cleans up when its standard input
 * closes, a signal arrives or its own code throws. Exit code 0 tells the parent that nothing is left.
 */
import { setTimeout as delay } from "node:timers/promises";
import { CompatError } from "../error.js";
import { startRefusingProxy } from "../model/proxy.js";
import { clearedEnvironment } from "../sandbox/environment.js";
import { createRunFolders, createRunRoot } from "../sandbox/folders.js";
import { erase, type Footprint, processesOf, type Trace } from "../sandbox/footprint.js";
import { isEarlier, startTimeOf } from "../sandbox/processes.js";
import { onLines } from "../text.js";
import type { Emit } from "../timeline/events.schema.js";
import { supervisorCalls } from "./calls.js";
import type { SupervisorCalls } from "./contract.js";
import type { Registry, Run } from "./run.js";
import { type Opening, type Report, type Request, reporterTo, toWire } from "./wire.js";

/** How long the agents' recipes and the terminal get to close, before everything is killed. */
const CLOSING_DEADLINE_MS = 2000;

export function serve(registry: Registry): void {
  // Node hands this on to every child, whatever environment it is given. Our own coverage is written all the same.
  delete process.env.NODE_V8_COVERAGE;

  const footprint: Footprint = { supervisor: process.pid, namespace: null, traces: [] };
  const ownStartTime = startTimeOf(process.pid) ?? "0";
  const closers: (() => Promise<void>)[] = [];
  let calls: SupervisorCalls | undefined;
  let ending = false;

  const send = reporterTo(process.stdout);
  // Events during the teardown are not the agent's behaviour, so they are dropped.
  const report = (message: Report) => ending || send(message);
  const emit: Emit = (event) => void report({ type: "event", event });
  const lose = (error: unknown) => void report({ type: "lost", error: toWire(error) });

  const proxyStarting = startRefusingProxy(emit);
  // A failure is reported when the run is opened.
  proxyStarting.catch(() => {});

  function addTrace(trace: Trace): void {
    footprint.traces.push(trace);
    send({ type: "trace", trace });
  }

  function adopt(pid: number): void {
    const startTime = startTimeOf(pid);
    // A terminal may report a wrong pid. A process that is older than this one cannot belong to its run.
    if (startTime !== null && !isEarlier(startTime, ownStartTime)) addTrace({ pid, startTime });
  }

  async function open({ terminal, look, locale, namespace }: Opening): Promise<void> {
    footprint.namespace = namespace;
    const root = createRunRoot();
    addTrace({ path: root });
    const paths = createRunFolders(root);
    const proxy = await proxyStarting;
    const env = clearedEnvironment(paths, proxy.url);
    if (locale === false) delete env.LANG;
    const run: Run = {
      ...registry,
      terminal,
      look,
      paths,
      env,
      proxyUrl: proxy.url,
      emit,
      lose,
      adopt,
      adoptDescendants,
      adoptMarked: () => addTrace({ mark: root }),
      removeLater: (path) => addTrace({ path }),
      onClose: (close) => void closers.unshift(close),
    };
    calls = supervisorCalls(run);
    report({ type: "ready", paths });
  }

  function adoptDescendants(): void {
    if (footprint.namespace !== null) return;
    for (const { pid, startTime } of processesOf(footprint)) addTrace({ pid, startTime });
  }

  async function answer(id: number, method: keyof SupervisorCalls, argument: unknown): Promise<void> {
    try {
      if (!calls) throw new Error(`"${method}" was called before the run was open.`);
      report({ type: "result", id, value: await calls[method](argument as never) });
    } catch (error) {
      report({ type: "error", id, error: toWire(error) });
    }
  }

  async function closeInTurn(): Promise<void> {
    adoptDescendants();
    for (const close of closers) await close().catch(() => {});
  }

  async function end(reason?: unknown): Promise<void> {
    if (ending) return;
    if (reason !== undefined) lose(reason);
    ending = true;
    let code = 1;
    try {
      await Promise.race([closeInTurn(), delay(CLOSING_DEADLINE_MS)]);
      erase(footprint);
      code = 0;
    } finally {
      process.exit(code);
    }
  }

  onLines(process.stdin, (line) => {
    const request: Request = JSON.parse(line);
    if (ending) return;
    if ("open" in request) open(request.open).catch(end);
    else void answer(request.id, request.method, request.argument);
  });
  process.stdin.on("end", () => end()).on("error", () => end());
  process.stdout.on("error", () => end());
  process.on("uncaughtException", end);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"]) {
    process.on(signal, () => end(new CompatError("environment", `The run's supervisor was stopped by ${signal}.`)));
  }
  send({ type: "hello" });
}
