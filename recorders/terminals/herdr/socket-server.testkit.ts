import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../private-terminal.testkit.js";

/** Listens as Herdr does, for one request on each connection, and leaves the answer to the test. */
export async function socketServer(answer) {
  const path = join(scratchFolder(), "herdr.sock");
  const requests = [];
  const server = createServer((socket) => {
    createInterface({ input: socket }).once("line", (line) => {
      requests.push(JSON.parse(line));
      answer(socket, JSON.parse(line));
    });
  });
  await once(server.listen(path), "listening");
  onTestFinished(() => void server.close());
  return { path, requests };
}

export const replyWith = (socket, reply) => socket.end(`${JSON.stringify(reply)}\n`);
