/** The supervisor of the real agents and terminals. One is started for every run, so the build joins it and its imports. */
import { AGENTS, agentRecorder } from "../agents.js";
import { terminalDriver } from "../terminals/drivers.js";
import { serve } from "./serve.js";

serve({ agentRecorder, terminalDriver });

// A spare waits for its run, and has time to load what that may need.
if (process.argv.includes("--spare")) {
  void Promise.all([terminalDriver("tmux"), ...AGENTS.flatMap((agent) => [agent.dialect(), agent.launcher()])]);
}
