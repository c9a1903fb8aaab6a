import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { at, listAt, textAt } from "../../profiles/json.js";
import type { LaunchContext } from "../agent.js";
import { mergeOverlay } from "../overlay.js";
import { startBackend } from "./backend.js";
import { Connection } from "./connection.js";

/** A release passes over the names that it does not know. */
const TAPPED_EVENTS = [
  ...["SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "PreCompact"],
  ...["PostCompact", "SubagentStart", "SubagentStop", "Stop", "Interrupt", "SessionEnd"],
];

/** Writes hooks.json: the scenario's own hooks, and after them `tap` on every event. Says whether there are any. */
export function writeHooks(context: LaunchContext, home: string, tap: string | undefined): boolean {
  const own = mergeOverlay({}, at(context.options.config, "hooks"));
  const tapping = { hooks: [{ type: "command", command: tap }] };
  const tapped = (tap ? TAPPED_EVENTS : []).map((name) => [name, [...listAt(own, "hooks", name), tapping]]);
  if (tapped.length === 0 && Object.keys(own).length === 0) return false;
  writeFileSync(join(home, "hooks.json"), JSON.stringify(mergeOverlay(own, { hooks: Object.fromEntries(tapped) })));
  return true;
}

/** Does what a person does in the review dialog: saves each hook's hash as trusted. Only a backend knows the hashes. */
export async function trustHooks(context: LaunchContext, home: string, env: Record<string, string>): Promise<void> {
  const backend = await startBackend(context, context.backend, env);
  const unrecorded = { emit() {}, nextConnection: () => 0 };
  const connection = await Connection.open(unrecorded, backend.socket, "client", () => {});
  const reply = await connection.request("hooks/list", { cwds: [context.paths.workspace] });
  await backend.stop();
  const hooks = listAt(reply, "result", "data").flatMap((folder) => listAt(folder, "hooks"));
  const state = hooks.map((hook) => [textAt(hook, "key"), { trusted_hash: textAt(hook, "currentHash") }]);
  if (state.length === 0) return;
  appendFileSync(join(home, "config.toml"), `\n${stringify({ hooks: { state: Object.fromEntries(state) } })}\n`);
}

/** The schema spells `preToolUse` what hooks.json and the payloads spell `PreToolUse`. */
export const hookEventsIn = (schema: unknown): string[] =>
  listAt(schema, "definitions", "v2", "HookEventName", "enum")
    .map(String)
    .map((name) => name.charAt(0).toUpperCase() + name.slice(1));
