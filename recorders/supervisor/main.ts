/** The supervisor process's entry point. */
import { agentRecorder } from "../agents.js";
import { terminalDriver } from "../terminals/drivers.js";
import { serve } from "./serve.js";

serve({ agentRecorder, terminalDriver });
