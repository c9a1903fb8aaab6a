import { agentRecorder } from "../../recorders/agents.js";
import type { TimelineEvent } from "../../recorders/timeline/events.schema.js";
import { eventsOf, quote } from "../checks/evidence.js";
import type { LiveRun } from "../record/live-run.js";
import { listOf, select } from "../scenario/query.js";
import type { Wait } from "../scenario/steps.schema.js";

/** The model's steps in the response that it is now holding, the hold last; none if it holds nothing. */
export function heldResponse(timeline: readonly TimelineEvent[], instance: string | undefined, hold?: string) {
  const steps = eventsOf(timeline, "model.step", { instance });
  const ended = new Set(eventsOf(timeline, "model.end", { instance }).map((end) => end.request));
  const holding = steps.findLast(
    (step) =>
      step.action === "hold" &&
      (hold ?? step.text) === step.text &&
      !ended.has(step.request) &&
      steps.findLast((each) => each.request === step.request) === step,
  );
  return steps.filter((step) => step.request === holding?.request);
}

/** Wrapping and frames break a text across rows, so both are left out of the comparison. */
const squeeze = (text: string) => text.replace(/[\s\u2500-\u259f]+/g, "");

/** `${sessionId}` stands for the id that the witness gives now, which no one knows when the scenario starts. */
export function withSessionId(run: LiveRun, text: string, instance?: string): string {
  return text.replaceAll("${sessionId}", (name) => run.testimony(instance).sessionId ?? name);
}

export function screenShows(run: LiveRun, text: string, instance?: string): boolean {
  return squeeze(run.screenText(instance)).includes(squeeze(withSessionId(run, text, instance)));
}

/** What is still awaited before an agent takes input, or null. */
export function readyOrNot(run: LiveRun, instance?: string): string | null {
  const { ready, source } = run.testimony(instance);
  if (!ready) return `the ${source} to show a session`;
  const { loadingText } = agentRecorder(run.scope().profile.agent);
  if (loadingText && screenShows(run, loadingText, instance)) return `${quote(loadingText)} to leave the screen`;
  return screenShows(run, run.readyText, instance) ? null : `the screen to show ${quote(run.readyText)}`;
}

/** The first part of a condition that does not hold yet, in words, or null. It consults no profile. */
export function unmet(run: LiveRun, wait: Wait): string | null {
  const { timeline, instance } = run.scope();
  const testimony = run.testimony();
  const unready = wait.ready ? readyOrNot(run) : null;
  if (unready) return unready;
  if (wait.held !== undefined && heldResponse(timeline, instance, wait.held).length === 0) {
    return `the model to reach the hold ${quote(wait.held)}`;
  }
  if (wait.running !== undefined && testimony.running !== wait.running) {
    return `the ${testimony.source} to say that ${wait.running ? "a" : "no"} turn runs`;
  }
  if (wait.event && select(timeline, wait.event).length === 0) return `the event ${quote(wait.event)}`;
  const missing = listOf(wait.shows).find((text) => !screenShows(run, text));
  if (missing !== undefined) return `the screen to show ${quote(missing)}`;
  const lingering = listOf(wait.hides).find((text) => screenShows(run, text));
  return lingering === undefined ? null : `${quote(lingering)} to leave the screen`;
}
