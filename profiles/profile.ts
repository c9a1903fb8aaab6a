import type { ApprovalRequest, Ask, Conversation, ProfileBinding, ScreenReading } from "./reading.schema.js";
import type { Input } from "./screen/keys.js";
import type { Capture } from "./screen/screen.js";
import type { Spinner } from "./screen/spinner.js";

/** Reads a transcript, a stream or app-server traffic as it grows. A turn ends only where its records say so. */
export interface ConversationReader {
  /** Takes one parsed line, in file order. It never throws: a record of no known kind is counted. */
  push(record: unknown): void;
  /** The conversation so far; of several threads, the person's latest. Later pushes do not change the result. */
  read(): Conversation;
  /** Every thread of the person's that the records have shown. A transcript has one, and a subagent's none. */
  all(): Conversation[];
}

/** One move in a plan of input. `until` waits for the screen, and `what` says for what, if it never comes. */
export type Move = Input | { pauseMs: number } | { until: (reading: ScreenReading) => boolean; what: string };

/** The chosen labels, or free text, for each question of an ask, in order. */
export type Answers = string[][];

export type Decision = "once" | "deny";

/** How an answer reaches the agent: by keys in its dialog, or as one app-server message (a request has no id yet). */
export type AnswerPlan = { moves: Move[] } | { rpc: Record<string, unknown> };

export interface AnswerContext {
  sessionId: string;
  /** The turn that runs now, if any. */
  runningTurnId: string | null;
  clientId: string;
}

/** Everything known about reading and driving one range of an agent's versions. Pure and synchronous. */
export interface Profile extends ProfileBinding {
  readonly agent: string;
  readonly version: string;
  readScreen(capture: Capture): ScreenReading;
  /** The glyphs that the agent animates, unless its settings stop that. */
  readonly spinners?: readonly Spinner[];
  transcriptReader(): ConversationReader;
  /** Takes the JSON that a run with no terminal prints on standard output, line by line. */
  streamReader(): ConversationReader;
  /** Takes the messages of one connection, both directions, in order. Null for an agent with no app-server. */
  readonly rpcReader: (() => ConversationReader) | null;
  /** Absent for an agent that names its session in a file, which can be read without any input. */
  readonly statusProbe?: StatusProbe;
  /** What the agent does to a prompt before storing it. Apply it to both sides before comparing. */
  normalise(prompt: string): string;
  /** Why the composer would not take this text as a prompt (a slash command, say), or null if it would. */
  notAPrompt(text: string): string | null;
  /** Replaces the draft, pastes once and presses Enter once, without interrupting a running turn. */
  planSend(screen: ScreenReading, text: string): Move[];
  /** Whether `planAnswer` can answer this shape. An ask that it cannot is notify-only. */
  canAnswer(ask: Ask): boolean;
  /** A plan by keys first waits for this ask's dialog, so it may be made before the dialog is drawn. */
  planAnswer(ask: Ask, answers: Answers, context: AnswerContext): AnswerPlan;
  /** Null when the dialog offers no such choice. A plan never picks an option that is remembered. */
  planDecision(screen: ScreenReading, decision: Decision): Move[] | null;
  /** The same decision as a reply to the app-server. Absent for an agent that has none. */
  planReply?(request: ApprovalRequest, decision: Decision): AnswerPlan;
}

/** A probe makes each of these at most once, and `ask` first. */
export type ProbeMove = "ask" | "page-up" | "wheel-up" | "wheel-down" | "to-bottom" | "session-tab" | "close";

export type ProbeResult = { version: string; sessionId: string } | { reason: string };

/** What a probe carries from one frame to the next. It survives `JSON.stringify`. */
export interface ProbeMemory {
  last: ProbeMove;
  /** The rows of the card that have been seen, down to its end. */
  card?: string[];
  /** The rows of a page above them that could not be joined to them. */
  above?: string[];
  /** Known already, and given once the view is back. */
  result?: ProbeResult;
}

/** Asks the agent for its version and session, with /status, and leaves the screen as it found it. */
export interface StatusProbe {
  /** From the still frame after the move `memory.last`: the memory whose `last` is the next move, or the result. */
  next(memory: ProbeMemory, capture: Capture): ProbeMemory | ProbeResult;
  plan(move: ProbeMove): Move[];
}
