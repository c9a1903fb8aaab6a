import type { ChildProcess } from "node:child_process";
import type { Input } from "../profiles/screen/keys.js";
import type { Capabilities } from "./capabilities.js";
import type { Build, Manifest } from "./fixture/manifest.schema.js";
import type { HeadlessClient } from "./headless-client.js";
import type { Dialect } from "./model/dialect.js";
import type { PlayerFactory } from "./player.js";
import type { SourceHints } from "./source-hints.js";
import type { Program } from "./terminals/terminal.js";
import type { Actor, Emit, TimelineEvent } from "./timeline/events.schema.js";
import type { RecordSource } from "./timeline/shapes.js";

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
  /** Where the vendor's own installer puts a release: `to`, relative to a home, holds what `from` does in the package. */
  installerLayout(binary: string, version: string): { from: string; to: string };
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

/** Where the user's own tool runs. All paths are real ones. */
export interface UserSetting {
  /** The folders that the user would have told the agent to trust: theirs, and its repository's root. */
  projects: string[];
  /** The user's own home. There are two if HOME is not the account's. */
  homes: string[];
}

export interface LaunchContext {
  /** Set if the agent is to be what a person gets by typing its name: no flag, hook or helper process of ours. */
  user?: UserSetting | undefined;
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

/** An agent that is configured, with its backend and taps running, and ready to be started. */
export interface Launch {
  program: Program;
  /** Told the pid each time the program is started. */
  started(pid: number): void;
  /** Told the pid each time a program outside the run starts the agent through its launcher. */
  launched?(pid: number): void;
  /** Emits whatever the taps have not yet: appended lines, a changed session file. */
  flush(): Promise<void>;
  /** The processes that work for the agent, such as its backend. */
  helpers(): number[];
  /** Sends one message on the recorder's own app-server connection; a request is given an id. Does not await a reply. */
  rpc?(message: Record<string, unknown>, by: Actor): Promise<void>;
  /** Things that a scenario can do beside the agent, by name. The result goes on the timeline. */
  actions: Record<string, (input: Record<string, unknown>) => Promise<unknown>>;
  /** How another program finds this agent's files and sockets, as environment variables. */
  address: Record<string, string>;
  close(): Promise<void>;
}

/** An agent that someone else started, followed through the files and sockets that any program could open. */
export type AttachedAgent = Pick<Launch, "started" | "flush" | "rpc" | "close">;

/** What the agent itself says of its state, through a channel that is not its screen. */
export interface WitnessState {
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
  state(): WitnessState;
}

/** The keys that a person presses for a purpose, whatever the screen shows. A pause is one that the agent was measured to need. */
export type Gesture = (Input | { pauseMs: number })[];

/** What the runner must know to drive an agent in a terminal. */
export interface Tui {
  /** Text that the screen shows only once the agent takes input, and that the recipe chose, such as the workspace. */
  readyText(paths: RunPaths): string;
  /** On a screen with fewer columns that text may be cut off, so the runner waits for the screen to settle. */
  readyTextCols?: number;
  /** Text that shows that it is not ready yet. */
  loadingText?: string;
  /** The longest delay between two redraws of one change. Leave it out unless it is short. */
  redrawsWithinMs?: number;
  /** For how long after its first frame a release may leave an Escape unread. */
  holdsEscapeMs?(version: string): number;
  /** By name. The manual, under "A new agent", lists those that the shared scenarios use. */
  gestures(version: string): Record<string, Gesture>;
}

/** How an agent is used with no terminal. */
export interface HeadlessRecipe {
  /**
   * Writes the configuration into the agent's home, so that `program` needs no arguments and any number of processes
   * can be started from it. The agent's own retries stay on, as they are for its users. Transcripts are put on the
   * timeline from the first call of `started`.
   */
  launch(context: LaunchContext): Promise<Launch>;
  /** The environment variables that choose a provider or a login. A caller's values must never reach the agent. */
  reserved: RegExp;
  client: HeadlessClient;
}

/** All that the harness needs to record one agent. */
export interface AgentRecorder {
  id: string;
  /** The product's name, for people. */
  title: string;
  package: AgentPackage;
  /** Whether a second process, with a version of its own, does the work. */
  hasBackend: boolean;
  /** Where an administrator can put settings that it reads whatever its home is. `doctor` looks for them. */
  managedSettings?: { paths: string[]; macDomain: string };
  /** The names in a home folder that are the agent's, its own folder first. It also looks for them above where it starts. */
  homeFiles: string[];
  /** The variable that moves its own folder. */
  homeVariable: string;
  /** Those below them that no setting can keep it from loading, if it gets there before it meets a repository's root. */
  loadedOutsideRepositories?: string[];
  /** On Linux, it runs commands in a sandbox of its own that needs them. */
  needsUserNamespaces?: boolean;
  /** How its model API is spoken. Like `launcher`, it is loaded on first use, since only a supervisor needs it. */
  dialect(): Promise<Dialect>;
  /** How it starts with no login, and which taps follow its files and sockets. */
  launcher(): Promise<(context: LaunchContext) => Promise<Launch>>;
  /** Left out for an agent that only runs in a terminal. */
  headless?(): Promise<HeadlessRecipe>;
  /** Files that belong to the whole version, by name, such as a generated schema. Runs in the supervisor. */
  versionFiles?(context: LaunchContext): Promise<Record<string, string>>;
  /** Plays a recording back as the agent's app-server. */
  player?: PlayerFactory;
  /** Follows an agent that someone else started, by the address of its launch. */
  attach(address: Record<string, string>, emit: Emit): Promise<AttachedAgent>;
  /** Whether a client's message to the app-server does what input at the terminal could. */
  isInput?(message: Record<string, unknown>): boolean;
  /** Whether a transcript's record only notes that a prompt waits, which starts no turn. */
  isQueueEntry?(record: unknown): boolean;
  witness(): Witness;
  /** Left out for an agent that only runs on pipes. */
  tui?: Tui;
  /** For each feature that a scenario may need: the agent's refusal of it in this event, if there is one. */
  refusals: Record<string, (event: TimelineEvent) => string | null>;
  capabilities: Capabilities;
  /** Takes the vendor's prompts and the agent's secrets out of an event, field by field. Does not change its input. */
  redact(event: TimelineEvent): TimelineEvent;
  /** The ways in which it says that it could not start a scripted command, each with what the user can do. */
  commandFailures: { said(event: TimelineEvent): string | null; remedy: string }[];
  /** The record kinds and key paths on the scenario's own threads, less those that come and go with timing. */
  shapes(timeline: readonly TimelineEvent[]): string[];
  /** Names each record's kind, and says which fields hold data, for the facts. */
  recordSource: RecordSource;
  sourceHints: SourceHints;
  /** A frame's rows of plain text, one for one, less what is drawn at random or, unless `keepTimed`, on a timer. */
  maskRows(rows: readonly string[], keepTimed?: boolean): string[];
  /** The terminal's title, less what is animated. */
  maskTitle(title: string): string;
}
