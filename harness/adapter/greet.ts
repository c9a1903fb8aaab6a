import { CompatError } from "../../recorders/error.js";
import { PROTOCOL } from "./messages.js";
import { AdapterFault, type AdapterOptions, AdapterProcess } from "./process.js";
import type { Hello } from "./protocol.schema.js";

const HINTS: Partial<Record<AdapterFault["kind"], string>> = {
  crashed: "Check that the command runs by itself from this folder.",
  hung: "Reply with one line of JSON and flush standard output. If it is only slow to start, raise --timeout.",
};

/** Starts an adapter and has it say what it is. Rejects with an `AdapterFault`, and then leaves nothing running. */
export async function startAdapter(options: AdapterOptions): Promise<{ adapter: AdapterProcess; hello: Hello }> {
  const adapter = new AdapterProcess(options);
  try {
    return { adapter, hello: await adapter.call("hello", { protocol: PROTOCOL }) };
  } catch (fault) {
    await adapter.close(0);
    throw fault;
  }
}

/** The first start. If that fails there is nothing to score, and it is the command that is wrong. */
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
