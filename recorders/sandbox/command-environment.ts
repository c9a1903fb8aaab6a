/**
 * The variables for the user's own command. It keeps the user's environment and tools, but wherever it looks for an
 * agent, for an agent's files or for a terminal server, it finds the run's.
 *
 * PATH alone cannot do that, because a login shell sets PATH afresh and then reads the user's own start-up files. So
 * the command gets a home of links to all that is in the real one, except for the agents' files and those start-up files.
 */
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { AgentRecorder, RunPaths } from "../agent.js";
import { shellLine, shellQuoted } from "../fixture/strings.js";
import { findOnPath } from "../terminals/binary.js";
import { commandHomeOf, launchersFolder } from "./folders.js";
import { RUN_VARIABLE } from "./footprint.js";
import { unlessGone } from "./processes.js";

/** Each of these gets our lines. zsh reads the system's file before each of its own, so it needs all four. */
const SHELL_FILES = [".profile", ".bash_profile", ".bashrc", ".zshenv", ".zprofile", ".zshrc", ".zlogin"];
/** These could start, or put on PATH, the user's own agents. */
const LEFT_OUT = [".bash_login", ".bash_logout", ".zlogout", ".config/fish", ".tmux.conf", ".config/tmux"];

/** By path within the home: what to link there in place of the user's own, or null for nothing. */
type Replacements = Map<string, string | null>;

function linkHome(real: string, mirror: string, replacements: Replacements, within = ""): void {
  mkdirSync(join(mirror, within), { recursive: true, mode: 0o700 });
  const below = [...replacements.keys()].flatMap((path) => (path.startsWith(within) ? path.slice(within.length) : []));
  const own = unlessGone(() => readdirSync(join(real, within))) ?? [];
  for (const name of new Set([...own, ...below.map((path) => path.split("/")[0] ?? "")])) {
    const path = within + name;
    const target = replacements.has(path) ? replacements.get(path) : join(real, path);
    if (below.some((each) => each.startsWith(`${name}/`))) linkHome(real, mirror, replacements, `${path}/`);
    else if (target) symlinkSync(target, join(mirror, path));
  }
}

/** The file that the `tmux` of a run's command makes when it is used. */
export const tmuxUsedFile = (root: string) => join(root, "tmux-used");

/** Keeps tmux to the run's own servers, even for a tool that starts it with few of our variables. */
function tmuxScript(tmux: string, { root }: RunPaths, env: { TMUX_TMPDIR: string; HOME: string }): string {
  return `#!/bin/sh
: 2>/dev/null >${shellQuoted(tmuxUsedFile(root))} || exit 3
export ${RUN_VARIABLE}=${shellQuoted(root)}
: "\${TMUX_TMPDIR:=${env.TMUX_TMPDIR}}" "\${HOME:=${env.HOME}}"
export TMUX_TMPDIR HOME
exec ${shellLine([tmux, "-f", "/dev/null"])} "$@"
`;
}

/** A shell that is given no HOME would read the account's own start-up files. Only bash passes its exported functions on. */
function writeShellScripts(launchers: string, home: string): void {
  const bash = findOnPath("bash");
  for (const name of ["sh", "bash", "zsh"]) {
    const shell = findOnPath(name);
    if (!bash || !shell || /\s/.test(bash)) continue;
    const script = `#!${bash}\nexport HOME=\${HOME:-${home}}\nexec -a ${name} ${shellQuoted(shell)} "$@"\n`;
    writeFileSync(join(launchers, name), script, { mode: 0o700 });
  }
}

function refusalScript({ id }: AgentRecorder): string {
  return `#!/bin/sh\necho 'error: No release of ${id} is pinned. Add --${id} VERSION to agent-compat.' >&2\nexit 2\n`;
}

/** Call it once the pinned agents have their launchers. Any other agent gets a script that refuses. */
export function prepareCommandEnvironment(
  paths: RunPaths,
  agents: readonly AgentRecorder[],
  tmux: string | undefined,
): Record<string, string> {
  const launchers = launchersFolder(paths.root);
  const home = commandHomeOf(paths.root);
  const replacements: Replacements = new Map([...SHELL_FILES, ...LEFT_OUT].map((path) => [path, null]));
  for (const agent of agents) {
    const launcher = join(launchers, agent.id);
    if (!existsSync(launcher)) writeFileSync(launcher, refusalScript(agent), { mode: 0o700 });
    // Tools also look where the vendors' installers put the command.
    replacements.set(`.local/bin/${agent.id}`, launcher);
    // The recipes have put the pinned agents' own there.
    for (const name of agent.homeFiles) replacements.set(name, null);
  }
  linkHome(homedir(), home, replacements);

  const path = [launchers, process.env.PATH].filter(Boolean).join(delimiter);
  const names = agents.map(({ id }) => id).join(" ");
  const lines = [
    `export PATH=${shellQuoted(path)}"${delimiter}$PATH"`,
    `unalias ${names} 2>/dev/null || :`,
    `unset -f ${names} 2>/dev/null || :`,
  ].join("; ");
  for (const name of SHELL_FILES) writeFileSync(join(home, name), `${lines}\n`);
  // These three do the same for a tool that gives its shells yet another home.
  const bashEnv = join(paths.root, "bash-env");
  writeFileSync(bashEnv, `if shopt -q login_shell; then ${lines}; fi\n`);
  const shells = { ZDOTDIR: home, BASH_ENV: bashEnv, PROMPT_COMMAND: `. ${shellQuoted(bashEnv)}; PROMPT_COMMAND=` };

  writeShellScripts(launchers, home);
  // If the user has moved an agent's folder, a tool would follow the variable there.
  const moved = agents.filter(({ homeVariable }) => process.env[homeVariable]);

  const env = {
    ...Object.fromEntries(moved.map(({ homeVariable, homeFiles }) => [homeVariable, join(home, homeFiles[0] ?? "")])),
    ...shells,
    PATH: path,
    HOME: home,
    // tmux and Herdr take these for the user's own server. An empty TMUX is the same as none.
    TMUX: "",
    TMUX_PANE: "",
    TMUX_TMPDIR: paths.sockets,
    HERDR_SOCKET_PATH: join(paths.sockets, "herdr.sock"),
  };
  if (tmux) writeFileSync(join(launchers, "tmux"), tmuxScript(tmux, paths, env), { mode: 0o700 });
  return env;
}
