import type { Input } from "../../../profiles/screen/keys.js";
import { CompatError } from "../../error.js";
import type { Frame } from "../../timeline/events.schema.js";
import { frameText } from "../frame-text.js";
import type { GuestWitness } from "../guests.js";
import { deliveryUnknown, encodeInput, programExited } from "../input.js";
import { checkProgram, commandFor, endProgram } from "../program.js";
import type { Pane, PaneIdentity, Program, Size } from "../terminal.js";
import { type Command, type ControlClient, commandLine } from "./control.js";
import { trackUpdates, UPDATE_TIMEOUT_MS } from "./updates.js";
import { witnessGuests } from "./witness.js";

export interface TmuxServer {
  control: ControlClient;
  socket: string;
  /** Tells this server from any other, one on the same socket included. */
  name: string;
  /** The paste buffer that carries this client's input, and so tells it from another's. */
  buffer: string;
  adopt(pid: number): void;
}

/** No tabs: with no locale, tmux turns a tab in a format into `_`. */
export const VIEW_FORMAT = "#{pane_width}x#{pane_height} #{cursor_x},#{cursor_y},#{cursor_flag} :#{pane_title}";
const VIEW = /^(\d+)x(\d+) (\d+),(\d+),([01]) :(.*)$/s;

/** The fields of a one-line reply, or an error if it has another shape. */
export function fieldsOf(reply: string[] | undefined, shape: RegExp): string[] {
  const match = shape.exec(reply?.join("\n") ?? "");
  if (match) return match.slice(1);
  throw new CompatError("environment", "Could not read tmux's reply", {
    cause: `${JSON.stringify(reply)} does not match ${shape}`,
    hint: "Try another tmux with TMUX_BIN, or --terminal pty.",
  });
}

/** From the replies to `display-message` with `VIEW_FORMAT`, and to `capture-pane`. */
export function frameOf(view: string[] | undefined, lines: string[]): Frame {
  const [cols, rows, x, y, visible, title] = fieldsOf(view, VIEW);
  return {
    ansi: frameText(lines.join("\n"), Number(rows)),
    cols: Number(cols),
    rows: Number(rows),
    cursor: { x: Number(x), y: Number(y), visible: visible === "1" },
    title: title || null,
  };
}

export class TmuxPane implements Pane {
  readonly address: Record<string, string>;
  readonly #server: TmuxServer;
  readonly #id: string;
  #updates = trackUpdates();
  #size: Size;
  #whole: { reply: string; frame: Frame } | undefined;

  constructor(server: TmuxServer, id: string, size: Size) {
    this.#server = server;
    this.#id = id;
    this.#size = size;
    this.address = { AGENT_COMPAT_TMUX_SOCKET: server.socket, AGENT_COMPAT_TMUX_PANE: id };
    server.control.onNotification((pane, output) => pane === id && this.#updates.push(output));
  }

  /** In the middle of a synchronized update, the frame from before it. */
  async capture(): Promise<Frame> {
    const commands = [
      this.#command("display-message", "-p", VIEW_FORMAT),
      this.#command("capture-pane", "-p", "-e", "-N"),
    ];
    let torn = false;
    const [view, lines = []] = await this.#server.control.run(commands, commands.length, () => {
      torn = this.#updates.underWay();
    });
    const reply = `${view}\n${lines.join("\n")}`;
    if (!this.#whole || (!torn && reply !== this.#whole.reply)) this.#whole = { reply, frame: frameOf(view, lines) };
    return this.#whole.frame;
  }

  /** All input goes through a buffer, which tmux writes byte for byte, whatever keyboard mode the program is in. */
  async send(input: Input): Promise<void> {
    const { text, paste } = encodeInput(input, this.#size);
    if (text === "") return;
    const { control } = this.#server;
    if (control.failure) throw control.failure;
    const buffer = ["-b", this.#server.buffer];
    const deliver = commandLine([this.#command("paste-buffer", ...buffer, "-d", "-r", ...(paste ? ["-p"] : []))]);
    // Pasting into a dead pane crashes tmux 3.3a, so the server itself checks, in the same breath.
    const guarded = this.#command("if-shell", "-F", "#{pane_dead}", "display-message -p dead", deliver);
    const replies = await control.run([["set-buffer", ...buffer, "--", text], guarded], 3).catch((error: unknown) => {
      throw control.failure ? deliveryUnknown(control.failure) : error;
    });
    if (replies[2]?.[0] === "dead") throw programExited();
  }

  async identity(): Promise<PaneIdentity> {
    const [reply] = await this.#server.control.run([
      // Unlike display-message, this fails if the pane has been closed.
      this.#command("list-panes", "-F", "#{pane_id} #{pane_pid} #{pane_dead}"),
    ]);
    const [pid, dead] = fieldsOf(reply, new RegExp(`^${this.#id} (\\d+) ([01])$`, "m"));
    return { pane: `${this.#server.name}:${this.#id}`, pid: Number(pid), alive: dead === "0" };
  }

  async resize(size: Size): Promise<void> {
    await this.#server.control.run([this.#command("resize-window", "-x", `${size.cols}`, "-y", `${size.rows}`)]);
    this.#size = size;
  }

  async respawn(program: Program): Promise<void> {
    checkProgram(program);
    await this.end();
    await this.start(program);
  }

  /** Puts the program in place of whatever the pane holds. */
  async start(program: Program): Promise<void> {
    // tmux makes up a PATH for a pane that has none.
    const command = commandFor(program, ["PATH"]);
    this.#updates = trackUpdates();
    await this.#server.control.run([
      // Output that a control client has not taken yet keeps its place in the old program's buffer, and tmux (3.3a to
      // 3.6a) then reads beyond the new one's and crashes. A pause drops it.
      ["refresh-client", "-A", `${this.#id}:pause`, "-A", `${this.#id}:continue`],
      // The folder is read as a format.
      this.#command("respawn-pane", "-k", "-c", program.cwd.replaceAll("#", "##"), "--", ...command),
      // Until a program sets one, the title is the host's name.
      this.#command("select-pane", "-T", ""),
    ]);
    this.#server.adopt((await this.identity()).pid);
  }

  async end(): Promise<void> {
    await endProgram((await this.identity()).pid, async () => (await this.identity()).alive);
  }

  witnessGuests(onInput: (input: Input) => void): Promise<GuestWitness> {
    return witnessGuests(this.#server, this.#id, this.address, onInput);
  }

  onChange(listener: () => void): void {
    let unended: NodeJS.Timeout | undefined;
    this.#server.control.onNotification((pane) => {
      if (pane !== null && pane !== this.#id) return;
      clearTimeout(unended);
      // There is nothing new to capture until the update ends, or is given up on.
      if (pane !== null && this.#updates.underWay()) unended = setTimeout(listener, UPDATE_TIMEOUT_MS).unref();
      else listener();
    });
  }

  #command(name: string, ...args: string[]): Command {
    return [name, "-t", this.#id, ...args];
  }
}
