import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Command } from "../controller/messages.js";
import type { LiveRun } from "./live-run.js";

/** Someone else's controller in the place of ours. The steps stay as they are, and their commands go to it. */
export interface Seat {
  /** Called one command at a time. `at` is where the command lies on the timeline. */
  obey(run: LiveRun, command: Command, at: number): Promise<void>;
  /** Called before each step and after the last, once every command so far has been obeyed. */
  catchUp(run: LiveRun): Promise<void>;
  /** How long the step under way waits for a word that may never come. Undefined gives it the whole timeout. */
  patienceMs(run: LiveRun): number | undefined;
  /** Marks what the witnesses saw it do, before the event goes on the timeline. */
  attribute(run: LiveRun, event: TimelineEvent): TimelineEvent;
  /** Called before the run's files are removed. */
  close(): Promise<void>;
}
