import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseOrKeep } from "../../profiles/json.js";
import type { Launch, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { tapHooks } from "../taps/hooks.js";
import { checkOptions, configure, configureHome, environment, type Folders, foldersOf } from "./recipe.js";
import { tapSessions, tapTranscripts, trackBacklog } from "./taps.js";

/** 2.1.218 cannot parse a plugin that has only hook modules. 2.1.251 and 2.1.285 have them behind a flag that is off. */
const NOT_LOADED = /hooks modules not loaded: rollout flag \(\w+\) is off|Failed to load hooks for [\w-]+/g;

const badInput = (action: string, example: string) =>
  new CompatError("usage", `The action "${action}" lacks its input.`, { hint: `Give it, as in ${example}.` });

/** `claude` runs the binary to its end in the agent's environment, and `own` is a folder for its log. */
function actions(claude: (args: string[]) => ReturnType<LaunchContext["run"]>, own: string): Launch["actions"] {
  return {
    async cli({ args }) {
      if (!Array.isArray(args) || args.length === 0) throw badInput("cli", "{ args: [agents, --json] }");
      const result = await claude(args.map(String));
      const json = parseOrKeep(result.stdout);
      return typeof json === "string" ? result : { ...result, json };
    },
    /** Loads a plugin in a process of its own. Only the debug log says that its modules were passed over. */
    async "probe-plugin"({ dir }) {
      if (typeof dir !== "string") throw badInput("probe-plugin", "{ dir: my-plugin }");
      const log = join(own, "probe-plugin.log");
      writeFileSync(log, "");
      const { code, stderr } = await claude(["--plugin-dir", dir, "--debug-file", log, "--init-only"]);
      return { code, stderr, complaints: [...new Set(readFileSync(log, "utf8").match(NOT_LOADED))] };
    },
  };
}

const BACKLOG_POLL_MS = 10;

/** Makes the folders, and gives a path to the binary that says nothing of the machine. */
export function prepare(folders: Folders, binary: string): string {
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const link = join(folders.bin, "claude");
  rmSync(link, { force: true });
  symlinkSync(binary, link);
  // On macOS the agent reaches the keychain by running `security`, for which 44 means that there is no such item.
  writeFileSync(join(folders.bin, "security"), "#!/bin/sh\nexit 44\n", { mode: 0o755 });
  return link;
}

export async function launch(context: LaunchContext): Promise<Launch> {
  const { emit } = context;
  checkOptions(context.options);
  const folders = foldersOf(context);
  const binary = prepare(folders, context.installed.binary);
  const env = environment(context, folders);
  const cwd = context.paths.workspace;

  const backlog = trackBacklog();
  const transcripts = tapTranscripts(folders.config, (file, record) => {
    emit({ type: "transcript", file, record });
    backlog.sawRow(record);
  });
  const sessions = tapSessions(folders.config, (file, content) => {
    emit({ type: "session", file, content });
    backlog.sawStatus(content?.status);
    if (typeof content?.sessionId === "string") transcripts.claim(content.sessionId);
  });
  const hooks = tapHooks(folders.own, Object.keys(env), (payload, variables) => {
    emit({ type: "hook", payload, variables });
    // A hook also names a session that came and went between two reads of the session file.
    if (typeof payload.session_id === "string") transcripts.claim(payload.session_id);
  });
  const taps = [sessions, hooks, transcripts];
  function read(): void {
    for (const tap of taps) tap.flush();
  }

  if (context.user) configureHome(context, folders, env, hooks.command);
  const args = context.user ? (context.options.args ?? []) : configure(context, folders, hooks.command);

  return {
    program: { argv: [binary, ...args], cwd, env },
    started: sessions.follow,
    async flush() {
      read();
      while (backlog.pending()) await setTimeout(BACKLOG_POLL_MS).then(read);
    },
    helpers: () => [],
    actions: actions((args) => context.run({ argv: [binary, ...args], cwd, env }), folders.own),
    address: { CLAUDE_CONFIG_DIR: folders.config, XDG_RUNTIME_DIR: folders.runtime, CLAUDE_BIN: binary },
    async close() {
      for (const tap of taps) tap.close();
    },
  };
}
