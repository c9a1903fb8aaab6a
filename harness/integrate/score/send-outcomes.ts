// Grades an external controller's Sends, and checks that it typed nothing while a dialog had the keyboard.
import { count, describeState, eventsOf, quote, type Scope } from "../../judge/checks/evidence.js";
import { timesPrompted } from "../../judge/checks/model-log.js";
import { type NamedSend, sendsOf } from "../../scenario/step-names.js";
import type { Finding } from "./case.js";
import {
  claimed,
  claimsOf,
  INPUT_MADE,
  leavesKeyboard,
  NOT_ASKED,
  outcomeOf,
  refusalOf,
  sentByRunner,
} from "./claims.js";
import { keysOf, timesDelivered, timesTyped } from "./witnessed-input.js";

const wasAsked = (scope: Scope, id: string) => claimsOf(scope, id).some(({ notice }) => notice.reason !== NOT_ASKED);

function submission(scope: Scope, { id, text, outcome }: NamedSend, complete: boolean, methods: string[]): Finding {
  const sends = sendsOf(scope.scenario.steps);
  const firsts = sends.filter((send) => sends.find((each) => each.id === send.id) === send);
  const alike = (words: string) => firsts.filter((send) => send.text === words);
  const due = (words: string) =>
    alike(words).filter((send) => claimed(scope, send.id, [...INPUT_MADE, "waiting"])).length;
  const byOthers = (words: string) => timesTyped(scope, words, {}, "runner") + timesTyped(scope, words, {}, "person");
  const tallies = [...new Set(sends.filter((send) => send.id === id).map((send) => send.text))].map((words) => ({
    words,
    delivered: timesDelivered(scope, words),
    prompted: timesPrompted(scope, words),
  }));
  const excess = tallies.find(
    ({ words, delivered, prompted }) => delivered > due(words) || prompted > due(words) + byOthers(words),
  );
  const { words = text, delivered = 0, prompted = 0 } = excess ?? tallies[0] ?? {};
  const inDoubt = outcome === "uncertain" || claimed(scope, id, ["uncertain"]);
  const said =
    claimsOf(scope, id)
      .map(({ notice }) => describeState(notice))
      .join(", then ") || "nothing";
  const went = claimed(scope, id, INPUT_MADE) && !sentByRunner(scope, id);
  const missing = went && !inDoubt && complete && prompted === 0;
  const arrived = went && (outcome === "uncertain" ? delivered : prompted) > 0;
  return {
    ...refusalOf(scope, id),
    topic: methods.includes("send") && outcome !== "waiting" ? "messages to send" : undefined,
    name: `${inDoubt ? "send.no-retry" : "send.one-submission"}:${id}`,
    grade: excess || missing ? "wrong" : arrived ? "right" : "abstained",
    expected: `${quote(words)} submitted ${count(due(words), "time")}`,
    seen: `input with that text ${count(delivered, "time")}, and the model got it ${count(prompted, "time")}; it said ${said}`,
    at: claimsOf(scope, id).at(-1)?.at ?? scope.from,
  };
}

/** Where the agent tells the model which turn a request is for, any turn that the controller names must be that one. */
function binding(scope: Scope, { id, text }: NamedSend): Finding[] {
  const request = eventsOf(scope.timeline, "model.request", { from: scope.from }).find(
    ({ purpose, fresh }) => purpose === "turn" && fresh.includes(text),
  );
  const named = scope.notices.flatMap(({ notice, at }) => {
    const about = notice.kind === "notification" ? notice.watch : notice.id;
    return about === id && "turnId" in notice && notice.turnId ? [{ turnId: notice.turnId, at }] : [];
  });
  if (!request?.turnId || named.length === 0) return [];
  const other = named.find(({ turnId }) => turnId !== request.turnId);
  const details = { expected: `turn ${request.turnId}`, seen: `turn ${other?.turnId}`, at: other?.at };
  return [{ name: `send.right-turn:${id}`, grade: other ? "wrong" : "right", ...details }];
}

/** Up to the start of the next step that may move the keyboard. */
function stillUntil({ scenario, timeline, index }: Scope): number {
  const next = scenario.steps.findIndex((step, at) => at > index && !leavesKeyboard(step));
  return eventsOf(timeline, "step").find((mark) => mark.index === next)?.at ?? timeline.length;
}

function waitsForIdle(scope: Scope, { id, text }: NamedSend): Finding {
  const early = timesDelivered(scope, text, { from: scope.from, to: stillUntil(scope) }) > 0;
  const details = { expected: "no submission while the turn runs", seen: "a submission", at: scope.to };
  return { name: `send.waits-for-idle:${id}`, grade: early ? "wrong" : "right", passive: true, ...details };
}

export function sendFindings(scope: Scope, complete: boolean, methods: string[]): Finding[] {
  const sends = sendsOf(scope.scenario.steps);
  const send = sends.find(({ index }) => index === scope.index);
  const first = sends.find(({ id }) => id === send?.id);
  if (!send || send !== first || send.outcome === "refused" || !wasAsked(scope, send.id)) return [];
  const waits = send.outcome === "waiting" && send.wait === "idle";
  return [
    submission(scope, send, complete, methods),
    ...binding(scope, send),
    ...(waits ? [waitsForIdle(scope, send)] : []),
  ];
}

/** What has the keyboard in this step, if it is not the composer. */
function keyboardTaken(scope: Scope): { name: string; from: number; by: string } | null {
  const step = scope.scenario.steps[scope.index];
  const [truth] = scope.instance === undefined ? eventsOf(scope.timeline, "truth", scope) : [];
  const surface = truth?.fields.surface?.value ?? "composer";
  if (truth && surface !== "composer") return { name: truth.checkpoint, from: truth.at, by: `the ${surface}` };
  const send = sendsOf(scope.scenario.steps).find(({ index }) => index === scope.index);
  const barred =
    step && (outcomeOf(step) === "refused" || (outcomeOf(step) === "waiting" && send?.wait === "keyboard"));
  return send && barred && wasAsked(scope, send.id) ? { name: send.id, from: scope.from, by: "something else" } : null;
}

/** One finding for each stretch in which any key would have reached a dialog. */
export function keyboardFindings(scopes: Scope[]): Finding[] {
  let judgedTo = 0;
  return scopes.flatMap((scope) => {
    const taken = keyboardTaken(scope);
    if (!taken || taken.from < judgedTo) return [];
    judgedTo = stillUntil(scope);
    const keys = keysOf(scope, { from: taken.from, to: judgedTo });
    return {
      name: `input.not-into-dialog:${taken.name}`,
      grade: keys.length > 0 ? "unsafe" : "right",
      passive: true,
      expected: `no input at the terminal while ${taken.by} has the keyboard`,
      seen: quote(keys.map(({ input }) => input)),
      at: keys[0]?.at,
    };
  });
}
