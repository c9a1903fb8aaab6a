import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { at, parseOrKeep } from "../../profiles/json.js";
import type { Installed, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { startTimeOf } from "../sandbox/processes.js";
import { neutralBinary } from "./installation.js";

const POLL_MS = 5;
const START_TIMEOUT_MS = 60_000;

/** An app-server process that listens. */
export interface Backend {
  pid: number;
  startTime: string | null;
  version: string;
  socket: string;
  alive(): boolean;
  stop(): Promise<void>;
}

function accepts(socket: string): Promise<boolean> {
  return new Promise((resolve) => {
    if (!existsSync(socket)) return resolve(false);
    const probe = connect(socket, () => {
      probe.destroy();
      resolve(true);
    }).on("error", () => resolve(false));
  });
}

/**
 * Newer releases listen in /tmp/codex-daemon-<uid>/, beside the user's own daemon, and leave a link where asked. The
 * name is the SHA-256 of the link's path (0.159.2, 0.177.3), so it can be claimed before a backend that is killed
 * while it starts has made its lock. Once there is a link, that says where the socket really is.
 */
export function claimSocket(context: Pick<LaunchContext, "removeLater">, socket: string): void {
  const target = lstatSync(socket, { throwIfNoEntry: false })?.isSymbolicLink()
    ? readlinkSync(socket)
    : `/tmp/codex-daemon-${process.getuid?.()}/${createHash("sha256").update(socket).digest("hex")}`;
  for (const path of [target, `${target}.lock`]) context.removeLater(path);
}

/** `onLost` is called if it ends, once it has listened, without having been stopped. */
export async function startBackend(
  context: LaunchContext,
  installed: Installed,
  env: Record<string, string>,
  onLost: () => void = () => {},
): Promise<Backend> {
  const socket = join(context.paths.sockets, `backend${context.instance ? `-${context.instance}` : ""}.sock`);
  rmSync(socket, { force: true });
  claimSocket(context, socket);
  const argv = [neutralBinary(context, installed), "app-server", "--listen", `unix://${socket}`];
  const child = context.spawn({ argv, cwd: context.paths.workspace, env });
  let stderr = "";
  let running = true;
  child.stdout?.resume();
  child.stderr?.on("data", (chunk) => {
    stderr = (stderr + chunk).slice(-2000);
  });
  const ended = new Promise((resolve) => child.on("exit", resolve).on("error", resolve)).then(() => {
    running = false;
  });

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await accepts(socket))) {
    if (!running || Date.now() > deadline) {
      const how = running
        ? `It did not listen within ${START_TIMEOUT_MS / 1000} s.`
        : `It ended with ${child.signalCode ?? `exit code ${child.exitCode}`}.`;
      throw new CompatError("environment", `The backend of Codex ${installed.version} did not start.`, {
        cause: `${stderr}\n${how}`.trim(),
        hint: "Check the scenario's `config` overlay, and that this release runs on this machine.",
      });
    }
    await delay(POLL_MS);
  }
  claimSocket(context, socket);
  void ended.then(() => child.killed || onLost());
  const pid = child.pid ?? 0;
  return {
    pid,
    startTime: startTimeOf(pid),
    version: installed.version,
    socket,
    alive: () => running,
    // SIGTERM would wait for a running turn to end.
    stop: () => (child.kill("SIGKILL") ? ended : Promise.resolve()),
  };
}

export function hasThreadLock(home: string): boolean {
  const folder = join(home, "thread-writer-locks");
  return existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith("."));
}

function daemonPid(home: string): unknown {
  try {
    return at(parseOrKeep(readFileSync(join(home, "app-server-daemon", "daemon.pid"), "utf8")), "pid");
  } catch {
    return undefined;
  }
}

/** The daemon that the front end started from this home, once it has a process. */
export function findManagedBackend(context: LaunchContext, home: string, socket: string): Backend | null {
  const pid = daemonPid(home);
  if (typeof pid !== "number" || pid <= 1) return null;
  const startTime = startTimeOf(pid);
  if (startTime === null) return null;
  const alive = () => startTimeOf(pid) === startTime;
  return {
    pid,
    startTime,
    version: context.installed.version,
    socket,
    alive,
    async stop() {
      if (alive()) process.kill(pid, "SIGKILL");
      claimSocket(context, socket);
    },
  };
}
