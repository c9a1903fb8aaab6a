import type { AnswerContext, AnswerPlan, Answers, Decision, Move } from "../profile.js";
import type { ApprovalRequest, Ask, ScreenReading } from "../reading.schema.js";
import { envelope, quotedReply } from "./conversation/async-reply.js";
import type { Traits } from "./versions.js";

export function canAnswer(ask: Ask, traits: Traits): boolean {
  if (ask.questions.length === 0 || ask.questions.some((question) => question.secret)) return false;
  if (ask.blocking) return ask.requestId !== undefined;
  // An envelope is a list, and the TUI closes every question that it names. A quoted reply names one.
  return traits.asyncReply === "envelope" || ask.questions.length === 1;
}

export function planAnswer(ask: Ask, answers: Answers, context: AnswerContext, traits: Traits): AnswerPlan {
  const answered = ask.questions
    .map((question, index) => ({ question, values: answers[index] ?? [] }))
    .filter(({ values }) => values.length > 0);
  if (ask.blocking) {
    const byQuestion = answered.map(({ question, values }) => [question.id, { answers: values }]);
    return { rpc: { id: ask.requestId, result: { answers: Object.fromEntries(byQuestion) } } };
  }
  const replies = answered.map(({ question, values }) => ({ question, answer: values.join(", ") }));
  const text = traits.asyncReply === "envelope" ? envelope(replies) : replies.map(quotedReply).join("\n\n");
  const params = {
    threadId: context.sessionId,
    clientUserMessageId: context.clientId,
    input: [{ type: "text", text, text_elements: [] }],
  };
  if (context.runningTurnId === null) return { rpc: { method: "turn/start", params } };
  return { rpc: { method: "turn/steer", params: { ...params, expectedTurnId: context.runningTurnId } } };
}

/** Whole labels for `once`: every option that is remembered starts with the same word. */
const CHOICES: Record<Decision, RegExp> = {
  once: /^(?:Allow|Yes, (?:proceed|just this once|implement this plan|grant these permissions for this turn))$/,
  deny: /^(?:Cancel$|Deny$|No, (?:and tell Codex|continue without|stay in))/,
};

export function planDecision(screen: ScreenReading, decision: Decision): Move[] | null {
  const { approval } = screen;
  const key = approval?.options.find((option) => CHOICES[decision].test(option.label))?.key;
  if (!approval || !key) return null;
  // A number picks and confirms its option wherever the highlight is, and no keymap rebinds it.
  return [
    { until: (reading) => reading.approval?.fingerprint === approval.fingerprint, what: "the same approval dialog" },
    { type: key },
  ];
}

/** The replies that Codex's own front end sends for the options that `planDecision` picks. */
export function planReply({ requestId: id, kind, permissions }: ApprovalRequest, decision: Decision): AnswerPlan {
  if (permissions)
    return { rpc: { id, result: { permissions: decision === "once" ? permissions : {}, scope: "turn" } } };
  const choice = decision === "once" ? "accept" : "cancel";
  return {
    rpc: { id, result: kind === "other" ? { action: choice, content: null, _meta: null } : { decision: choice } },
  };
}
