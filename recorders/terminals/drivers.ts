import { CompatError } from "../error.js";
import type { TerminalBuild, TerminalDriver } from "./terminal.js";

const DRIVERS = new Map<string, () => Promise<{ driver: TerminalDriver }>>([
  ["tmux", () => import("./tmux/driver.js")],
  ["pty", () => import("./pty/driver.js")],
  ["herdr", () => import("./herdr/driver.js")],
]);

export const TERMINAL_IDS: readonly string[] = [...DRIVERS.keys()];

export async function terminalDriver(id: string): Promise<TerminalDriver> {
  const load = DRIVERS.get(id);
  if (!load) {
    throw new CompatError("usage", `Unknown terminal "${id}"`, { hint: `Choose one of: ${TERMINAL_IDS.join(", ")}.` });
  }
  return (await load()).driver;
}

/** Finds a terminal's program and version. With no id, that is tmux if one is named or installed, else the pty. */
export async function locateTerminal(id: string | undefined, binary?: string): Promise<TerminalBuild> {
  if (id !== undefined) return (await terminalDriver(id)).locate(binary);
  if (binary || process.env.TMUX_BIN) return locateTerminal("tmux", binary);
  // A tmux that nobody asked for, and that is missing or too old, need not stop the run.
  return locateTerminal("tmux").catch(() => locateTerminal("pty"));
}
