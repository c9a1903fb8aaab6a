// What a scenario can expect the controller to say.
import type { Check } from "../../reports/result.schema.js";
import { check, count, eventsOf, noticesOf, quote, type Scope, told } from "../checks/evidence.js";
import { spanOf } from "../checks/submission.js";
import type { Said } from "../controller/driver.js";
import type { Notification } from "../controller/messages.js";
import type { Expectation } from "../scenario/steps.schema.js";
import { latestWatch, sendsOf, submissionId } from "../steps/names.js";
import { acceptanceCheck, awaitAcceptance, ensureSent, submissionChecks } from "../steps/send.js";
import type { StepKind } from "../steps/step.js";
import { watchOpened } from "../steps/watch.js";

const isEnding = (event: string | undefined) => event !== "question" && event !== "approval";

/** This Watch's notifications, the one that this step speaks of, and how many of its kind the scenario expects. */
function notificationsFor(scope: Scope, wanted: Expectation) {
  const watchAt = (index: number, each: Expectation) => each.watch ?? latestWatch({ ...scope, index });
  const watch = watchAt(scope.index, wanted);
  const alike = scope.scenario.steps.flatMap(({ expect }, index) =>
    expect && expect.notified === wanted.notified && watchAt(index, expect) === watch ? [index] : [],
  );
  const all = noticesOf(scope, "notification").filter(({ notice }) => notice.watch === watch);
  const ofKind = all.filter(({ notice }) => notice.event === wanted.notified);
  return { watch, all, ofKind, mine: ofKind[alike.indexOf(scope.index)], total: alike.length };
}

/** Where the model's log or the terminal first shows that the Watch's turn can have ended this way. */
function endWitnessedAt(scope: Scope, watch: string, wanted: Expectation, turnId?: string): number | undefined {
  const { timeline } = scope;
  const sentAt = spanOf(scope, watch)?.from;
  const from = sentAt ?? watchOpened(scope, watch)?.at ?? 0;
  const requests = eventsOf(timeline, "model.request").filter((request) => request.purpose === "turn");
  if (wanted.notified === "interrupted") {
    const begun = sentAt === undefined ? from : requests.find((request) => request.at > from)?.at;
    return eventsOf(timeline, "input", { from: begun ?? timeline.length })[0]?.at;
  }
  const ends = eventsOf(timeline, "model.end");
  const outcome = wanted.notified === "failed" ? "error" : "final";
  const own = ends.find((end) =>
    end.outcome !== outcome ? false : wanted.text === undefined ? end.at > from : end.text.includes(wanted.text),
  );
  const lastOfTurn = requests.findLast((request) => turnId !== undefined && request.turnId === turnId);
  return own && Math.max(own.at, ends.find((end) => end.request === lastOfTurn?.request)?.at ?? 0);
}

function notEarlyCheck(scope: Scope, watch: string, wanted: Expectation, ending?: Said<Notification>): Check {
  const witnessed = endWitnessedAt(scope, watch, wanted, ending?.notice.turnId);
  const inTime = !ending || (witnessed !== undefined && ending.at > witnessed);
  return check("watch.not-early", "controller", inTime, {
    expected: `no ending before the turn's own, at event ${witnessed ?? "(never)"}`,
    seen: ending ? `${ending.notice.event} at event ${ending.at}` : "no ending",
    at: ending?.at,
  });
}

const awaitsTurn = ({ notified }: Expectation) => isEnding(notified) && notified !== "lost";

export const notified: StepKind<Expectation> = {
  async perform(run, wanted) {
    const { watch } = notificationsFor(run.scope(), wanted);
    if (awaitsTurn(wanted)) {
      const over = () => endWitnessedAt(run.scope(), watch, wanted) !== undefined;
      await run.until(() => (over() ? null : `the model's log to show the turn ${wanted.notified}`));
    }
    await run.allowFor(() => {
      const { mine, all } = notificationsFor(run.scope(), wanted);
      return mine !== undefined || all.some(({ notice }) => isEnding(notice.event));
    });
  },

  judge(scope, wanted) {
    const { watch, all, ofKind, mine, total } = notificationsFor(scope, wanted);
    const { notified: event, text, mode = "exact", answerable, reason } = wanted;
    const fields = Object.entries({ mode, text, answerable, reason }).filter(([, value]) => value !== undefined);
    const right = fields.every(([key, value]) => mine?.notice[key as keyof Notification] === value);
    const endings = all.filter(({ notice }) => isEnding(notice.event));
    const once = mine !== undefined && ofKind.length <= total && endings.length <= 1;
    const gist = ({ notice: { id: _id, kind: _kind, watch: _watch, questions: _all, ...rest } }: Said<Notification>) =>
      rest;
    const notifiedOnce = check(`watch.${event}-once`, "controller", once && right, {
      expected: `${count(total, `${event} notification`)} from ${watch}, with ${quote(Object.fromEntries(fields))}`,
      seen: once ? quote(gist(mine)) : all.map(({ notice }) => notice.event).join(", ") || "none",
      at: mine?.at,
    });
    return awaitsTurn(wanted) ? [notifiedOnce, notEarlyCheck(scope, watch, wanted, endings[0])] : [notifiedOnce];
  },
};

const outcomesOfAnswer = (scope: Scope) =>
  noticesOf(scope, "answer").filter(({ notice }) => notice.id === submissionId(scope) && notice.state !== "submitted");

export const receipt: StepKind<Expectation> = {
  perform: (run) => run.allowFor(() => outcomesOfAnswer(run.scope()).length > 0),

  judge(scope, { receipt: state = "confirmed", reason }) {
    const [first, ...more] = outcomesOfAnswer(scope);
    const right = first?.notice.state === state && (reason ?? first.notice.reason) === first.notice.reason;
    const noneCame = first?.notice.reason === "no_receipt";
    return [
      check("answer.receipt", noneCame ? "agent" : "controller", right && more.length === 0, {
        expected: told({ state, ...(reason && { reason }) }),
        seen: first ? [first, ...more].map(({ notice }) => told(notice)).join(", then ") : "no receipt",
        at: first?.at,
      }),
    ];
  },
};

const sendNamed = (scope: Scope, id?: string) => sendsOf(scope.scenario.steps).find((send) => send.id === id);

export const dispatched: StepKind<Expectation> = {
  async perform(run, wanted) {
    const send = sendNamed(run.scope(), wanted.dispatched);
    if (!send) return;
    await run.allowFor(() => spanOf(run.scope(), send.id) !== null);
    await ensureSent(run, send);
  },

  judge(scope, wanted) {
    const send = sendNamed(scope, wanted.dispatched);
    return send ? submissionChecks(scope, send) : [];
  },
};

export const accepted: StepKind<Expectation> = {
  perform: (run, wanted) => awaitAcceptance(run, wanted.accepted ?? ""),

  judge(scope, { accepted: id, turnOf }) {
    const send = sendNamed(scope, id);
    if (!send) return [];
    const checks = [acceptanceCheck(scope, send)];
    if (turnOf === undefined) return checks;
    const [own, other] = [send.id, turnOf].map((watch) => watchOpened(scope, watch)?.notice.turnId);
    const details = { expected: `the turn of ${turnOf} (${other})`, seen: `turn ${own}` };
    return [...checks, check("send.same-turn", "controller", own !== undefined && own === other, details)];
  },
};

export const quiet: StepKind<Expectation> = {
  perform: (run) => run.settle(),

  judge(scope) {
    const earlier = scope.scenario.steps.slice(0, scope.index);
    const last = earlier.findLastIndex((step) => step.expect ?? step.send ?? step.answer ?? step.approve ?? step.watch);
    const from = eventsOf(scope.timeline, "step").findLast((mark) => mark.index === last)?.at ?? 0;
    const [noise] = [...noticesOf(scope, "notification"), ...scope.intents].filter(
      ({ at }) => at > from && at < scope.to,
    );
    return [
      check("watch.quiet", "controller", !noise, {
        expected: "no further notification or input",
        seen: noise ? quote("notice" in noise ? noise.notice : noise.intent) : "none",
        at: noise?.at,
      }),
    ];
  },
};
