import { spawnSync } from "node:child_process";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../fixture/fixture.testkit.js";
import { cacheDirectory, installDirectory, listInstalls, parseBytes, pruneInstalls } from "./cache.js";

afterEach(() => vi.unstubAllEnvs());

/** Three installs of 100 bytes, least recently used first, each once used by the given process. */
function fillCache(pids) {
  vi.stubEnv("AGENT_COMPAT_CACHE", scratchFolder());
  ["a 3.0.0", "a 1.0.0", "b 2.0.0"].forEach((name, index) => {
    const [agent, version] = name.split(" ");
    const directory = installDirectory(agent, version, "linux-x64");
    mkdirSync(join(directory, "users"), { recursive: true });
    if (pids[index]) writeFileSync(join(directory, "users", `${pids[index]}`), "");
    writeFileSync(join(directory, "binary"), "");
    writeFileSync(join(directory, "install.json"), JSON.stringify({ agent, version, binary: "binary", bytes: 100 }));
    utimesSync(join(directory, "install.json"), index, index);
  });
}

const versions = (installs) => installs.map((each) => each.version);

test.each([
  [{}, ["3.0.0", "1.0.0", "2.0.0"]],
  [{ keep: 1 }, ["3.0.0", "1.0.0"]],
  [{ maxBytes: 200 }, ["3.0.0"]],
  [{ maxBytes: 300 }, []],
  [{ agent: "a", keep: 1 }, ["3.0.0"]],
  [{ agent: "a", version: "1.0.0" }, ["1.0.0"]],
])("pruning by %j removes %j", async (pruning, removed) => {
  fillCache([]);
  expect(versions(await pruneInstalls(pruning))).toEqual(removed);
  expect(versions(listInstalls())).toEqual(["2.0.0", "1.0.0", "3.0.0"].filter((each) => !removed.includes(each)));
});

test("a live process keeps its install, and one that has ended does not", async () => {
  fillCache([process.pid, spawnSync("true").pid]);
  expect(versions(await pruneInstalls())).toEqual(["1.0.0", "2.0.0"]);
  expect(listInstalls()).toMatchObject([{ version: "3.0.0", inUse: true }]);
});

test("the cache follows XDG unless told otherwise, and may not exist yet", () => {
  const folder = scratchFolder();
  vi.stubEnv("AGENT_COMPAT_CACHE", undefined);
  vi.stubEnv("XDG_CACHE_HOME", folder);
  expect(cacheDirectory()).toBe(join(folder, "agent-compat"));
  expect(listInstalls()).toEqual([]);
});

test("sizes", () => {
  const sizes = ["12", "500MB", "1.5g", "2 GiB"].map((text) => parseBytes(text, "It"));
  expect(sizes).toEqual([12, 500 * 2 ** 20, 1.5 * 2 ** 30, 2 ** 31]);
  expect(() => parseBytes("lots", "LIMIT")).toThrow('LIMIT is "lots", which is not a size.');
});
