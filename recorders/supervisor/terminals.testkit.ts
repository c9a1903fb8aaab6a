import { probeNetworkNamespace } from "../sandbox/network.js";
import { locateTerminal } from "../terminals/drivers.js";
import { PTY } from "./stand-in-run.testkit.mjs";

export const hasNamespace = (await probeNetworkNamespace()).available;

export const TMUX = hasNamespace ? await locateTerminal("tmux").catch(() => null) : null;

/** `build` is null where the terminal is not installed, or cannot be kept off the network. */
export const TERMINALS = [
  { id: "pty", build: PTY },
  { id: "tmux", build: TMUX },
];

export const PATIENTLY = { timeout: 30_000, interval: 20 };
