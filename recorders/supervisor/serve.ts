/**
 * The life of a supervisor process: it says hello, opens one run, answers calls, and clears up when its standard input
 * closes, a signal arrives or its own code throws. Exit code 0 tells the parent that nothing is left.
 */
import { setTimeout as delay } from "node:timers/promises";
import { CompatError } from "../error.js";
import { startRefusingProxy } from "../model/proxy.js";
import { clearedEnvironment } from "../sandbox/environment.js";
import { createRunRoot, furnishRunRoot } from "../sandbox/folders.js";
import { erase, type Footprint, processesOf, type Trace } from "../sandbox/footprint.js";
import { isEarlier } from "../sandbox/process-listings.js";
import { startTimeOf } from "../sandbox/processes.js";
import type { Emit } from "../timeline/events.schema.js";
import { supervisorCalls } from "./calls.js";
import type { SupervisorCalls } from "./contract.js";
import type { Registry, Run } from "./run.js";
import { type Opening, onLines, type Report, type Request, reporterTo, toWire } from "./wire.js";

/** How long the agents' recipes and the terminal get to close, before everything is killed. */
const CLOSING_DEADLINE_MS = 2000;

export function serve(registry: Registry): void {
  // Node hands this on to every child, whatever environment it is given. Our own coverage is written all the same.
  delete process.env.NODE_V8_COVERAGE;

  const footprint: Footprint = { supervisor: process.pid, namespace: null, traces: [] };
  const born = startTimeOf(process.pid) ?? "0";
  const closers: (() => Promise<void>)[] = [];
  let calls: SupervisorCalls | undefined;
  let ending = false;

  const send = reporterTo(process.stdout);
  // What the clearing up does to an agent is no part of its behaviour.
  const tell = (report: Report) => ending || send(report);
  const emit: Emit = (event) => void tell({ type: "event", event });
  const lose = (error: unknown) => void tell({ type: "lost", error: toWire(error) });

  const refusing = startRefusingProxy(emit);
  // A failure is reported when the run is opened.
  refusing.catch(() => {});

  function leave(trace: Trace): void {
    footprint.traces.push(trace);
    send({ type: "trace", trace });
  }

  function adopt(pid: number): void {
    const startTime = startTimeOf(pid);
    // A pid may be a terminal's word for it. Whatever is older than this process cannot be part of its run.
    if (startTime !== null && !isEarlier(startTime, born)) leave({ pid, startTime });
  }

  async function open({ terminal, look, locale, namespace }: Opening): Promise<void> {
    footprint.namespace = namespace;
    const root = createRunRoot();
    leave({ path: root });
    const paths = furnishRunRoot(root);
    const proxy = await refusing;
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
      removeLater: (path) => leave({ path }),
      onClose: (close) => void closers.unshift(close),
    };
    calls = supervisorCalls(run);
    tell({ type: "ready", paths });
  }

  function adoptDescendants(): void {
    if (footprint.namespace !== null) return;
    for (const { pid, startTime } of processesOf(footprint)) leave({ pid, startTime });
  }

  async function answer(id: number, method: keyof SupervisorCalls, argument: unknown): Promise<void> {
    try {
      if (!calls) throw new Error(`"${method}" was called before the run was open.`);
      tell({ type: "result", id, value: await calls[method](argument as never) });
    } catch (error) {
      tell({ type: "error", id, error: toWire(error) });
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
