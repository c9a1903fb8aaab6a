/** A supervisor with the real terminals and a stand-in agent: the shell command in the recipe's `command`. */
import { writeFileSync } from "node:fs";
import { CompatError } from "../../dist/recorders/error.js";
import { serve } from "../../dist/recorders/supervisor/serve.js";
import { terminalDriver } from "../../dist/recorders/terminals/drivers.js";
import { plainDialect } from "../model/plain-dialect.testkit.mjs";

async function launch({ options, paths, env, modelUrl, emit, spawn, removeLater }) {
  const { command, helper, outside, refuse, stuck } = options.recipe;
  if (refuse) throw new CompatError("environment", refuse, { cause: new Error("the cause"), hint: "the hint" });
  const shell = (text) => ({ argv: ["/bin/sh", "-c", text], cwd: paths.workspace, env: { ...env, MODEL: modelUrl } });
  if (outside) {
    removeLater(outside);
    writeFileSync(outside, "");
  }
  const helpers = helper ? [spawn(shell(helper)).pid] : [];
  const unflushed = [];
  return {
    program: shell(command),
    started: (pid) => unflushed.push({ type: "hook", payload: { started: pid } }),
    flush: async () => unflushed.splice(0).forEach(emit),
    helpers: () => helpers,
    rpc: options.recipe.rpc && (async (message, by) => emit({ type: "hook", payload: { message, by } })),
    actions: {
      echo: async (input) => input,
      pids: async () => ({ supervisor: process.pid, helpers }),
      crash: () => new Promise(() => setImmediate(() => JSON.parse("a tap's fault"))),
    },
    address: { MODEL: modelUrl },
    close: () => new Promise((resolve) => stuck || resolve()),
  };
}

const recorder = {
  title: "Stand-in",
  dialect: async () => plainDialect,
  launcher: async () => launch,
  versionFiles: async ({ backend }) => ({ "version.txt": backend.version }),
};

/** Plays a terminal that reports the wrong pid for its server. */
const mistaken = {
  async start(context) {
    context.adopt(Number(context.build.details.server));
    return (await terminalDriver("pty")).start(context);
  },
};

serve({
  agentRecorder: () => recorder,
  terminalDriver: async (id) => (id === "mistaken" ? mistaken : terminalDriver(id)),
});
