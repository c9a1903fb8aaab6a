/**
 * Puts a user's proxy between the agent and the scripted model. The agent and the model are in a network namespace that
 * the proxy is outside of, so both hops cross it on Unix sockets:
 *
 *     agent -> model's port -> socket -> | -> proxy -> a port outside -> | -> socket -> model
 */
import { once } from "node:events";
import { type IncomingMessage, request, type ServerResponse } from "node:http";
import { connect, createServer, type ListenOptions, type NetConnectOpts, type Server } from "node:net";
import { pipeline } from "node:stream";
import { messageOf } from "../error.js";

export interface Detour {
  /** The proxy's base URL, which gives a request its host and the start of its path. */
  url: string;
  /** A socket that leads to the proxy. */
  socket: string;
}

/** Inside: passes one of the agent's requests on, and streams the proxy's response back. */
export function forward(incoming: IncomingMessage, response: ServerResponse, { url, socket }: Detour): void {
  const { host, pathname } = new URL(url);
  const outgoing = request({
    socketPath: socket,
    agent: false,
    method: incoming.method,
    path: pathname.replace(/\/$/, "") + incoming.url,
    headers: { ...incoming.headers, host },
  });
  outgoing.on("response", (reply) => {
    response.writeHead(reply.statusCode ?? 502, reply.rawHeaders).flushHeaders();
    pipeline(reply, response, () => {});
  });
  outgoing.on("error", (error) => {
    if (response.headersSent) return void response.destroy();
    response.writeHead(502, { "content-type": "text/plain" });
    response.end(`The proxy at ${url} did not answer: ${messageOf(error)}`);
  });
  response.on("close", () => outgoing.destroy());
  incoming.pipe(outgoing);
}

/** Joins each connection to `from` with a new one to `to`, until `signal` is aborted. */
export async function bridge(from: ListenOptions, to: NetConnectOpts, signal: AbortSignal): Promise<Server> {
  const server = createServer((client) => pipeline(client, connect(to), client, () => {}));
  await once(server.listen({ ...from, signal }), "listening");
  return server;
}
