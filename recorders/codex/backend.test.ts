import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../terminals/private-terminal.testkit.js";
import { startBackend } from "./backend.js";

/** A context whose backend is this script, which is given the socket's path. */
function standIn(script) {
  const root = scratchFolder();
  const socket = join(root, "backend.sock");
  const claimed = [];
  const context = {
    paths: { root, sockets: root, workspace: root },
    spawn: () => spawn(process.execPath, ["-e", script, socket]),
    removeLater: (path) => claimed.push(path),
  };
  const start = (onLost) => startBackend(context, { version: "1.0.0", binary: process.execPath }, {}, onLost);
  return { socket, claimed, start };
}

test("the lock of a backend that is killed while it starts is removed with the run", async () => {
  const { socket, claimed, start } = standIn('process.kill(process.pid, "SIGKILL")');
  await expect(start()).rejects.toMatchObject({ kind: "environment", cause: "It ended with SIGKILL." });
  const name = createHash("sha256").update(socket).digest("hex");
  expect(claimed).toContain(`/tmp/codex-daemon-${process.getuid()}/${name}.lock`);
});

test("a backend that is killed is reported as lost, and one that is stopped is not", async () => {
  const { start } = standIn('require("node:net").createServer().listen(process.argv[1])');
  const onLost = vi.fn();
  await (await start(onLost)).stop();
  process.kill((await start(onLost)).pid, "SIGKILL");
  expect(onLost).not.toHaveBeenCalled();
  await expect.poll(() => onLost.mock.calls, { timeout: 30_000 }).toHaveLength(1);
});
