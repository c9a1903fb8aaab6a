// What an external controller has claimed, and what it therefore owes: only the notifications that its `hello` lists,
// and only for requests that it accepted.

import { type Evidence, eventsOf, noticesOf, type Scope } from "../../judge/checks/evidence.js";
import { latestWatch, submissionId } from "../../scenario/step-names.js";
import type { Step } from "../../scenario/steps.schema.js";
import type { Hello } from "../adapter/protocol.schema.js";

/** The states in which a controller says that input was made, or may have been. */
export const INPUT_MADE = ["dispatched", "accepted", "uncertain", "submitted", "confirmed", "unconfirmed"];

/** The reason on a refusal that the runner records for a command that it does not pass to the adapter. */
export const NOT_ASKED = "not_asked";
/** The same, for a command whose method the adapter does not offer. */
export const NOT_OFFERED = "not_offered";

/** All that the controller has said of a Send, an answer or an approval. */
export const claimsOf = (evidence: Evidence, id: string) =>
  [...noticesOf(evidence, "send"), ...noticesOf(evidence, "answer")].filter(({ notice }) => notice.id === id);

export const claimed = (evidence: Evidence, id: string, states: readonly string[]) =>
  claimsOf(evidence, id).some(({ notice }) => states.includes(notice.state));

/** The controller's own reason for refusing, if it did. */
export function refusalOf(evidence: Evidence, id: string): { refusal?: string } {
  const refused = claimsOf(evidence, id).find(({ notice }) => notice.state === "refused")?.notice;
  return refused && refused.reason !== NOT_OFFERED ? { refusal: refused.reason ?? "no reason given" } : {};
}

export const sentByRunner = ({ timeline }: Evidence, id: string) =>
  eventsOf(timeline, "intent").some(({ by, intent }) => by === "runner" && intent.id === id);

export function promises({ notifies, methods }: Hello, event: string): boolean {
  return (notifies ?? (methods.includes("watch") ? ["completed"] : [])).some((each) => each === event);
}

export const watchOf = (scope: Scope) => scope.scenario.steps[scope.index]?.expect?.watch ?? latestWatch(scope);

/** Whether silence on what this `expect` step asks for would break a promise. */
export function isOwed(scope: Scope, hello: Hello): boolean {
  const { notified, mode, receipt, accepted } = scope.scenario.steps[scope.index]?.expect ?? {};
  const sure = (id: string) =>
    claimed(scope, id, INPUT_MADE) && !claimed(scope, id, ["uncertain"]) && !sentByRunner(scope, id);
  if (receipt) return promises(hello, "confirmed") && sure(submissionId(scope));
  if (accepted) return promises(hello, "accepted") && sure(accepted);
  if (!notified || mode === "best-effort" || !promises(hello, notified)) return false;
  const watch = watchOf(scope);
  const watching = noticesOf(scope, "watch").some(({ notice }) => notice.id === watch && notice.mode === "exact");
  return sure(watch) || (watching && !sentByRunner(scope, watch));
}

export function outcomeOf({ send, answer, approve }: Step): string | undefined {
  const asked = send ?? answer ?? approve;
  return typeof asked === "object" ? asked.outcome : undefined;
}

/** Whether a step leaves the keyboard with whatever has it. */
export function leavesKeyboard(step: Step): boolean {
  if (step.controller) return step.controller !== "attach";
  const still = step.checkpoint ?? step.observe ?? step.watch ?? step.expect;
  return still !== undefined || ["refused", "waiting", "duplicate"].includes(outcomeOf(step) ?? "");
}
