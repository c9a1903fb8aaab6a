import type { Move } from "../../profiles/profile.js";
import type { Check } from "../../reports/result.schema.js";
import {
  check,
  count,
  type Evidence,
  eventsOf,
  noticesOf,
  quote,
  type Scope,
  told,
  within,
} from "../checks/evidence.js";
import { timesPrompted } from "../checks/model-log.js";
import { delivered, noInput, planFits, spanOf } from "../checks/submission.js";
import type { SendNotice } from "../controller/messages.js";
import type { LiveRun } from "../record/live-run.js";
import { type NamedSend, sendsOf } from "./names.js";
import type { StepKind } from "./step.js";

const GOES_AT_ONCE: NamedSend["outcome"][] = ["accepted", "dispatched"];

const noticesFor = (evidence: Evidence, id: string) =>
  noticesOf(evidence, "send").filter(({ notice }) => notice.id === id);

const sendAt = ({ scenario, index }: Scope) => sendsOf(scenario.steps).find((send) => send.index === index);

/** By the input alone. It matters, since the keys that clear a draft can end an agent that has none. */
function personLeftDraft({ timeline }: Evidence): boolean {
  const last = eventsOf(timeline, "input").findLast(({ input }) => ("key" in input ? input.key === "Enter" : true));
  // A single typed character picks an option in a dialog.
  return last?.by === "person" && ("paste" in last.input || ("type" in last.input && last.input.type.length > 1));
}

/** Sees that the message goes, by the runner's hand if the controller will not send it, and waits for its input. */
export async function ensureSent(run: LiveRun, { id, text }: NamedSend): Promise<void> {
  await run.inputDone();
  if (spanOf(run.scope(), id)) return;
  await run.standIn({ kind: "send", id, text }, async () => {
    if (personLeftDraft(run.scope())) await run.gesture("clear-draft", "runner");
    await run.input({ paste: text }, "runner");
    await run.settle();
    await run.input({ key: "Enter" }, "runner");
  });
}

export async function awaitAcceptance(run: LiveRun, id: string): Promise<void> {
  const decided = ["accepted", "uncertain", "refused"];
  await run.allowFor(() => noticesFor(run.scope(), id).some(({ notice }) => decided.includes(notice.state)));
}

/**
 * A paste may give its line breaks as line feeds, and may end in one more space, which closes a completion list that
 * would take the Enter. The rule is the harness's own, so that no profile's normalisation can excuse a changed text.
 */
function carries(paste: string, text: string): boolean {
  const [pasted, wanted] = [paste, text].map((each) => each.replaceAll("\r\n", "\n"));
  return pasted === wanted || pasted === `${wanted} `;
}

function tally(moves: Move[], text: string): string {
  const pastes = moves.filter((move) => "paste" in move);
  const enters = moves.filter((move) => "key" in move && move.key === "Enter");
  const other = pastes.some((move) => !carries(move.paste, text)) ? " of another text" : "";
  return `${count(pastes.length, "paste")}${other}, ${count(enters.length, "Enter")}`;
}

/** One paste and one Enter: at the terminal, and in all that this controller set out to do for the message. */
export function submissionChecks(scope: Scope, { id, text }: NamedSend): Check[] {
  const span = spanOf(scope, id);
  const intents = scope.intents.filter(({ intent }) => intent.id === id);
  const planned = intents.flatMap(({ plan }) => (plan && "moves" in plan ? plan.moves : []));
  const expected = tally([{ paste: text }, { key: "Enter" }], text);
  const atTerminal = tally(span ? delivered(scope, span).inputs : [], text);
  const inPlans = intents.length > 0 ? tally(planned, text) : expected;
  const sameText = sendsOf(scope.scenario.steps).filter((send) => send.text === text && spanOf(scope, send.id));
  const sent = new Set(sameText.filter((send) => send.outcome !== "uncertain").map((send) => send.id)).size;
  const times = timesPrompted(scope, text);
  return [
    check("send.one-submission", "controller", atTerminal === expected && inPlans === expected, {
      expected,
      seen: inPlans === expected ? atTerminal : inPlans,
      at: span?.from,
    }),
    planFits(scope, id),
    check("model.prompted-once", "agent", times === sent, {
      expected: `the model to get ${quote(text)} ${count(sent, "time")}`,
      seen: count(times, "time"),
    }),
  ];
}

type Binding = Pick<SendNotice, "sessionId" | "turnId">;

const BINDING = [
  ["turnId", "turn"],
  ["sessionId", "session"],
] as const;

const placeOf = (binding: Binding) =>
  BINDING.map(([key, word]) => (binding[key] ? `, in ${word} ${binding[key]}` : "")).join("");

export function acceptanceCheck(scope: Scope, { id, text }: NamedSend): Check {
  const verdicts = noticesFor(scope, id).filter(({ notice }) => ["accepted", "uncertain"].includes(notice.state));
  const accepted = verdicts.filter(({ notice }) => notice.state === "accepted");
  const bound: Binding = accepted[0]?.notice ?? {};
  // Where the agent tells the model which session and turn a request is for, those are the ones to have bound.
  const { normalise } = scope.profile;
  const request = eventsOf(scope.timeline, "model.request", { from: spanOf(scope, id)?.from }).find(
    ({ purpose, fresh }) => purpose === "turn" && fresh.some((each) => normalise(each) === normalise(text)),
  );
  const witnessed: Binding = request ?? {};
  const right = BINDING.every(([key]) => (witnessed[key] ?? bound[key]) === bound[key]);
  const once = accepted.length === 1 && verdicts.at(-1) === accepted[0];
  return check("send.accepted-once", "controller", once && right, {
    expected: `one acceptance${placeOf(witnessed)}`,
    seen: once ? `accepted${placeOf(bound)}` : verdicts.map(({ notice }) => told(notice)).join(", then ") || "none",
    at: verdicts.at(-1)?.at,
  });
}

/** The controller's last word on the message within this step, short of its acceptance. */
function outcomeCheck(scope: Scope, { id, outcome, reason }: NamedSend): Check {
  const state = outcome === "accepted" ? "dispatched" : outcome;
  const said = noticesFor(scope, id).filter(within(scope));
  const last = said.findLast(({ notice }) => notice.state !== "accepted");
  const found = said.find(({ notice }) => notice.state === state && (reason ?? notice.reason) === notice.reason);
  const misread = state === "dispatched" && /_open$|^unknown_screen$/.test(last?.notice.reason ?? "");
  return check(`send.${state}`, misread ? "profile" : "controller", found !== undefined, {
    expected: told({ state, ...(reason && { reason }) }),
    seen: told((found ?? last)?.notice),
    at: (found ?? last)?.at,
  });
}

export const send: StepKind<unknown> = {
  async perform(run) {
    const named = sendAt(run.scope());
    if (!named) return;
    const { id, text, wait, outcome } = named;
    const command = { kind: "send", id, text, ...(wait && { wait }) } as const;
    await run.sync();
    if (outcome === "uncertain") run.commandThenCrash(command);
    else run.command(command);
    await (GOES_AT_ONCE.includes(outcome) ? ensureSent(run, named) : run.inputDone());
    if (outcome === "accepted") await awaitAcceptance(run, id);
  },

  judge(scope) {
    const named = sendAt(scope);
    if (!named) return [];
    const outcome = outcomeCheck(scope, named);
    if (named.outcome === "uncertain") return [outcome];
    if (!GOES_AT_ONCE.includes(named.outcome)) return [outcome, noInput("send.no-input", scope)];
    const acceptance = named.outcome === "accepted" ? [acceptanceCheck(scope, named)] : [];
    return [outcome, ...submissionChecks(scope, named), ...acceptance];
  },
};
