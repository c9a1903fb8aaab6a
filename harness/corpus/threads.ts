import { on } from "node:events";
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { CompatError, type ErrorKind } from "../../recorders/error.js";

/** A thread takes seconds to load and compile the code, and some 80 MB. */
const FIXTURES_PER_THREAD = 400;
const MOST_THREADS = 4;
/** How many inputs wait at each thread: enough that none stands idle, and few, since their outputs are held. */
const QUEUED = 3;

/** A function, and the URL of a module that exports it by its own name. What it takes and gives is cloned. */
export interface Task<Input, Output> {
  module: string;
  run(input: Input): Promise<Output>;
}

/** A cloned error loses its class. */
export type Reply<Output> =
  | { output: Output }
  | { failure: { kind: ErrorKind; message: string; cause: string | undefined; hint: string | undefined } };

export function threadsFor(fixtures: number): number {
  return Math.min(availableParallelism(), MOST_THREADS, Math.floor(fixtures / FIXTURES_PER_THREAD));
}

/** The task's output for each input, in order. With fewer than two threads, the caller's own does the work. */
export async function* inThreads<Input, Output>(
  task: Task<Input, Output>,
  inputs: readonly Input[],
  count: number,
): AsyncGenerator<Output> {
  if (count < 2) {
    for (const input of inputs) yield await task.run(input);
    return;
  }
  // Each thread compiles the code for itself, and with every core busy that is a third of the time. In Node 20's V8,
  // not inlining saves a seventh of the whole.
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--no-turbo-inlining");
  const workerData = { module: task.module, name: task.run.name };
  const workers = Array.from(
    { length: count },
    () => new Worker(new URL("thread.js", import.meta.url), { workerData }),
  );
  const replies = workers.map((worker) => on(worker, "message"));
  try {
    for (let given = 0, asked = 0; given < inputs.length; given++) {
      for (; asked < Math.min(inputs.length, given + count * QUEUED); asked++) {
        workers[asked % count]?.postMessage(inputs[asked]);
      }
      const reply: Reply<Output> = (await replies[given % count]?.next())?.value[0];
      if ("failure" in reply) throw new CompatError(reply.failure.kind, reply.failure.message, reply.failure);
      yield reply.output;
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
