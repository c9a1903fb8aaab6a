import { execFile } from "node:child_process";
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { CompatError } from "../../error.js";
import { findBinary, type TerminalProgram, versionOf } from "../binary.js";
import { addressPart } from "../external-clients.js";
import { checkProgram, DARK_THEME, TERM } from "../program.js";
import type { AttachedPane, Terminal, TerminalBuild, TerminalContext, TerminalDriver } from "../terminal.js";
import { borrowPane } from "./borrow.js";
import { type Command, ControlClient, commandLine, type TmuxServer } from "./control.js";
import { escapesPastes, fieldsOf, TmuxPane } from "./pane.js";

/** Joins a running server as a control client that does not affect any window's size. */
async function attach(binary: string, address: Record<string, string>): Promise<AttachedPane> {
  const socket = addressPart(address, "AGENT_COMPAT_TMUX_SOCKET");
  const id = addressPart(address, "AGENT_COMPAT_TMUX_PANE");
  // -N starts no server if there is none, and -E leaves the session's environment alone.
  const args = ["-u", "-N", "-S", socket, "-C", "attach-session", "-E", "-f", "ignore-size"];
  const control = new ControlClient(binary, args, { cwd: "/", env: {} });
  try {
    await control.attached;
    const [about] = await control.run([
      ["display-message", "-p", "-t", id, "tmux:#{pid}:#{start_time} #{pane_width} #{pane_height}"],
    ]);
    const [name = "", cols, rows] = fieldsOf(about, /^(\S+) (\d+) (\d+)$/);
    const buffer = `agent-compat-${process.pid}`;
    const server = { control, socket, name, buffer, escapesPastes: await escapesPastes(control), adopt() {} };
    return Object.assign(new TmuxPane(server, id, { cols: Number(cols), rows: Number(rows) }), {
      close: () => control.close(),
    });
  } catch (error) {
    await control.close();
    throw error;
  }
}

const TMUX: TerminalProgram = {
  name: "tmux",
  variable: "TMUX_BIN",
  versionFlag: "-V",
  hint: "Install tmux 3.3 or later, name one in TMUX_BIN, or use --terminal pty.",
};

/** Holds a pane open until it has its size. Two words, since tmux gives a single one to a shell. */
const PLACEHOLDER = ["/bin/cat", "-"];

const SETTINGS = {
  status: "off",
  "escape-time": "0",
  "default-terminal": TERM,
  "default-shell": "/bin/sh",
  "update-environment": "",
  "automatic-rename": "off",
  "remain-on-exit": "on",
  // The "Pane is dead" line would scroll the program's last frame.
  "remain-on-exit-format": "",
};

/** False for a version with no leading number, such as `next-3.7`. */
function before(version: string, major: number, minor: number): boolean {
  const [, ...numbers] = /^(\d+)\.(\d+)/.exec(version) ?? [];
  return (Number(numbers[0]) - major || Number(numbers[1]) - minor) < 0;
}

async function locate(given?: string): Promise<TerminalBuild> {
  const binary = findBinary(TMUX, given);
  const version = await versionOf(TMUX, binary);
  if (before(version, 3, 3)) {
    const cause = "it cannot keep the last frame of a program that has exited";
    throw new CompatError("environment", `tmux ${version} is too old`, { cause, hint: TMUX.hint });
  }
  return { id: "tmux", version, binary };
}

/**
 * From 3.4 tmux answers colour queries with its client's colours, which for a control client are black on black.
 * No user sees that, and tmux cannot be told to stay silent, so there the theme is always set.
 */
const answersColourQueries = (version: string) => !before(version, 3, 4);

function configuration(themed: boolean): string {
  const look = themed ? { "window-style": `fg=${DARK_THEME.fg},bg=${DARK_THEME.bg}` } : {};
  const settings = Object.entries({ ...SETTINGS, ...look });
  return settings.map((setting) => `${commandLine([["set-option", "-gq", ...setting]])}\n`).join("");
}

/** Sets up a new server. It has one pane already, which holds the placeholder. */
async function prepare(control: ControlClient, socket: string, adopt: TmuxServer["adopt"]) {
  await control.attached;
  const [about, variables = []] = await control.run([
    ["display-message", "-p", "#{pid} #{start_time} #{pane_id}"],
    ["show-environment", "-g"],
    // However the recorder ends, its client goes, and the server and its panes go with it.
    ["set-option", "-g", "exit-unattached", "on"],
    // A control client is told of a new window name, but not of an exit. A hook's own commands notify no one.
    ["set-hook", "-g", "pane-died", "run-shell -bC 'rename-window -t #{pane_id} exited-#{pane_pid}'"],
    // That hook needs the exit status, which tmux can miss. It checks a subscription once a second.
    ["refresh-client", "-B", "dead:%*:#{pane_dead}"],
  ]);
  const [pid, started, firstPane] = fieldsOf(about, /^(\d+) (\d+) (%\d+)$/);
  adopt(Number(pid));
  const names = variables.flatMap((line) => /^([^=]+)=/.exec(line)?.[1] ?? []);
  if (names.length > 0) await control.run(names.map((name) => ["set-environment", "-gu", name]));
  const name = `tmux:${pid}:${started}`;
  const server = { control, socket, name, buffer: "agent-compat", escapesPastes: await escapesPastes(control), adopt };
  return { server, firstPane };
}

async function start({ build, directory, env, truecolor, adopt }: TerminalContext): Promise<Terminal> {
  const socket = join(directory, "tmux.sock");
  const config = join(directory, "tmux.conf");
  await writeFile(config, configuration(truecolor || answersColourQueries(build.version)));
  const args = ["-u", "-S", socket, "-f", config, "-C", "new-session", "-s", "agent-compat", ...PLACEHOLDER];
  const control = new ControlClient(build.binary ?? TMUX.name, args, { cwd: directory, env });
  if (control.pid) adopt(control.pid);
  const { server, firstPane } = await prepare(control, socket, adopt).catch(async (error: unknown) => {
    await control.close();
    throw error;
  });

  const unused = [firstPane];
  const panes: TmuxPane[] = [];
  const newWindow: Command = ["new-window", "-d", "-P", "-F", "#{pane_id}", ...PLACEHOLDER];
  return {
    async open(program, size) {
      checkProgram(program);
      const id = unused.pop() ?? fieldsOf((await control.run([newWindow]))[0], /^(%\d+)$/).join();
      const pane = new TmuxPane(server, id, size);
      panes.push(pane);
      await pane.resize(size);
      await pane.start(program);
      return pane;
    },
    async close() {
      // Either fails only if the pane or the server has gone already.
      await Promise.allSettled(panes.splice(0).map((pane) => pane.end()));
      await Promise.allSettled([control.run([["kill-server"]])]);
      await control.close();
    },
  };
}

function attachCommand({ binary }: TerminalBuild, address: Record<string, string>): string[] {
  const { AGENT_COMPAT_TMUX_SOCKET: socket = "", AGENT_COMPAT_TMUX_PANE: pane = "" } = address;
  return [binary ?? TMUX.name, "-S", socket, "attach", "-t", pane];
}

async function makeDefault({ binary }: TerminalBuild, address: Record<string, string>, env: Record<string, string>) {
  const socket = addressPart(address, "AGENT_COMPAT_TMUX_SOCKET");
  const folder = join(addressPart(env, "TMUX_TMPDIR"), `tmux-${process.getuid?.()}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await symlink(socket, join(folder, "default"));
  // For the panes that a tool opens there, whose shells would otherwise read the account's own home.
  const variables = Object.entries(env).filter(([, value]) => value !== "");
  const commands = variables.flatMap(([name, value]) => ["set-environment", "-g", name, value, ";"]);
  await promisify(execFile)(binary ?? TMUX.name, ["-S", socket, ...commands], { env: {} });
}

export const driver: TerminalDriver = {
  locate,
  start,
  attachCommand,
  makeDefault,
  borrow: async (address) => borrowPane(findBinary(TMUX, address.binary), address),
  attach: (address, binary) => attach(findBinary(TMUX, binary), address),
};
