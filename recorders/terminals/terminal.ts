import type { Input } from "../../profiles/screen/keys.js";
import type { PlayerFactory } from "../player.js";
import type { Emit, Frame } from "../timeline/events.schema.js";

export interface Size {
  cols: number;
  rows: number;
}

export interface Program {
  argv: string[];
  cwd: string;
  /** The whole environment. A terminal adds only what it gives every pane, such as `TMUX`. */
  env: Record<string, string>;
}

export interface PaneIdentity {
  /** Names the server and the pane. Output and resizing keep it; a replaced pane or server does not. */
  pane: string;
  /** The program itself: no shell stays between the terminal and it. */
  pid: number;
  alive: boolean;
}

export interface Pane {
  /** The viewport now, and never any scrollback. A read sends no input. Once the program has exited, its last frame. */
  capture(): Promise<Frame>;
  /** Sends it once. If delivery is unknown this rejects, and nothing is sent again. */
  send(input: Input): Promise<void>;
  identity(): Promise<PaneIdentity>;
  resize(size: Size): Promise<void>;
  /** Ends the program, if it still runs, and starts another in its place. */
  respawn(program: Program): Promise<void>;
  /** Calls back when the frame or the identity may have changed. */
  onChange(listener: () => void): void;
  /** Starts to report what other programs send to it. Absent where none can. */
  witnessExternalInput?(onInput: (input: Input) => void): Promise<InputWitness>;
  /** How another program finds this pane, as environment variables. */
  readonly address: Record<string, string>;
}

/** Sees what external clients send to one pane, without standing between the terminal and the pane's program. */
export interface InputWitness {
  /** The environment variables with which a client finds the pane. */
  address(): Record<string, string>;
  /** Reports whatever has been sent and not yet reported. */
  flush(): Promise<void>;
  /** While muted, a client's input is witnessed and acknowledged, but does not reach the program. */
  mute(muted: boolean): Promise<void>;
}

/** A pane on a server that another process started. */
export interface AttachedPane extends Pick<Pane, "capture" | "send" | "identity" | "onChange"> {
  close(): Promise<void>;
}

/** A private terminal server. */
export interface Terminal {
  open(program: Program, size: Size): Promise<Pane>;
  close(): Promise<void>;
}

/** A terminal program found on this machine. Plain data, so that it can be handed to the supervisor. */
export interface TerminalBuild {
  id: string;
  version: string;
  binary: string | null;
  details?: Record<string, string>;
  /** Shown to the user before the first run. */
  warning?: string;
}

export interface TerminalContext {
  build: TerminalBuild;
  /** A private folder with a short path, for sockets and configuration. */
  directory: string;
  /** The cleared environment, for the terminal's own server and clients. */
  env: Record<string, string>;
  /** Answer colour queries (OSC 10 and 11) with a dark theme, where the terminal has the choice. */
  truecolor: boolean;
  /** For the terminal's API traffic and its own observations. */
  emit: Emit;
  /** Hands the supervisor a process that the terminal started, to be ended with the run. */
  adopt(pid: number): void;
}

/** Names a pane on a server of the user's own. Without a socket, it is the one that the terminal's CLI would use. */
export interface PaneAddress {
  pane: string;
  socket?: string;
  binary?: string;
}

/** A pane on the user's own server, which can only be read. */
export interface BorrowedPane {
  /** The server's. */
  version: string;
  capture(): Promise<Frame>;
}

export interface TerminalDriver {
  /** Finds the program and its version, or throws an error that says how to get it. */
  locate(binary?: string): Promise<TerminalBuild>;
  start(context: TerminalContext): Promise<Terminal>;
  /** The command with which a person joins the pane at this address. */
  attachCommand?(build: TerminalBuild, address: Record<string, string>): string[];
  /** Makes the server at this address the one that the terminal's own CLI finds with these variables. */
  makeDefault?(build: TerminalBuild, address: Record<string, string>, env: Record<string, string>): Promise<void>;
  borrow?(address: PaneAddress): Promise<BorrowedPane>;
  /** Joins the pane at this address as an outside program would, to read it and to type. */
  attach?(address: Record<string, string>, binary?: string): Promise<AttachedPane>;
  /** Plays a recording back as the terminal's own API. */
  player?: PlayerFactory;
}
