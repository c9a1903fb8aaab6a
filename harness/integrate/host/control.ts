// The control socket, by which a command in any language steers `up`, `exec` or `serve`: JSON-RPC 2.0, line by line.
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import type { JSONRPCError, JSONRPCResponse } from "json-rpc-2.0";
import { isFields } from "../../../profiles/json.js";
import { CompatError, EXIT_CODES, messageOf } from "../../../recorders/error.js";
import { onLines } from "../../../recorders/text.js";
import { lineAnswerer } from "../json-rpc.js";

export const CONTROL_VARIABLE = "AGENT_COMPAT_CONTROL_SOCKET";

/** Parameters come from outside, so a method checks its own. */
export type ControlMethods = Record<string, (params: Record<string, unknown>) => unknown>;

/** An error's code is the exit code that the command line would give for it. */
function describeError(error: unknown): JSONRPCError {
  const known = error instanceof CompatError ? error : null;
  const message = [messageOf(error), known?.cause && messageOf(known.cause), known?.hint].filter(Boolean).join(" ");
  return { code: EXIT_CODES[known?.kind ?? "environment"], message };
}

function byName(params: unknown = {}): Record<string, unknown> {
  if (isFields(params)) return params;
  throw new CompatError("usage", "Give the params by name, as an object.");
}

/** Requests run side by side, so that a wait does not hold up the release that would end it. */
export async function listenForControl(path: string, methods: ControlMethods): Promise<{ close(): void }> {
  const checked = Object.entries(methods).map(([name, method]) => [name, (params: unknown) => method(byName(params))]);
  const answer = lineAnswerer(Object.fromEntries(checked), describeError);
  const clients = new Set<Socket>();
  // `nc` and `socat` close their writing side at once, and still want the reply.
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const replies = new Set<Promise<unknown>>();
    clients.add(client);
    client.on("error", () => client.destroy()).on("close", () => clients.delete(client));
    client.on("end", () => Promise.all(replies).then(() => client.end()));
    onLines(client, (line) => {
      const sent: Promise<unknown> = answer(line).then((reply) => {
        client.write(reply);
        replies.delete(sent);
      });
      replies.add(sent);
    });
  });
  await once(server.listen(path), "listening");
  return {
    close() {
      for (const client of clients) client.destroy();
      server.close();
    },
  };
}

export function callControl(path: string, method: string, params: object): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const socket = connect(path).end(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    const gone = (cause?: unknown) => {
      const hint = 'Check that the "up", "exec" or "serve" that named this socket is still running.';
      reject(new CompatError("environment", `Nothing answered on ${path}.`, { cause, hint }));
    };
    socket.on("error", gone).on("close", () => gone());
    onLines(socket, (line) => {
      const { result, error }: JSONRPCResponse = JSON.parse(line);
      if (!error) return resolve(result);
      const kind = (["check", "environment"] as const).find((each) => EXIT_CODES[each] === error.code) ?? "usage";
      reject(new CompatError(kind, error.message));
    });
  });
}
