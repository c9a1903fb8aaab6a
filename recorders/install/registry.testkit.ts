import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import tar from "tar-stream";
import { onTestFinished, vi } from "vitest";
import { scratchFolder } from "../fixture/fixture.testkit.js";

/** A function of nothing else, so that its source can be given to a child process. */
export const makeTool = () => ({
  id: "tool",
  title: "Tool",
  package: {
    name: "tool",
    platformSpec: (version) => `tool-native@${version}`,
    binary: /^bin\/tool$/,
    parseVersion: (output) => /^tool (\S+)/.exec(output)?.[1] ?? null,
  },
});

export const toolScript = (version) => `#!/bin/sh\necho tool ${version}\n`;

async function tarball(version, files) {
  const pack = tar.pack();
  const scripts = { prepack: "exit 1", prepare: "exit 1", postinstall: "exit 1" };
  pack.entry({ name: "package/package.json" }, JSON.stringify({ name: "tool-native", version, scripts }));
  pack.entry({ name: "package/link", type: "symlink", linkname: "package.json" });
  for (const [name, content] of Object.entries(files)) pack.entry({ name: `package/${name}` }, content);
  pack.finalize();
  const bytes = gzipSync(await buffer(pack));
  return { bytes, integrity: `sha512-${createHash("sha512").update(bytes).digest("base64")}` };
}

/**
 * Serves the package `tool`, or another, on loopback for one test, and points npm and a fresh cache at it. It lists
 * `unbuilt`, which has no native package, and `builds`.
 */
export async function serveRegistry({ packages = ["tool"], built = ["1.10.0", "1.0.0", "1.2.0"] } = {}) {
  const folder = scratchFolder();
  const builds = new Map();
  const registry = {
    folder,
    builds,
    unbuilt: ["0.9.0", "2.0.0-beta.1"],
    tags: { latest: "1.2.0" },
    /** The vendor's message, by version. */
    deprecated: {},
    /** Packages for which it answers with a server's error. */
    failing: [],
    requests: [],
    /** Answers a request for a tarball. */
    send: (response, bytes) => response.end(bytes),
    downloads: () => registry.requests.filter((url) => url.endsWith(".tgz")).length,
    async publish(version, files = { "bin/tool": toolScript(version) }) {
      builds.set(version, await tarball(version, files));
    },
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(({ url }, response) => {
    registry.requests.push(url);
    const name = decodeURIComponent(url.slice(1));
    if (registry.failing.includes(name)) return response.writeHead(503).end();
    if (url.endsWith(".tgz")) return registry.send(response, builds.get(name.replace(".tgz", "")).bytes);
    const listed = packages.includes(name) ? [...registry.unbuilt, ...builds.keys()] : [...builds.keys()];
    const versions = listed.map((version) => {
      const dist = { tarball: `${address}/${version}.tgz`, integrity: builds.get(version)?.integrity };
      return [version, { name, version, dist, deprecated: registry.deprecated[version] }];
    });
    response.setHeader("content-type", "application/json");
    const time = Object.fromEntries(listed.map((version) => [version, new Date().toISOString()]));
    response.end(JSON.stringify({ name, time, "dist-tags": registry.tags, versions: Object.fromEntries(versions) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}`;
  for (const version of built) await registry.publish(version);

  for (const name of Object.keys(process.env)) if (/^npm_config_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  // Or npm writes the coverage of its own code at every call.
  vi.stubEnv("NODE_V8_COVERAGE", undefined);
  vi.stubEnv("npm_config_registry", address);
  vi.stubEnv("npm_config_userconfig", join(folder, "user.npmrc"));
  vi.stubEnv("npm_config_globalconfig", join(folder, "global.npmrc"));
  vi.stubEnv("npm_config_cache", join(folder, "npm"));
  vi.stubEnv("AGENT_COMPAT_CACHE", join(folder, "cache"));
  vi.stubEnv("AGENT_COMPAT_CACHE_LIMIT", undefined);
  onTestFinished(() => {
    registry.close();
    vi.unstubAllEnvs();
  });
  return registry;
}
