// One of the threads of `inThreads`. It answers each input in turn, until it is ended.
import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { CompatError, messageOf } from "../../recorders/error.js";
import type { Reply } from "./threads.js";

const run: (input: unknown) => Promise<unknown> = (await import(workerData.module))[workerData.name];

async function replyTo(input: unknown): Promise<Reply<unknown>> {
  try {
    return { output: await run(input) };
  } catch (error) {
    if (!(error instanceof CompatError)) throw error;
    const { kind, message, cause, hint } = error;
    return { failure: { kind, message, cause: cause === undefined ? cause : messageOf(cause), hint } };
  }
}

const port = parentPort as MessagePort;
for await (const [input] of on(port, "message")) port.postMessage(await replyTo(input));
