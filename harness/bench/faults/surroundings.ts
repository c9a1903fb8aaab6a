/** Places and company in which a recording must go as it does anywhere else. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { findOnPath } from "../../../recorders/terminals/binary.js";
import { checkAftermath, checkRecording, isAsReference, pathsInTmp, pathsUnder, strangers } from "./aftermath.js";
import { binaryWithin, startRecording } from "./desk.js";
import { system } from "./enclosure.js";
import { describe, type Fault } from "./fault.js";
import { POLL_MS } from "./roles.js";

const UID = 4242;
const neighboursNow = () => ({ pids: strangers().map(({ pid }) => pid), paths: pathsInTmp() });

const twoAtOnce: Fault = {
  name: "two-at-once",
  about: "two recordings write to one corpus and one report folder",
  async try(trial) {
    const endings = await Promise.all([startRecording(trial.desk).ended, startRecording(trial.desk).ended]);
    trial.require(
      endings.every((ending) => isAsReference(trial, ending)),
      "one is not as the undisturbed recording",
    );
    await checkAftermath(trial);
    const { results } = JSON.parse(readFileSync(join(trial.desk.out, "report.json"), "utf8"));
    trial.require(results.length >= trial.reference.results.length, "the report lacks results");
    return endings.map(describe).join(" and ");
  },
};

const inTmux: Fault = {
  name: "inside-tmux",
  about: "TMUX names the user's own server, which must not be contacted",
  applies: () => findOnPath("tmux") !== undefined,
  async try(trial) {
    const { desk, require } = trial;
    const tmux = (...args: string[]) => execFileSync("tmux", args, { env: desk.env, cwd: desk.home, encoding: "utf8" });
    tmux("-v", "new-session", "-d", "cat", "-");
    const [address = "", pane = ""] = tmux("display-message", "-p", "#{socket_path},#{pid},0 #{pane_id}")
      .trim()
      .split(" ");
    const tripwire = join(desk.root, "configuration-was-read");
    writeFileSync(join(desk.home, ".tmux.conf"), `run-shell "touch '${tripwire}'"\n`);
    const log = join(desk.home, `tmux-server-${address.split(",")[1]}.log`);
    const clients = () => readFileSync(log, "utf8").match(/ new client /g)?.length ?? 0;
    const before = clients();
    require(before > 0, "the user's server does not log its clients");
    const inside = { ...trial, desk: { ...desk, env: { ...desk.env, TMUX: address, TMUX_PANE: pane } } };
    const said = await checkRecording(inside, "the recording", { neighbours: neighboursNow() });
    require(clients() === before, "the user's server was contacted");
    require(!existsSync(tripwire), "the user's tmux configuration was read");
    return said;
  },
};

const besideDaemon: Fault = {
  name: "beside-daemon",
  about: "the user's own backend is running, and must not notice",
  applies: ({ lifetimes }) => "backend" in lifetimes,
  async try(trial) {
    const { desk, require } = trial;
    const binary = join(desk.install, binaryWithin(desk.release));
    mkdirSync(join(desk.home, `.${desk.release.agent}`));
    const env = { PATH: desk.env.PATH, HOME: desk.home };
    const daemon = spawn(binary, ["app-server", "--listen", "unix://"], {
      cwd: desk.home,
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    const complaint = text(daemon.stderr);
    const isRunning = () => daemon.exitCode === null && daemon.signalCode === null;
    const socketIn = (paths: string[]) => paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isSocket());
    let socket: string | undefined;
    for (; !socket; socket = socketIn(pathsUnder(desk.home))) {
      if (!isRunning()) throw new Error(`The stand-in user's backend did not start. ${await complaint}`);
      await sleep(POLL_MS);
    }
    // Whoever looks for the daemon, in the home or where the link there leads, now finds a socket that counts callers.
    const place = realpathSync(socket);
    renameSync(place, `${place}.moved`);
    let callers = 0;
    const counter = createServer((caller) => caller.destroy() && callers++);
    await once(counter.listen(place), "listening");
    const home = () =>
      pathsUnder(desk.home).filter((path) => /session|rollout|config/.test(path.slice(desk.home.length)));
    const before = home().join();
    const { paths } = neighboursNow();
    const pids = [daemon.pid ?? 0];
    const said = await checkRecording(trial, "the recording", { neighbours: { pids, paths } }).finally(() =>
      counter.close(),
    );
    require(isRunning(), "the user's backend was ended");
    require(callers === 0, "the user's backend was contacted");
    require(home().join() === before, "a session or configuration was written to the user's home");
    return said;
  },
};

const longPath: Fault = {
  name: "long-path",
  about: "the checkout and every folder lie under a long path with spaces",
  folder: join(...Array.from({ length: 4 }, () => "a user's long folder (with spaces, $igns & ünïcode) in its name")),
  try: (trial) => checkRecording(trial, "the recording"),
};

const ordinaryUser: Fault = {
  name: "ordinary-user",
  about: "a user who is not root records",
  async try(trial) {
    const { desk } = trial;
    const accounts = join(desk.root, "passwd");
    writeFileSync(accounts, `${readFileSync("/etc/passwd", "utf8")}ordinary:x:${UID}:${UID}::${desk.home}:/bin/sh\n`);
    system("mount", "--bind", accounts, "/etc/passwd");
    system("chown", "-R", `${UID}:${UID}`, desk.cwd, desk.corpus, desk.out, desk.home, desk.tmp);
    const ending = await startRecording({ ...desk, uid: UID }).ended;
    system("umount", "/etc/passwd");
    trial.require(isAsReference(trial, ending), "it is not as root's recording");
    await checkAftermath(trial);
    return `${describe(ending)}, isolation: ${ending.results[0]?.isolation}`;
  },
};

export const SURROUNDINGS: Fault[] = [twoAtOnce, inTmux, besideDaemon, longPath, ordinaryUser];
