import type { Conversation, ScreenReading } from "../../../profiles/reading.schema.js";
import type { Input } from "../../../profiles/screen/keys.js";
import type { ModelStep } from "../../../recorders/model/script.schema.js";
import type { EventOf, Frame, RequestSummary, TimelineEvent } from "../../../recorders/timeline/events.schema.js";

/** One agent. In any text here, `${workspace}` stands for the workspace and `${project}` for the current folder. */
export interface AgentOptions {
  agent: string;
  /** An exact release, or `latest`. It is installed if it is not in the cache. */
  version: string;
  /** A build that you already have, in place of npm's. */
  binary?: string;
  /** The release of the backend, for an agent that has one. */
  backend?: string;
  /** What the model says and does, in order. */
  model?: ModelStep[];
  /** A shell command, run in the workspace and in the agent's environment before the agent starts. */
  setup?: string;
  args?: string[];
  /** Added to the cleared environment. Null removes a variable. */
  env?: Record<string, string | null>;
  /** Overlays on the agent's configuration files: hooks, MCP servers, plugins and the rest. */
  config?: Record<string, unknown>;
  /** Switches of the agent's launch recipe, as in a scenario. */
  recipe?: Record<string, unknown>;
}

/** What the agents of one workspace share. */
export interface WorkspaceOptions {
  /** By path in the workspace. One that starts with `#!` is made executable. */
  files?: Record<string, string>;
  /** By default tmux if it is installed, else the built-in pty. */
  terminal?: "tmux" | "pty" | "herdr";
  terminalBinary?: string;
  /** Columns by rows; by default `91x29`. */
  size?: string;
  look?: "quiet" | "default" | "truecolor";
  /** False returns without waiting for the agent to take input, as when a start-up dialog is under test. */
  ready?: boolean;
  /** How long any one wait may take; by default 30 s. */
  timeoutMs?: number;
  /** Closes everything, whenever it is aborted. */
  signal?: AbortSignal;
  /** Told how an install is going. */
  onProgress?(text: string): void;
}

/** Every part given must hold at once. None of them consults a profile. */
export interface Condition {
  /** The model has reached this hold. */
  held?: string;
  /** The agent itself says that a turn runs, or that none does. */
  running?: boolean;
  /** The agent takes input. */
  ready?: true;
  /** Texts on the screen, however they are wrapped. */
  shows?: string | string[];
  hides?: string | string[];
}

export interface Screen extends Frame {
  /** The rows without their styles. */
  text: string;
  /** What the profile for this release makes of it. */
  reading: ScreenReading;
}

/** A real agent in a terminal, talking to a scripted model. */
export interface Agent extends ModelTraffic {
  readonly agent: string;
  readonly version: string;
  readonly workspace: string;
  /** The variables by which another program finds this agent's pane, sockets and files. */
  readonly env: Readonly<Record<string, string>>;
  /** Submits a prompt once. Resolves when the agent has accepted it or, during a turn, once it is typed. */
  send(text: string): Promise<void>;
  /** Does what a person at the terminal would, letting the screen settle after each. */
  input(...inputs: Input[]): Promise<void>;
  /** Adds steps to the end of the model's script. */
  script(steps: ModelStep[]): Promise<void>;
  /** Lets a hold go, now or when it is reached. */
  release(hold: string): Promise<void>;
  /** Gives the screen once the condition holds and the screen has settled. */
  waitFor(condition: Condition): Promise<Screen>;
  /** The screen now. */
  screen(): Promise<Screen>;
  /** The agent's sessions, as the profile reads them from its transcripts and app-server. */
  conversations(): Promise<Conversation[]>;
  /** This agent's timeline so far. It holds the real paths, so it is not fit to publish. */
  events(): Promise<TimelineEvent[]>;
  /** Ends every agent in the workspace, and removes its files. Safe to call again. */
  close(): Promise<void>;
}

/** An agent with no terminal, which your own code starts as often as it likes. */
export interface HeadlessOptions
  extends Omit<AgentOptions, "backend">,
    Pick<WorkspaceOptions, "files" | "timeoutMs" | "signal" | "onProgress"> {}

/** A turn's request to the model, and what came of it. */
export interface ModelRequest extends Omit<RequestSummary, "purpose"> {
  agent: string;
  method: string;
  /** By lower-case name. */
  headers: Record<string, string | string[] | undefined>;
  /** The parsed JSON. It holds the vendor's prompts, so do not publish it. */
  body: unknown;
  /** `unscripted`: the script had no step for it. `abandoned`: the agent hung up. Null while the response is open. */
  outcome: EventOf<"model.end">["outcome"] | null;
}

/** What passes between an agent and its scripted model. */
export interface ModelTraffic {
  /** What has reached the model so far, in order, without side requests. */
  requests(): Promise<ModelRequest[]>;
  /** A base URL at which a program outside the sandbox reaches the scripted model. Make it your proxy's upstream. */
  modelUrl(): Promise<string>;
  /** From now on, the agent's requests go to this `http://` base URL. */
  proxy(url: string): Promise<void>;
}

/** A real agent's launcher, and the scripted model that every process started from it talks to. */
export interface Headless extends Pick<Agent, "agent" | "version" | "workspace" | "script" | "release">, ModelTraffic {
  /** The launcher. Run it in place of the agent's binary, in any folder. */
  readonly binary: string;
  /** Add these to a program's environment, and it finds the launcher on `PATH` and the agent's files. */
  readonly env: Readonly<Record<string, string>>;
  /** Resolves once a response waits at this hold. */
  waitFor(condition: { held: string }): Promise<void>;
  /** The screen of the latest process that was started from the launcher in a terminal. */
  screen(): Promise<Screen>;
  /** The model's events, refused connections, frames, and a `process` event for each start of the launcher. */
  events(): Promise<TimelineEvent[]>;
  /** Ends every process started from the launcher, and removes the agent's files. Safe to call again. */
  close(): Promise<void>;
}
