import { copyFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../../recorders/error.js";
import { busyMs, type News, type Orders } from "./orders.js";

/** A case is ended after so much processor time, or so long on the clock if it waits for something. */
const HANG = { busyMs: 15_000, clockMs: 300_000 };
const HEAP_MB = 1024;

/** Runs cases until they, or the processor time, are used up. A worker that has to be ended is followed by another. */
export async function fuzz(orders: Orders, budgetMs: number, onCase: (news: News) => void): Promise<void> {
  const deadline = busyMs() + budgetMs;
  for (let { from } = orders; from < orders.to && busyMs() < deadline; ) {
    const ended = await work({ ...orders, from }, deadline, onCase);
    if (!ended) return;
    copyFileSync(orders.input, `${orders.input}-${orders.seed}-${ended.index}`);
    onCase(ended);
    from = ended.index + 1;
  }
}

/** Gives the case that cost the worker its life, if one did. */
function work(orders: Orders, deadline: number, onCase: (news: News) => void): Promise<News | null> {
  const worker = new Worker(new URL("./cases.js", import.meta.url), {
    workerData: orders,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, stackSizeMb: 1 },
  });
  let running: { news: News; busy: number; clock: number } | null = null;
  let fault: string | null = null;
  let stopping = false;
  function stop(why: string | null): void {
    if (stopping) return;
    [stopping, fault] = [true, why];
    void worker.terminate();
  }
  const watch = setInterval(() => {
    if (!running) return;
    if (busyMs() - running.busy > HANG.busyMs || performance.now() - running.clock > HANG.clockMs) stop("It hung.");
  }, 500);

  worker.on("error", (error) => stop(messageOf(error)));
  worker.on("message", (news: News) => {
    if (stopping) return;
    running = news.outcome === "started" ? { news, busy: busyMs(), clock: performance.now() } : null;
    if (running) return;
    onCase(news);
    if (busyMs() > deadline) stop(null);
  });
  return new Promise((resolve, reject) => {
    worker.on("exit", () => {
      clearInterval(watch);
      if (running) resolve({ ...running.news, outcome: "failed", fault: fault ?? "It never came to an end." });
      else if (fault) reject(new Error(`The fuzzer itself failed: ${fault}`));
      else resolve(null);
    });
  });
}
