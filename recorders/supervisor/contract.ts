import type { Input } from "../../profiles/screen/keys.js";
import type { Installed, LaunchContext, LaunchOptions, RunPaths, UserSetting } from "../agent.js";
import type { Isolation, Manifest } from "../fixture/manifest.schema.js";
import type { Detour } from "../model/detour.js";
import type { ModelRequest } from "../model/dialect.js";
import type { ModelStep } from "../model/script.schema.js";
import type { Program, Size, TerminalBuild } from "../terminals/terminal.js";
import type { Actor, EventOf, UntimedEvent } from "../timeline/events.schema.js";

export interface AgentSpec {
  /** Undefined for the first agent. */
  instance?: string;
  installed: Installed;
  backend?: Installed;
  releases?: Record<string, Installed>;
  facts?: LaunchContext["facts"];
  script: ModelStep[];
  options: LaunchOptions;
  /** A shell command run in the workspace, in the agent's environment, once it is configured and before it starts. */
  setup?: string;
  /** The size of its pane. Without one the agent gets no pane: it is configured, and the caller starts `program`. */
  size?: Size | undefined;
  /** Sets the agent up as its users have it, and writes a launcher, with which a program outside the run starts it. */
  launcher?: LauncherSpec | undefined;
}

export interface LauncherSpec extends UserSetting {
  /** The user's environment. */
  inherited: Record<string, string | undefined>;
  hasNamespace: boolean;
  /** The user's own tmux, with which the panes of the servers that it starts are read. */
  tmux: string | undefined;
  /** What is recorded of the agents that it starts. `everything` adds their pipes and transcripts. */
  follows: "nothing" | "screens" | "everything";
}

export interface StartedAgent {
  /** How another program finds the agent and its pane, as environment variables. */
  address: Record<string, string>;
  /** The agent's command line and environment, as its recipe made them. */
  program: Program;
  facts: LaunchContext["facts"];
}

interface To {
  instance?: string;
}

/** An agent's process. The start time tells it from a later one with the same pid. */
export interface AgentIdentity {
  pid: number;
  startTime: string | null;
  alive: boolean;
  /** Names the terminal server and the pane, if it runs in one. */
  pane?: string | undefined;
}

/** Starts a child, with its standard input `closed` or not; signals it; or writes a line to it. */
export type ChildCall = { child: string } & (
  | (Pick<EventOf<"child.start">, "args" | "protocol"> & { closed: boolean })
  | Pick<EventOf<"child.signal">, "signal">
  | { line: string }
);

/** What the harness can ask of a supervisor. Every event that a call causes is delivered before the call resolves. */
export interface SupervisorCalls {
  /** Configures an agent, starts its model, backend and taps, and opens its pane if it is to have one. */
  start(spec: AgentSpec): Promise<StartedAgent>;
  /** Logs an `input` event and sends it. With `expect`, first rechecks the identity, and rejects if it has changed. */
  input(call: To & { input: Input; by: Actor; expect?: AgentIdentity }): Promise<void>;
  rpc(call: To & { message: Record<string, unknown>; by: Actor }): Promise<void>;
  /**
   * Brings the timeline up to date: taps, identity and any frame. `busy` says that the agent, a helper or the terminal has
   * a thread waiting to run, so that a still screen may only be a late one.
   * With `patient`, a busy agent is first given a moment to rest or draw.
   */
  sync(call: To & { patient?: boolean }): Promise<{ busy: boolean }>;
  /** Witnesses outside programs' input from now on, and drops it while `muted`. Gives the address to hand them. */
  admitExternalClients(call: To & { muted?: boolean }): Promise<{ address: Record<string, string> }>;
  /** Has a process outside the run, and its descendants, ended with the run. */
  adopt(call: { pid: number }): Promise<void>;
  /** Lets a hold of this name go, now or when it is reached. */
  release(call: To & { hold: string }): Promise<void>;
  /** Adds steps to the end of the model's script. */
  extendScript(call: To & { steps: ModelStep[] }): Promise<void>;
  /** Every request to the model so far, whole. The first is the timeline's request 1. */
  receivedRequests(call: To): Promise<ModelRequest[]>;
  /** Has the model also answer on a Unix socket, or has the agent's requests take a detour through a proxy. */
  connectModel(call: To & { listenAt?: string; detour?: Detour }): Promise<void>;
  resize(call: To & { size: Size }): Promise<void>;
  /** Signals the agent, and resolves once it has gone. */
  kill(call: To & { signal: "SIGTERM" | "SIGKILL" }): Promise<void>;
  /** Starts the agent again, or another program if `argv` is given: by default in the same pane. */
  respawn(call: To & { argv?: string[]; in?: "same-pane" | "new-pane" | "new-server" }): Promise<void>;
  /** Runs one of the launch's actions and logs an `action` event. */
  action(call: To & { name: string; input: Record<string, unknown> }): Promise<unknown>;
  /** Runs a program inside the sandbox, in the workspace. It gets the agent's environment once an agent has started. */
  run(call: To & { argv: string[] }): Promise<{ code: number | null; stdout: string; stderr: string }>;
  /** Starts, writes to or signals the agent as a child on pipes. */
  child(call: To & ChildCall): Promise<void>;
  /** The agent's `versionFiles`. Needs no started agent. */
  versionFiles(call: { installed: Installed }): Promise<Record<string, string>>;
}

export interface SupervisorOptions {
  /** Left out, or null, for a run that opens no pane. */
  terminal?: TerminalBuild | null | undefined;
  look: Manifest["look"];
  /** False leaves every locale variable out of the run's environment. */
  locale?: boolean;
  /** Receives each event, not yet redacted, in the order in which the supervisor saw them. */
  onEvent(event: UntimedEvent): void;
}

/** The harness's handle on a supervisor process. */
export interface Supervisor extends SupervisorCalls {
  readonly paths: RunPaths;
  readonly isolation: Isolation;
  /** Resolves, with the reason, if the supervisor or its terminal ends before `close`. */
  readonly lost: Promise<Error>;
  /** Ends every process of the run and removes its files. Safe to call again. */
  close(): Promise<void>;
}
