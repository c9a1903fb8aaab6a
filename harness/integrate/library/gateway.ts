// What a gateway's author needs of the scripted model: each request whole, and a place for their own proxy.
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { CompatError } from "../../../recorders/error.js";
import { bridge } from "../../../recorders/model/detour.js";
import type { ModelTraffic } from "./contract.js";
import { requestsIn } from "./model.js";
import type { Slot } from "./session.js";

function proxyAddress(url: unknown) {
  const parsed = typeof url === "string" && URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol === "http:" && !parsed.search && !parsed.username) {
    return { host: parsed.hostname.replace(/^\[|\]$/g, ""), port: Number(parsed.port || 80) };
  }
  throw new CompatError("usage", `${JSON.stringify(url)} cannot be the address of a proxy.`, {
    hint: "Give a plain http:// URL with no query or login, such as http://127.0.0.1:4000.",
  });
}

/** Makes the names of sockets unique, since the agents of a session share a folder. */
let sockets = 0;

export function modelTraffic({ supervisor, builds, events, ended }: Slot): ModelTraffic {
  const newSocket = () => join(supervisor.paths.sockets, `model-${++sockets}.sock`);
  let outside: Promise<string> | undefined;

  async function openOutside(): Promise<string> {
    const path = newSocket();
    await supervisor.connectModel({ listenAt: path });
    const server = await bridge({ host: "127.0.0.1", port: 0 }, { path }, ended);
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  return {
    async requests() {
      const received = await supervisor.receivedRequests({});
      const own = events.filter(({ instance }) => instance === undefined);
      return requestsIn(builds.installed.agent, own).flatMap(({ number, ...summary }) => {
        const whole = received[number - 1];
        return whole ? { ...summary, ...whole } : [];
      });
    },
    modelUrl() {
      outside ??= openOutside();
      return outside;
    },
    async proxy(url) {
      const [address, socket] = [proxyAddress(url), newSocket()];
      ended.throwIfAborted();
      await bridge({ path: socket }, address, ended);
      await supervisor.connectModel({ detour: { url, socket } });
    },
  };
}
