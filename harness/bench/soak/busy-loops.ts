import { Worker } from "node:worker_threads";

/** Threads compete for the cores as processes do, and cannot outlive this process however it ends. */
export async function withBusyLoops<T>(count: number, work: () => Promise<T>): Promise<T> {
  const loops = Array.from({ length: count }, () => new Worker("for (;;);", { eval: true }));
  try {
    return await work();
  } finally {
    await Promise.all(loops.map((loop) => loop.terminate()));
  }
}
