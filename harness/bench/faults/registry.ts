import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { agentRecorder } from "../../../recorders/agents.js";
import { compress } from "../../../recorders/fixture/gzip.js";
import { packTar } from "../../../recorders/fixture/tar.js";
import { packagePlatform } from "../../../recorders/install/platform.js";
import { binaryWithin, type Desk } from "./desk.js";

export interface Registry {
  url: string;
  /** What stands in for the agent's binary. */
  binary: string;
  tarball: Uint8Array;
  /** Answers a request for the tarball. */
  send(response: ServerResponse): void;
  close(): void;
}

/** Serves, on loopback, a small package that is laid out as the release's own. */
export async function startRegistry({ release }: Desk): Promise<Registry> {
  const spec = agentRecorder(release.agent).package.platformSpec(release.version, packagePlatform()) ?? "";
  const [, name, version = ""] = /^(.+)@(.+)$/.exec(spec) ?? [];
  const binary = `#!/bin/sh\n# ${randomBytes(256 * 1024).toString("hex")}\n`;
  const tarball = await compress(
    await packTar([
      ["package/package.json", JSON.stringify({ name, version })],
      [binaryWithin(release), binary],
    ]),
  );
  const server = createServer((request, response) => {
    if (request.url?.endsWith(".tgz")) return registry.send(response);
    const dist = {
      tarball: `${registry.url}/package.tgz`,
      integrity: `sha512-${createHash("sha512").update(tarball).digest("base64")}`,
    };
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({ name, "dist-tags": { latest: version }, versions: { [version]: { name, version, dist } } }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const registry: Registry = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    binary,
    tarball,
    send: (response) => void response.end(tarball),
    close: () => server.close().closeAllConnections(),
  };
  return registry;
}
