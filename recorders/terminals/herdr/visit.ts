import { addressPart, type GuestPane } from "../guests.js";
import { encodeInput } from "../input.js";
import { paneStatus, sendInput } from "./api.js";
import { borrow } from "./borrow.js";
import { herdrClient } from "./client.js";

/** Reaches a pane through Herdr's API alone, which tells of no output: the caller has to ask again. */
export async function visit(address: Record<string, string>): Promise<GuestPane> {
  const socket = addressPart(address, "AGENT_COMPAT_HERDR_SOCKET");
  const id = addressPart(address, "AGENT_COMPAT_HERDR_PANE");
  const client = herdrClient(socket, () => {});
  const borrowed = await borrow({ pane: id, socket });
  const { pane } = (await client.call("pane.get", { pane_id: id })) as { pane: { terminal_id: string } };
  const processes = (await client.call("pane.process_info", { pane_id: id })) as {
    process_info: { shell_pid: number };
  };
  const known = { pane: `herdr:${pane.terminal_id}`, pid: processes.process_info.shell_pid };
  let frame = await borrowed.capture();
  const isThere = async () => (await paneStatus(client, id)) !== null;
  return {
    async capture() {
      // Herdr removes a pane with its program, which leaves the last frame.
      frame = await borrowed.capture().catch(async (error) => ((await isThere()) ? Promise.reject(error) : frame));
      return frame;
    },
    send: (input) => sendInput(client, id, encodeInput(input, frame)),
    identity: async () => ({ ...known, alive: await isThere() }),
    onChange() {},
    async close() {},
  };
}
