import type { ChildProcess } from "node:child_process";
import type { Input } from "../profiles/screen/keys.js";
import type { Build, Manifest } from "./fixture/manifest.schema.js";
import type { Dialect } from "./model/dialect.js";
import type { PlayerFactory } from "./player.js";
import type { Program } from "./terminals/terminal.js";
import type { Actor, Emit, TimelineEvent } from "./timeline/events.schema.js";
import type { Visit } from "./visit.js";

/** An agent's binary on this machine. */
export interface Installed extends Build {
  agent: string;
  binary: string;
}

/** Where npm keeps an agent. `platform` is Node's `<platform>-<arch>`, with `-musl` where that is the C library. */
export interface AgentPackage {
  /** The package whose versions are the agent's releases. */
  name: string;
  /** The one package that holds the binary, as an npm spec; null if the vendor has none for the platform. */
  platformSpec(version: string, platform: string): string | null;
  /** Matches the binary's path inside that package. */
  binary: RegExp;
  /** The version in the output of `--version`. */
  parseVersion(output: string): string | null;
  /** The vendor's name for the release in its repository. */
  upstreamTag(version: string): string;
}

/** What a scenario or a user changes about how an agent starts. Overlays merge deeply, and null deletes a key. */
export interface LaunchOptions {
  args?: string[];
  env?: Record<string, string | null>;
  /** Overlays on the agent's configuration files, by the recipe's name for each. */
  config?: Record<string, unknown>;
  /** Switches of the agent's own recipe, such as how its backend is started. */
  recipe?: Record<string, unknown>;
}

/** The folders of one run. All lie under `root`, whose path is short and says nothing of the machine. */
export interface RunPaths {
  root: string;
  home: string;
  workspace: string;
  tmp: string;
  sockets: string;
}

export interface LaunchContext {
  /** Undefined for the first agent. Instances of one agent share a home and a workspace. */
  instance: string | undefined;
  installed: Installed;
  /** The same as `installed`, unless another backend was asked for. */
  backend: Installed;
  /** Further releases that the scenario names, by version, for actions to use. */
  releases: Record<string, Installed>;
  /** What earlier runs learnt by asking `installed`. The recipe adds to it, and later runs are given that too. */
  facts: Record<string, string>;
  look: Manifest["look"];
  options: LaunchOptions;
  paths: RunPaths;
  /** The cleared environment: PATH, HOME, TMPDIR, TERM, the locale and the refusing proxy. */
  env: Record<string, string>;
  /** This instance's scripted model, as `http://127.0.0.1:<port>`. */
  modelUrl: string;
  /** Puts an event on the timeline, under this instance. */
  emit: Emit;
  /** Starts a process that ends with the run, with its output piped. */
  spawn(program: Program): ChildProcess;
  /** Runs a program to its end. */
  run(program: Program): Promise<{ code: number | null; stdout: string; stderr: string }>;
  /** Names a file outside the run's folder that this run made, to be removed with it. */
  removeLater(path: string): void;
}

/** An agent that is configured, with its backend and taps running, and ready to be started in a pane. */
export interface Launch {
  program: Program;
  /** Told the pid each time the program is started in its pane. */
  started(pid: number): void;
  /** Emits whatever the taps have not yet: appended lines, a changed session file. */
  flush(): Promise<void>;
  /** The processes behind the agent's pane, such as its backend. */
  helpers(): number[];
  /** Sends one message on the recorder's own app-server connection; a request is given an id. Does not await a reply. */
  rpc?(message: Record<string, unknown>, by: Actor): Promise<void>;
  /** Things that a scenario can do beside the agent, by name. The result goes on the timeline. */
  actions: Record<string, (input: Record<string, unknown>) => Promise<unknown>>;
  /** How another program finds this agent's files and sockets, as environment variables. */
  address: Record<string, string>;
  close(): Promise<void>;
}

/** What the agent itself says of its state, through a channel that is not its screen. */
export interface Testimony {
  /** The witness's name, given as the source of truth. */
  source: string;
  /** The agent has a session and takes input. */
  ready: boolean;
  sessionId: string | null;
  /** A turn is under way, blocked or not. Null where the witness cannot tell. */
  running: boolean | null;
  waitingOn: "question" | "approval" | "dialog" | null;
}

/** Follows one instance's events. It shares no code with the profiles, whose readings it is there to judge. */
export interface Witness {
  push(event: TimelineEvent): void;
  testimony(): Testimony;
}

/** What a person presses for a purpose, blind. A pause is one that the agent was measured to need. */
export type Gesture = (Input | { pauseMs: number })[];

/** All that the harness needs to record one agent. */
export interface AgentRecorder {
  id: string;
  /** The product's name, for people. */
  title: string;
  package: AgentPackage;
  hasBackend: boolean;
  /** Runs in the supervisor. Both load their code on first use, which keeps it off the start-up path of a replay. */
  dialect(): Promise<Dialect>;
  launcher(): Promise<(context: LaunchContext) => Promise<Launch>>;
  /** Files that belong to the whole version, by name, such as a generated schema. Runs in the supervisor. */
  versionFiles?(context: LaunchContext): Promise<Record<string, string>>;
  /** Plays a recording back as the agent's app-server. */
  player?: PlayerFactory;
  /** Follows an agent that someone else started, by the address of its launch. */
  visit(address: Record<string, string>, emit: Emit): Promise<Visit>;
  /** Whether a client's message to the app-server does what input at the terminal could. */
  isInput?(message: Record<string, unknown>): boolean;
  witness(): Witness;
  /** Text that the screen shows only once the agent takes input, and that the recipe chose, such as the workspace. */
  readyText(paths: RunPaths): string;
  /** Text that says otherwise, for as long as it shows. */
  loadingText?: string;
  /** The longest that it leaves a redraw to a timer, once it has shown what was awaited. Left out where that is not brief. */
  redrawsWithinMs?: number;
  /** For how long after its first frame a release may leave an Escape unread. */
  holdsEscapeMs?(version: string): number;
  /** By name. Every agent has `interrupt`, `approve`, `deny`, `dismiss`, `allow-questions` and `show-session-id`. */
  gestures(version: string): Record<string, Gesture>;
  /** For each feature that a scenario may need: the agent's refusal of it in this event, if there is one. */
  refusals: Record<string, (event: TimelineEvent) => string | null>;
  /** Takes the vendor's prompts and the agent's secrets out of an event, field by field. Does not change its input. */
  redact(event: TimelineEvent): TimelineEvent;
  /** The record kinds and key paths on the scenario's own threads, less those that come and go with timing. */
  shapes(timeline: readonly TimelineEvent[]): string[];
  /** A frame's rows of plain text, one for one, less what the agent draws at random or on a timer. */
  maskRows(rows: readonly string[]): string[];
}
