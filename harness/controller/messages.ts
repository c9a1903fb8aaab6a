// What goes into the controller and what comes out. All of it is plain data, and all of it goes on the timeline.
import type { Answers, Decision } from "../../profiles/profile.js";
import type { Question } from "../../profiles/reading.schema.js";

export type Command =
  /** Binds the process now in the pane. `native: false` leaves the controller with the screen alone. */
  | { kind: "attach"; allowUncovered: boolean; native: boolean }
  /** `wait` replaces a refusal: until the composer has the keyboard, or also until no turn runs. */
  | { kind: "send"; id: string; text: string; wait?: "keyboard" | "idle" }
  | { kind: "watch"; id: string }
  /** `to` is a notification's id; by default, the latest of that kind. The answer's `id` is also its client id. */
  | { kind: "answer"; id: string; to?: string; answers: Answers }
  | { kind: "approve"; id: string; to?: string; decision: Decision }
  /** Says how an intent went. `not-started` promises that no input happened; `unknown` promises nothing. */
  | { kind: "performed"; id: string; outcome: "done" | "not-started" | "unknown"; reason?: string }
  | { kind: "reconcile" }
  | { kind: "restart" };

export type CommandOf<Kind extends Command["kind"]> = Extract<Command, { kind: Kind }>;

export type Intent =
  | { kind: "send"; id: string; text: string }
  | { kind: "answer"; id: string; answers: Answers; sessionId: string; askId: string }
  | { kind: "approve"; id: string; decision: Decision; fingerprint: string };

export type WatchMode = "exact" | "best-effort";

/** `lost`: the Watch cannot go on, and says nothing of how the turn ended. */
export type Ending = "completed" | "interrupted" | "failed" | "lost";

export interface SendNotice {
  kind: "send";
  id: string;
  state: "refused" | "waiting" | "duplicate" | "dispatched" | "accepted" | "uncertain";
  reason?: string;
  sessionId?: string;
  turnId?: string;
}

export interface WatchNotice {
  kind: "watch";
  id: string;
  mode: WatchMode;
  turnId?: string;
}

export interface Notification {
  kind: "notification";
  /** The same across reconciles and restarts. */
  id: string;
  watch: string;
  event: "question" | "approval" | Ending;
  mode: WatchMode;
  turnId?: string;
  /** The question, the command to approve, or the turn's final text. */
  text?: string;
  questions?: Question[];
  answerable?: boolean;
  reason?: string;
}

/** Of an answer or an approval. */
export interface AnswerNotice {
  kind: "answer";
  id: string;
  state: "refused" | "submitted" | "confirmed" | "unconfirmed";
  reason?: string;
}

export type Notice = SendNotice | WatchNotice | Notification | AnswerNotice;

export type Effect = { intent: Intent } | { notice: Notice };
