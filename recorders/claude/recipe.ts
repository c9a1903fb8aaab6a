import { existsSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { type Fields, fieldsOf, isFields, listOf, mapFields, parseOrKeep } from "../../profiles/json.js";
import type { LaunchContext, LaunchOptions } from "../agent.js";
import { CompatError } from "../error.js";
import { mergeOverlay } from "../overlay.js";
import { agentFolder } from "../sandbox/folders.js";

export interface Folders {
  /** Shared by every instance, as is `runtime`: that is how they find each other as peers. */
  config: string;
  runtime: string;
  /** This instance's settings and hook log. */
  own: string;
  /** Holds the link through which this instance's binary is run. */
  bin: string;
}

export function foldersOf(context: Pick<LaunchContext, "paths" | "instance" | "user">): Folders {
  const { paths, instance } = context;
  const own = join(paths.root, instance === undefined ? "claude" : `claude-${encodeURIComponent(instance)}`);
  return { config: agentFolder(context, ".claude"), runtime: paths.sockets, own, bin: join(own, "bin") };
}

const OVERLAYS = ["settings", "state", "mcp"];
const SWITCHES = ["hooks"];

const HOME_INSTRUCTIONS = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/rules/**"];

const LIFECYCLE = ["SessionStart", "UserPromptSubmit", "Stop", "StopFailure"];

/** The worktree hooks are left out: they replace the agent's own behaviour, where these only observe it. */
const HOOK_SETS = {
  none: [],
  lifecycle: LIFECYCLE,
  all: [
    ...LIFECYCLE,
    ...["PreToolUse", "PermissionRequest", "PermissionDenied", "PostToolUse", "PostToolUseFailure", "PostToolBatch"],
    ...["Notification", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact", "SessionEnd", "Setup"],
    ...["UserPromptExpansion", "InstructionsLoaded", "ConfigChange", "CwdChanged", "FileChanged"],
    ...["TaskCreated", "TaskCompleted", "TeammateIdle", "Elicitation", "ElicitationResult"],
  ],
} satisfies Record<string, string[]>;

const QUIET = {
  settings: {
    spinnerTipsEnabled: false,
    spinnerVerbs: { mode: "replace", verbs: ["Working"] },
    promptSuggestionEnabled: false,
    // This also hides streamed text until its block ends, so a scenario that shows a stream deletes it.
    prefersReducedMotion: true,
    showTurnDuration: false,
  },
  env: { CLAUDE_CODE_DISABLE_TERMINAL_TITLE: "1" },
};

const LOOKS: Record<LaunchContext["look"], { settings: Fields; env: Record<string, string> }> = {
  quiet: QUIET,
  default: { settings: {}, env: {} },
  // Without the second variable, Claude Code keeps to 256 colours inside tmux.
  truecolor: { ...QUIET, env: { ...QUIET.env, COLORTERM: "truecolor", CLAUDE_CODE_TMUX_TRUECOLOR: "1" } },
};

function requireKnown(what: string, names: string[], known: string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new CompatError("usage", `Claude Code has no ${what} "${unknown}".`, { hint: `Use ${known.join(", ")}.` });
}

export function checkOptions({ config = {}, recipe = {} }: LaunchOptions): void {
  requireKnown("configuration overlay", Object.keys(config), OVERLAYS);
  requireKnown("recipe switch", Object.keys(recipe), SWITCHES);
  requireKnown("set of hooks", [String(recipe.hooks ?? "lifecycle")], Object.keys(HOOK_SETS));
  const flat = Object.keys(config).find((name) => config[name] !== null && !isFields(config[name]));
  if (flat === undefined) return;
  throw new CompatError("usage", `The configuration overlay "${flat}" is not a mapping.`, {
    hint: "Give the keys and values to lay over that file.",
  });
}

export function environment(context: LaunchContext, folders: Folders): Record<string, string> {
  const recipe = {
    ...context.env,
    PATH: [folders.bin, context.env.PATH].filter(Boolean).join(delimiter),
    CLAUDE_CONFIG_DIR: folders.config,
    XDG_RUNTIME_DIR: folders.runtime,
    CLAUDE_CODE_TMPDIR: context.paths.tmp,
    ANTHROPIC_BASE_URL: context.modelUrl,
    // Unlike an API key, a token opens no dialog.
    ANTHROPIC_AUTH_TOKEN: "dummy",
    ...(!context.user && { CLAUDE_CODE_MAX_RETRIES: "0" }),
    DISABLE_AUTOUPDATER: "1",
    // A fresh home has no installation, and the warnings about that push the session id out of a narrow /status.
    DISABLE_INSTALLATION_CHECKS: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // Without this, 2.1.285 still starts git and ssh to fetch the plugin marketplace.
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    ...LOOKS[context.look].env,
  };
  return mapFields(mergeOverlay(recipe, context.options.env), String) as Record<string, string>;
}

function settings({ look, options, user }: LaunchContext, hookCommand?: string): Fields {
  // For a project below the user's home, where no mount can hide the home's own instructions.
  const claudeMdExcludes = user?.homes.flatMap((home) => HOME_INSTRUCTIONS.map((path) => join(home, path)));
  const base = { disableDeepLinkRegistration: "disable", claudeMdExcludes, ...LOOKS[look].settings };
  const merged = mergeOverlay(base, options.config?.settings);
  const tapped = (options.recipe?.hooks ?? (user ? "none" : "lifecycle")) as keyof typeof HOOK_SETS;
  if (!hookCommand) return merged;
  const hooks = { ...fieldsOf(merged.hooks) };
  for (const name of HOOK_SETS[tapped]) {
    hooks[name] = [...listOf(hooks[name]), { hooks: [{ type: "command", command: hookCommand }] }];
  }
  return { ...merged, hooks };
}

/** Trust is looked up by the real path, and on macOS /tmp is a link. */
const trusted = ({ paths, user }: LaunchContext) =>
  Object.fromEntries(
    [realpathSync(paths.workspace), ...(user?.projects ?? [])].map((path) => [path, { hasTrustDialogAccepted: true }]),
  );

/** Writes all the configuration into the agent's home, as a person has it, so that it starts with no argument. */
export function configureHome(context: LaunchContext, folders: Folders, env: Fields, hookCommand?: string): void {
  const { state, mcp } = context.options.config ?? {};
  const stateFile = join(folders.config, ".claude.json");
  writeFileSync(join(folders.config, "settings.json"), JSON.stringify(settings(context, hookCommand)));
  // These override the environment, so that an SDK's own binary, which is given this folder but starts outside the
  // sandbox, cannot use the user's key.
  const pinned = { ANTHROPIC_BASE_URL: env.ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY: env.ANTHROPIC_API_KEY ?? "" };
  const base = { hasCompletedOnboarding: true, env: pinned, ...(context.user && { projects: trusted(context) }) };
  writeFileSync(stateFile, JSON.stringify(mergeOverlay(mergeOverlay(base, mcp), state)));
  // Where tools look for it, since that is its place when CLAUDE_CONFIG_DIR is not set.
  if (context.user) symlinkSync(stateFile, join(dirname(folders.config), ".claude.json"));
}

/** An earlier instance has the state file in use, so a later one touches it only to apply an overlay of its own. */
function writeState(context: LaunchContext, file: string): void {
  const { options } = context;
  const shared = existsSync(file);
  if (shared && !options.config?.state) return;
  const projects = trusted(context);
  const base = shared ? fieldsOf(parseOrKeep(readFileSync(file, "utf8"))) : { hasCompletedOnboarding: true, projects };
  writeFileSync(file, JSON.stringify(mergeOverlay(base, options.config?.state)));
}

/** Writes the configuration files, and gives the arguments that make the agent use them. */
export function configure(context: LaunchContext, folders: Folders, hookCommand: string): string[] {
  const { args = [], config = {} } = context.options;
  const written = (name: string, content: Fields) => {
    const file = join(folders.own, `${name}.json`);
    writeFileSync(file, JSON.stringify(content));
    return file;
  };
  writeState(context, join(folders.config, ".claude.json"));
  const modeChosen =
    args.some((arg) => /^--(permission-mode|dangerously-skip-permissions)\b/.test(arg)) ||
    "defaultMode" in fieldsOf(fieldsOf(config.settings).permissions);
  return [
    // `--mcp-config` takes every word up to the next option, so it never comes last.
    ...(config.mcp ? ["--mcp-config", written("mcp", mergeOverlay({ mcpServers: {} }, config.mcp))] : []),
    // From 2.1.285 the agent would start in auto mode, where a model decides on approvals.
    ...(modeChosen ? [] : ["--permission-mode", "default"]),
    ...["--settings", written("settings", settings(context, hookCommand))],
    ...args,
  ];
}
