import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { dial } from "../../../recorders/codex/connection.js";
import { herdrClient } from "../../../recorders/terminals/herdr/client.js";
import { loadFixtures, serveFixture } from "../../index.js";

export const CORPUS = join(import.meta.dirname, "../../../fixtures");

export async function recorded(scenario, filter = {}) {
  return (await loadFixtures({ corpus: CORPUS, agent: "codex", version: "0.159.2", scenario, ...filter }))[0];
}

export async function serving(fixture, options = {}) {
  const served = await serveFixture(fixture, options);
  onTestFinished(served.close);
  return served;
}

/** A client of the app-server, whose ids are nothing like the recorded ones. */
export async function appServerClient({ env }) {
  const socket = dial(env.AGENT_COMPAT_APP_SERVER_SOCKET);
  const heard = [];
  let requests = 0;
  socket.on("message", (data) => heard.push(JSON.parse(data)));
  await once(socket, "open");
  async function hears(wanted) {
    while (!heard.some(wanted)) await once(socket, "message");
    return heard.find(wanted);
  }
  const write = (message) => socket.send(JSON.stringify(message));
  function request(method, params) {
    const id = `mine-${++requests}`;
    write({ id, method, params });
    return hears((message) => message.id === id);
  }
  const notice = (method) => hears((message) => message.method === method);
  expect(await request("initialize", { clientInfo: { name: "mine", version: "9" } })).toHaveProperty(
    "result.userAgent",
  );
  write({ method: "initialized" });
  return {
    socket,
    heard,
    hears,
    write,
    request,
    notice,
    /** The reply to a request comes after everything that was sent before it. */
    drain: () => request("initialize", {}),
    async follow() {
      const threadId = (await notice("thread/started")).params.thread.id;
      expect(await request("thread/resume", { threadId, excludeTurns: true })).toHaveProperty(
        "result.thread.id",
        threadId,
      );
      return threadId;
    },
  };
}

export function paneClient({ env }) {
  const client = herdrClient(env.AGENT_COMPAT_HERDR_SOCKET, () => {});
  const call = (method, params = {}) => client.call(method, { pane_id: env.AGENT_COMPAT_HERDR_PANE, ...params });
  return { call, text: async () => (await call("pane.read", { source: "visible" })).read.text };
}
