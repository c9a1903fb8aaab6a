import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import gte from "semver/functions/gte.js";
import { stringify } from "smol-toml";
import { at, type Fields, textAt } from "../../profiles/json.js";
import type { LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { mergeOverlay } from "../overlay.js";
import { agentFolder } from "../sandbox/folders.js";
import { chooseModel, MODEL_CHOICES, type ModelChoice } from "./installation.js";

const SERVERS = ["shared", "embedded", "managed"] as const;
/** From this release the front end starts a daemon when nothing listens. */
const STARTS_DAEMON = "0.157.0";
const DEFAULT_PAGE_SIZE = 10;

export interface Recipe {
  server: (typeof SERVERS)[number];
  /** Which of the release's own models to use. A superseded one opens a migration dialog at start-up. */
  model: ModelChoice;
  /** Records every hook's payload. */
  tapHooks: boolean;
  /** Saves the hooks as reviewed. Without it, Codex opens its review dialog at start-up. */
  trustHooks: boolean;
  /** How many turns the recorder's client asks for at a time. */
  pageSize: number;
}

export function refuseUnknown(what: string, given: unknown[], known: readonly unknown[]): void {
  const unknown = given.filter((name) => !known.includes(name));
  if (unknown.length === 0) return;
  throw new CompatError("usage", `Codex has no ${what} ${JSON.stringify(unknown[0])}.`, {
    hint: known.length > 0 ? `Use one of: ${known.join(", ")}.` : "Name it in the scenario first.",
  });
}

export function recipeOf({ options, user, installed }: Pick<LaunchContext, "options" | "user" | "installed">): Recipe {
  const usualServer = () => (gte(installed.version, STARTS_DAEMON) ? "managed" : "embedded");
  const defaults: Recipe = {
    server: user ? usualServer() : "shared",
    model: "current",
    tapHooks: false,
    trustHooks: true,
    pageSize: DEFAULT_PAGE_SIZE,
  };
  const recipe = { ...defaults, ...options.recipe };
  refuseUnknown("configuration file named", Object.keys(options.config ?? {}), ["config", "hooks"]);
  refuseUnknown("recipe switch", Object.keys(recipe), Object.keys(defaults));
  refuseUnknown("server mode", [recipe.server], SERVERS);
  refuseUnknown("kind of model", [recipe.model], Object.keys(MODEL_CHOICES));
  refuseUnknown("value for a hook switch", [recipe.tapHooks, recipe.trustHooks], [true, false]);
  if (Number.isInteger(recipe.pageSize) && recipe.pageSize > 0) return recipe;
  throw new CompatError("usage", `The recipe's pageSize is ${JSON.stringify(recipe.pageSize)}.`, {
    hint: "Give a whole number of turns, 1 or more.",
  });
}

function baseConfig(context: LaunchContext, recipe: Recipe, model: string): Fields {
  const { user } = context;
  const trusted = [context.paths.workspace, ...(user?.projects ?? [])];
  const noDaemon = recipe.server === "embedded" && gte(context.installed.version, STARTS_DAEMON);
  return {
    model,
    model_provider: "scripted",
    check_for_update_on_startup: false,
    cli_auth_credentials_store: "file",
    mcp_oauth_credentials_store: "file",
    model_providers: {
      scripted: {
        name: "Scripted",
        base_url: `${context.modelUrl}/v1`,
        wire_api: "responses",
        ...(!user && { request_max_retries: 0, stream_max_retries: 0 }),
      },
    },
    // Or a `.git` that another Codex's sandbox has put in /tmp would make that the project's root. A user's
    // project needs its real root, where its AGENTS.md is.
    ...(!user && { project_root_markers: [] }),
    analytics: { enabled: false },
    features: {
      plugins: false,
      // The snapshot comes from a login shell, which would read the machine's own profile.
      shell_snapshot: false,
      ...(noDaemon && { daemon_auto_start: false }),
    },
    tui: context.look === "default" ? {} : { animations: false, show_tooltips: false },
    projects: Object.fromEntries(trusted.map((path) => [path, { trust_level: "trusted" }])),
  };
}

/** The model's address is part of the configuration, so each instance needs its own. A user's run has only one. */
export const homeOf = (context: LaunchContext) =>
  agentFolder(context, context.instance && !context.user ? `.codex-${context.instance}` : ".codex");

export async function writeConfig(context: LaunchContext, recipe: Recipe, home: string): Promise<void> {
  const overlay = at(context.options.config, "config");
  const model = textAt(overlay, "model") ?? (await chooseModel(context, recipe.model));
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "config.toml"), `${stringify(mergeOverlay(baseConfig(context, recipe, model), overlay))}\n`);
}
