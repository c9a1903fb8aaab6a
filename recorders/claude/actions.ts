import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch, LaunchContext } from "../agent.js";
import { CompatError } from "../error.js";
import { parseOrKeep } from "./json.js";

/** 2.1.218 cannot parse a plugin that has only hook modules. 2.1.251 and 2.1.285 have them behind a flag that is off. */
const NOT_LOADED = /hooks modules not loaded: rollout flag \(\w+\) is off|Failed to load hooks for [\w-]+/g;

const badInput = (action: string, example: string) =>
  new CompatError("usage", `The action "${action}" lacks its input.`, { hint: `Give it, as in ${example}.` });

/** `claude` runs the binary to its end in the agent's environment, and `own` is a folder for its log. */
export function actions(claude: (args: string[]) => ReturnType<LaunchContext["run"]>, own: string): Launch["actions"] {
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
