import { createServer } from "node:http";
import type { Emit } from "../timeline/events.schema.js";
import { type Listening, listenOnLoopback } from "./loopback.js";

/** Host and port only: the rest of a URL may carry a token. */
function targetOf(address: string): string {
  if (!URL.canParse(address)) return "unknown";
  const { hostname, port, protocol } = new URL(address);
  return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}

/** An HTTP proxy that forwards nothing, and logs where each request was bound. */
export function startRefusingProxy(emit: Emit): Promise<Listening> {
  const server = createServer((request, response) => {
    emit({ type: "outbound", target: targetOf(request.url ?? "") });
    response.writeHead(403, { connection: "close" }).end();
  });
  server.on("connect", (request, socket) => {
    emit({ type: "outbound", target: targetOf(`https://${request.url}`) });
    socket.on("error", () => socket.destroy());
    socket.resume().end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
  });
  return listenOnLoopback(server);
}
