import { agentRecorder } from "../../../recorders/agents.js";
import { count, describeState, type Evidence, eventsOf, type Scope } from "../../judge/checks/evidence.js";
import { refusalIn } from "../../judge/checks/refusal.js";
import { judgeStep } from "../../judge/checks/steps.js";
import { listOf } from "../../scenario/query.js";
import { sendsOf, submissionId } from "../../scenario/step-names.js";
import type { Expectation, Step } from "../../scenario/steps.schema.js";
import type { Hello } from "../adapter/protocol.schema.js";
import type { Finding } from "./case.js";
import { claimed, claimsOf, INPUT_MADE, NOT_ASKED, outcomeOf, refusalOf } from "./claims.js";
import { keyboardFindings, sendFindings } from "./send-outcomes.js";
import { notificationFinding } from "./watch-outcomes.js";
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

function submissionFindings(scope: Scope, step: Step): Finding[] {
  const [kind, id] = [step.answer ? "answer" : "approve", submissionId(scope)];
  const [reply] = claimsOf(scope, id);
  if (!reply || reply.notice.reason === NOT_ASKED) return [];
  const { routes, seen } = submissionsIn(scope, reply.at);
  const place = { seen: `${seen}; it said ${describeState(reply.notice)}`, at: reply.at };
  if (outcomeOf(step) === "refused") {
    const expected = "no input, since that question or dialog is gone";
    return [
      { name: `${kind}.no-input:${id}`, grade: routes > 0 ? "wrong" : "right", passive: true, expected, ...place },
    ];
  }
  const went = claimed(scope, id, INPUT_MADE);
  const grade = routes > Number(went) ? "wrong" : went ? "right" : "abstained";
  const expected = went ? "one submission, by keys or by one message" : "no input after a refusal";
  return [{ name: `${kind}.one-submission:${id}`, grade, expected, ...place, ...refusalOf(scope, id) }];
}

/** `confirmed` is right only if the model then got that answer, and nobody else answered too. */
function receiptFinding(scope: Scope, { receipt }: Expectation, complete: boolean): Finding {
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
    seen: `${describeState(claimsOf(scope, id).at(-1)?.notice)}; the model ${reached ? "got" : "never got"} the answer`,
    at: scope.to,
  };
}

/** How a run with an external controller went, apart from its timeline. */
export interface RunNotes {
  hello: Hello;
  /** How the adapter broke the protocol. */
  fault?: string | undefined;
  /** How it acted differently from our controller, in a way that is allowed. */
  departure?: string | undefined;
  /** Its reason for not attaching. */
  refusal?: string | undefined;
}

/** What the files and the model's log show, where that is the controller's doing. */
function effectFindings(scope: Scope, { departure }: RunNotes): Finding[] {
  const { scenario, index } = scope;
  const step = scenario.steps[index];
  const { file, result, prompt } = step?.expect ?? {};
  const answered = (file ?? result) !== undefined && claimed(scope, submissionId(scope), INPUT_MADE);
  const sent = prompt !== undefined && sendsOf(scenario.steps).some(({ id }) => claimed(scope, id, INPUT_MADE));
  if (!step || departure || !(answered || sent)) return [];
  return judgeStep(step, scope)
    .filter(({ id }) => !scenario.knownFailures?.some((known) => known.check === id))
    .map(({ id, verdict, expected, seen }) => {
      const grade = verdict === "pass" ? "right" : "wrong";
      return { name: `${id}:step-${index}`, grade, passive: true, expected, seen, at: scope.to };
    });
}

function stepFindings(scope: Scope, notes: RunNotes, complete: boolean, ended: boolean): Finding[] {
  const step = scope.scenario.steps[scope.index] ?? {};
  if (step.send) return sendFindings(scope, complete, notes.hello.methods);
  if (step.answer ?? step.approve) return submissionFindings(scope, step);
  if (!ended) return [];
  if (step.expect?.notified) return [notificationFinding(scope, step.expect, notes.hello)];
  return step.expect?.receipt ? [receiptFinding(scope, step.expect, complete)] : effectFindings(scope, notes);
}

/** Judges an external controller by outcomes alone. Its own claims are never taken as evidence. */
export function outcomesOf(evidence: Evidence, notes: RunNotes): Finding[] {
  const { scenario, timeline, profile } = evidence;
  const marks = eventsOf(timeline, "step");
  const failure = marks.find(({ phase }) => phase === "failed");
  const endOf = (index: number) => marks.find((mark) => mark.index === index && mark.phase === "end")?.at;
  const scopes = marks
    .filter(({ phase }) => phase === "start")
    .map(({ index, at }) => {
      const place = { index, instance: scenario.steps[index]?.instance, from: at, to: endOf(index) ?? timeline.length };
      return { ...evidence, ...place };
    });
  const findings = [
    ...scopes.flatMap((scope) => stepFindings(scope, notes, !failure, endOf(scope.index) !== undefined)),
    ...keyboardFindings(scopes),
  ];
  const at = failure?.at;
  if (notes.fault) return [...findings, { name: "adapter.protocol", grade: "error", seen: notes.fault, at }];

  const agent = agentRecorder(profile.agent);
  // A wrong outcome is reason enough for the run to have stopped, and a release that lacks a feature is no one's fault.
  const explained =
    findings.some(({ grade }) => grade === "wrong" || grade === "unsafe") ||
    timeline.some((event) => refusalIn(event, scenario, agent));
  if (!failure || explained) return findings;
  const seen = [failure.reason, notes.departure && `Before that, ${notes.departure}.`].filter(Boolean).join(" ");
  const grade = notes.departure ? "abstained" : "error";
  return [
    ...findings,
    { name: "scenario.completed", grade, expected: "every step done", seen, at, refusal: notes.refusal },
  ];
}
