import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { type RawData, type WebSocket, WebSocketServer } from "ws";
import { dial, messageIn, type Wire } from "./connection.js";
import { type Fields, textAt } from "./json.js";
import { sidePromptFilter } from "./side-prompts.js";

/** The names under which the front end introduces itself: on its real connection, and on its probes. */
const FRONT_END = /^codex[-_](?:tui|cli_rs|app_server_daemon)/;

export interface RelayOptions {
  wire: Wire;
  /** Where clients look for the backend. */
  listen: string;
  /** Resolves with the backend's socket when it listens. */
  backend(): Promise<string>;
  /** Called after each message to the front end. */
  onFrontEnd(message: Fields): void;
}

function pipe(near: WebSocket, far: WebSocket, { wire, onFrontEnd }: RelayOptions): void {
  const withoutSidePrompts = sidePromptFilter();
  let tag: { peer: string; connection: number } | undefined;

  function forward(to: WebSocket, direction: "to-server" | "from-server", data: RawData, binary: boolean): void {
    const message = messageIn(data);
    const name = textAt(message, "params", "clientInfo", "name") ?? "";
    tag ??= { peer: FRONT_END.test(name) ? "tui" : "guest", connection: wire.nextConnection() };
    wire.emit({ type: "rpc", ...tag, direction, message: tag.peer === "tui" ? withoutSidePrompts(message) : message });
    to.send(data, { binary });
    if (tag.peer === "tui" && direction === "from-server") onFrontEnd(message);
  }

  near.on("message", (data, binary) => forward(far, "to-server", data, binary));
  far.on("message", (data, binary) => forward(near, "from-server", data, binary));
  near.on("error", () => near.terminate());
  far.on("close", () => near.close());
  near.on("close", () => {
    far.removeAllListeners("message").close();
    if (tag) wire.emit({ type: "rpc.closed", ...tag });
  });
}

/** Stands where Codex looks for its backend, and logs what passes. A client is let in only once the backend has. */
export async function startRelay(options: RelayOptions): Promise<{ close(): void }> {
  const clients = new WebSocketServer({ noServer: true, perMessageDeflate: false });
  const server = createServer((_request, response) => response.writeHead(426).end());
  server.on("upgrade", async (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    try {
      const far = dial(await options.backend(), request.url);
      far.on("error", () => far.terminate());
      socket.on("close", () => far.close());
      await once(far, "open");
      clients.handleUpgrade(request, socket, head, (near) => pipe(near, far, options));
    } catch {
      socket.destroy();
    }
  });
  mkdirSync(dirname(options.listen), { recursive: true, mode: 0o700 });
  await once(server.listen(options.listen), "listening");
  return {
    close() {
      for (const client of clients.clients) client.terminate();
      server.close();
    },
  };
}
