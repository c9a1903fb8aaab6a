// Reads a pane on the user's own server. It attaches no client, since one could resize the window or run its hooks.
import { execFile } from "node:child_process";
import { CompatError } from "../../error.js";
import type { BorrowedPane, PaneAddress } from "../terminal.js";
import { fieldsOf, frameOf, VIEW_FORMAT } from "./pane.js";

const READ_TIMEOUT_MS = 30_000;
const LARGEST_CAPTURE_BYTES = 32 * 2 ** 20;

export async function borrowPane(binary: string, { pane, socket }: PaneAddress): Promise<BorrowedPane> {
  /** `display-message` takes any target, so it is `capture-pane` that fails when the pane is not there. */
  function read(target: string, format: string): Promise<string[]> {
    const describe = ["display-message", "-p", "-t", target, format];
    const commands = [...describe, ";", "capture-pane", "-p", "-e", "-N", "-t", target];
    const options = { timeout: READ_TIMEOUT_MS, maxBuffer: LARGEST_CAPTURE_BYTES };
    return new Promise((resolve, reject) => {
      execFile(binary, ["-u", ...(socket ? ["-S", socket] : []), ...commands], options, (error, stdout, stderr) => {
        if (!error) return resolve(stdout.split("\n"));
        const hint = '"tmux list-panes -a" gives the ids. Name another server with --socket.';
        reject(new CompatError("usage", `Could not read the tmux pane ${pane}.`, { cause: stderr || error, hint }));
      });
    });
  }

  // tmux takes a word that ends in a semicolon for the end of a command, and an empty target for the current pane.
  if (!/[^;]$/.test(pane)) throw new CompatError("usage", `"${pane}" is not the name of a tmux pane.`);
  // By its id from here on: a name such as `work:1` follows the focus.
  const about = await read(pane, "#{pane_id} #{version} #{host}");
  const [id = pane, version = "", host] = fieldsOf(about.slice(0, 1), /^(%\d+) (\S+) (.*)$/);
  return {
    version,
    async capture() {
      const [view = "", ...lines] = await read(id, VIEW_FORMAT);
      const frame = frameOf([view], lines);
      // Until a program sets one, the title is the host's name.
      return frame.title === host ? { ...frame, title: null } : frame;
    },
  };
}

/** The id of the server's pane whose terminal is this device, if it has one. */
export function paneOnDevice(binary: string, socket: string, device: string): Promise<string | undefined> {
  const args = ["-S", socket, "list-panes", "-a", "-F", "#{pane_tty} #{pane_id}"];
  return new Promise((resolve) => {
    execFile(binary, args, { timeout: READ_TIMEOUT_MS }, (_, stdout) => {
      const panes = stdout.split("\n").map((line) => line.split(" "));
      resolve(panes.find(([terminal]) => terminal === device)?.[1]);
    });
  });
}
