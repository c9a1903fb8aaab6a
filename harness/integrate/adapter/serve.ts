import { createInterface } from "node:readline";
import { type JSONRPCError, JSONRPCErrorCode } from "json-rpc-2.0";
import { CompatError, messageOf } from "../../../recorders/error.js";
import { lineAnswerer } from "../json-rpc.js";
import { schemaViolation } from "./messages.js";
import type { Method, ParamsOf, ResultOf } from "./protocol.schema.js";

export type Handlers = { [Name in Method]?: (params: ParamsOf<Name>) => ResultOf<Name> | Promise<ResultOf<Name>> };

function describeError(error: unknown): JSONRPCError {
  const { InternalError, InvalidParams } = JSONRPCErrorCode;
  if (!(error instanceof CompatError)) return { code: InternalError, message: messageOf(error) };
  const data = { cause: error.cause === undefined ? undefined : messageOf(error.cause), hint: error.hint };
  return { code: error.kind === "usage" ? InvalidParams : InternalError, message: error.message, data };
}

const withCheckedParams = (name: string, handler: (params: never) => unknown) => (params: unknown) => {
  const violation = schemaViolation(name, "params", params);
  if (violation) throw new CompatError("usage", `In ${name}, ${violation}.`);
  return handler(params as never);
};

/** Answers requests in order until the input ends. A bad request gets an error reply, and the next is served. */
export async function serve(input: NodeJS.ReadableStream, write: (line: string) => void, handlers: Handlers) {
  const methods = Object.entries(handlers).map(([name, handler]) => [name, withCheckedParams(name, handler)]);
  const answer = lineAnswerer(Object.fromEntries(methods), describeError);
  for await (const line of createInterface({ input })) {
    const reply = await answer(line);
    if (reply) write(reply);
  }
}
