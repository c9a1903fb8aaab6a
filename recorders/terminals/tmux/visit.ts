import { addressPart, type GuestPane } from "../guests.js";
import { ControlClient } from "./control.js";
import { fieldsOf, TmuxPane } from "./pane.js";

/** Joins a running server as a control client that has no say in any window's size. */
export async function visit(binary: string, address: Record<string, string>): Promise<GuestPane> {
  const socket = addressPart(address, "AGENT_COMPAT_TMUX_SOCKET");
  const id = addressPart(address, "AGENT_COMPAT_TMUX_PANE");
  // -N starts no server if there is none, and -E leaves the session's environment alone.
  const args = ["-u", "-N", "-S", socket, "-C", "attach-session", "-E", "-f", "ignore-size"];
  const control = new ControlClient(binary, args, { cwd: "/", env: {} });
  try {
    await control.attached;
    const [about] = await control.run([
      ["display-message", "-p", "-t", id, "#{pid}:#{start_time} #{pane_width} #{pane_height}"],
    ]);
    const [server, cols, rows] = fieldsOf(about, /^(\S+) (\d+) (\d+)$/);
    const home = { control, socket, name: `tmux:${server}`, buffer: `agent-compat-${process.pid}`, adopt() {} };
    return Object.assign(new TmuxPane(home, id, { cols: Number(cols), rows: Number(rows) }), {
      close: () => control.close(),
    });
  } catch (error) {
    await control.close();
    throw error;
  }
}
