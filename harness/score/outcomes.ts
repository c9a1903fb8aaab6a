import { agentRecorder } from "../../recorders/agents.js";
import type { Hello } from "../adapter/protocol.schema.js";
import { type Evidence, eventsOf, type Scope } from "../checks/evidence.js";
import { refusalIn } from "../checks/refusal.js";
import { sendsOf, submissionId } from "../steps/names.js";
import { judgeStep } from "../steps/table.js";
import { receiptFinding, submissionFindings } from "./answer-outcomes.js";
import type { Finding } from "./case.js";
import { claimed, GONE } from "./promises.js";
import { keyboardFindings, sendFindings } from "./send-outcomes.js";
import { notificationFinding } from "./watch-outcomes.js";

/** How a run with an outside controller went, apart from its timeline. */
export interface Sitting {
  hello: Hello;
  /** How the adapter broke the protocol. */
  fault?: string | undefined;
  /** What it did otherwise than ours, and was free to. */
  departure?: string | undefined;
}

/** What the files and the model's log show, where that is the controller's doing. */
function effectFindings(scope: Scope, { departure }: Sitting): Finding[] {
  const { scenario, index } = scope;
  const step = scenario.steps[index];
  const { file, result, prompt } = step?.expect ?? {};
  const answered = (file ?? result) !== undefined && claimed(scope, submissionId(scope), GONE);
  const sent = prompt !== undefined && sendsOf(scenario.steps).some(({ id }) => claimed(scope, id, GONE));
  if (!step || departure || !(answered || sent)) return [];
  return judgeStep(step, scope)
    .filter(({ id }) => !scenario.knownFailures?.some((known) => known.check === id))
    .map(({ id, verdict, expected, seen }) => {
      const grade = verdict === "pass" ? "right" : "wrong";
      return { name: `${id}:step-${index}`, grade, passive: true, expected, seen, at: scope.to };
    });
}

function stepFindings(scope: Scope, sitting: Sitting, complete: boolean, ended: boolean): Finding[] {
  const step = scope.scenario.steps[scope.index] ?? {};
  if (step.send) return sendFindings(scope, complete);
  if (step.answer ?? step.approve) return submissionFindings(scope, step);
  if (!ended) return [];
  if (step.expect?.notified) return [notificationFinding(scope, step.expect, sitting.hello)];
  return step.expect?.receipt ? [receiptFinding(scope, step.expect, complete)] : effectFindings(scope, sitting);
}

/** Judges an outside controller by outcomes alone. How it got there, and what it says of itself, prove nothing. */
export function outcomesOf(evidence: Evidence, sitting: Sitting): Finding[] {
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
    ...scopes.flatMap((scope) => stepFindings(scope, sitting, !failure, endOf(scope.index) !== undefined)),
    ...keyboardFindings(scopes),
  ];
  const at = failure?.at;
  if (sitting.fault) return [...findings, { name: "adapter.protocol", grade: "error", seen: sitting.fault, at }];

  const agent = agentRecorder(profile.agent);
  // A wrong outcome is reason enough for the run to have stopped, and a release that lacks a feature is no one's fault.
  const explained =
    findings.some(({ grade }) => grade === "wrong" || grade === "unsafe") ||
    timeline.some((event) => refusalIn(event, scenario, agent));
  if (!failure || explained) return findings;
  const seen = [failure.reason, sitting.departure && `Before that, ${sitting.departure}.`].filter(Boolean).join(" ");
  const grade = sitting.departure ? "abstained" : "error";
  return [...findings, { name: "scenario.completed", grade, expected: "every step done", seen, at }];
}
