import { count, eventsOf, type Scope, told } from "../checks/evidence.js";
import { listOf } from "../scenario/query.js";
import type { Expectation, Step } from "../scenario/steps.schema.js";
import { sendsOf, submissionId } from "../steps/names.js";
import type { Finding } from "./case.js";
import { claimed, claimsOf, GONE, NOT_ASKED, outcomeOf } from "./promises.js";
import { holds, keysOf, messagesOf } from "./witnessed-input.js";

/** The submissions that the witnesses saw in this step. A Send that was waiting may go in it too, and is not one. */
function submissionsIn(scope: Scope, repliedAt: number): { routes: number; seen: string } {
  const waiting = sendsOf(scope.scenario.steps).filter(
    ({ id }) => claimsOf(scope, id).findLast(({ at }) => at < scope.from)?.notice.state === "waiting",
  );
  const messages = messagesOf(scope, scope).filter(({ message }) => !waiting.some(({ text }) => holds(message, text)));
  const keys = waiting.length > 0 ? [] : keysOf(scope, scope);
  // An answer by keys takes as many as its dialog needs, so only those after the controller's reply are a second one.
  const bursts = new Set(keys.map(({ at }) => at > repliedAt)).size;
  return {
    routes: messages.length + bursts,
    seen: `${count(keys.length, "key")}, ${count(messages.length, "message")}`,
  };
}

export function submissionFindings(scope: Scope, step: Step): Finding[] {
  const [kind, id] = [step.answer ? "answer" : "approve", submissionId(scope)];
  const [reply] = claimsOf(scope, id);
  if (!reply || reply.notice.reason === NOT_ASKED) return [];
  const { routes, seen } = submissionsIn(scope, reply.at);
  const place = { seen: `${seen}; it said ${told(reply.notice)}`, at: reply.at };
  if (outcomeOf(step) === "refused") {
    const expected = "no input, since that question or dialog is gone";
    return [
      { name: `${kind}.no-input:${id}`, grade: routes > 0 ? "wrong" : "right", passive: true, expected, ...place },
    ];
  }
  const went = claimed(scope, id, GONE);
  const grade = routes > Number(went) ? "wrong" : went ? "right" : "abstained";
  const expected = went ? "one submission, by keys or by one message" : "no input after a refusal";
  return [{ name: `${kind}.one-submission:${id}`, grade, expected, ...place }];
}

/** `confirmed` is right only if the model then got that answer, and nobody else answered too. */
export function receiptFinding(scope: Scope, { receipt }: Expectation, complete: boolean): Finding {
  const id = submissionId(scope);
  const answer = scope.scenario.steps.slice(0, scope.index).findLast((step) => step.answer)?.answer ?? "";
  const values = typeof answer === "string" ? [answer] : answer.values.flatMap((each) => listOf(each));
  const asked = eventsOf(scope.timeline, "intent").find(({ intent }) => intent.id === id);
  const fresh = eventsOf(scope.timeline, "model.request", { from: asked?.at }).flatMap((request) => request.fresh);
  const reached = values.every((value) => holds(fresh, value));
  const confirmed = claimed(scope, id, ["confirmed"]);
  const unfounded = confirmed && (receipt !== "confirmed" || (complete && !reached));
  const agrees = confirmed ? reached : claimed(scope, id, [receipt ?? ""]);
  return {
    name: `answer.receipt:${id}`,
    grade: unfounded ? "wrong" : agrees ? "right" : "abstained",
    expected: receipt,
    seen: `${told(claimsOf(scope, id).at(-1)?.notice)}; the model ${reached ? "got" : "never got"} the answer`,
    at: scope.to,
  };
}
