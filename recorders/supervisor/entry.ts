/** The supervisor of the real agents and terminals. The build joins it and its imports for `main` to load. */
import { agentRecorder } from "../agents.js";
import { terminalDriver } from "../terminals/drivers.js";
import { serve } from "./serve.js";

serve({ agentRecorder, terminalDriver });
