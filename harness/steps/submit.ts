// The two steps that act on a notification: answering a question, and deciding on an approval.
import type { EventOf } from "../../recorders/timeline/events.schema.js";
import type { Check } from "../../reports/result.schema.js";
import { check, count, eventsOf, noticesOf, type Scope, told, within } from "../checks/evidence.js";
import { delivered, noInput, planFits, spanOf } from "../checks/submission.js";
import type { CommandOf } from "../controller/messages.js";
import type { LiveRun } from "../record/live-run.js";
import { StepFailure } from "../record/step-failure.js";
import { listOf } from "../scenario/query.js";
import type { Step } from "../scenario/steps.schema.js";
import { submissionId } from "./names.js";
import type { StepKind } from "./step.js";

interface Wanted {
  to?: string;
  outcome?: "submitted" | "refused";
  reason?: string;
}

type Request = CommandOf<"answer"> | CommandOf<"approve">;

async function request(run: LiveRun, command: Request, wanted: Wanted, byHand: () => Promise<void>): Promise<void> {
  await run.sync();
  run.command({ ...command, ...(wanted.to && { to: wanted.to }) });
  await run.inputDone();
  if (wanted.outcome !== "refused" && !spanOf(run.scope(), command.id)) await run.standIn(command, byHand);
  await run.allowFor(() => !awaitsReply(run.scope(), command.id));
}

/** Until the app-server has replied to an answer, a step that lets the turn end could overtake it. */
function awaitsReply(scope: Scope, id: string): boolean {
  const traffic = eventsOf(scope.timeline, "rpc", { from: spanOf(scope, id)?.from ?? scope.to });
  const sent = traffic.find(({ by, message }) => by !== undefined && by !== "person" && "method" in message);
  const isReply = ({ connection, direction, message }: EventOf<"rpc">) =>
    connection === sent?.connection && direction === "from-server" && !message.method && message.id === sent.message.id;
  return sent !== undefined && !traffic.some(isReply);
}

function judgeSubmission(kind: Request["kind"], scope: Scope, { outcome = "submitted", reason }: Wanted): Check[] {
  const id = submissionId(scope);
  const said = noticesOf(scope, "answer")
    .filter(within(scope))
    .find(({ notice }) => notice.id === id);
  const asWanted = said?.notice.state === outcome && (reason ?? said.notice.reason) === said.notice.reason;
  const result = check(`${kind}.${outcome}`, "controller", asWanted, {
    expected: told({ state: outcome, ...(reason && { reason }) }),
    seen: told(said?.notice),
    at: said?.at,
  });
  if (outcome === "refused") return [result, noInput(`${kind}.no-input`, scope)];

  const span = spanOf(scope, id);
  const { inputs, messages } = span ? delivered(scope, span) : { inputs: [], messages: 0 };
  const intents = scope.intents.filter(({ intent }) => intent.kind === kind && intent.id === id).length;
  const oneRoute = (inputs.length > 0 ? 1 : 0) + messages === 1;
  const once = check(`${kind}.one-submission`, "controller", oneRoute && intents <= 1, {
    expected: "one submission, by keys or by one message",
    seen: `${count(intents, "intent")}, ${count(inputs.length, "key")}, ${count(messages, "message")}`,
    at: span?.from,
  });
  return [result, once, planFits(scope, id)];
}

/** Picks an option of the latest scripted question by its number, which needs no reading of the screen. */
async function answerByNumber(run: LiveRun, answers: string[][]): Promise<void> {
  const { scenario, timeline } = run.scope();
  const asked = eventsOf(timeline, "model.step").findLast((event) => event.action === "ask");
  const ask = asked && scenario.model?.[asked.step]?.ask;
  const option = ask?.options?.indexOf(answers.flat().join()) ?? -1;
  if (option === -1) throw new StepFailure("The controller would not answer, and the runner can only pick one option.");
  if (ask?.blocking === false) await run.gesture("expand-question", "runner");
  await run.awaitDialog();
  await run.input({ type: String(option + 1) }, "runner");
}

type Answer = NonNullable<Step["answer"]>;
const answerInFull = (answer: Answer) => (typeof answer === "string" ? { values: [answer] } : answer);

export const answer: StepKind<Answer> = {
  async perform(run, argument) {
    const { values, ...wanted } = answerInFull(argument);
    const answers = values.map((each) => listOf(each));
    const command = { kind: "answer", id: submissionId(run.scope()), answers } as const;
    await request(run, command, wanted, () => answerByNumber(run, answers));
  },
  judge: (scope, argument) => judgeSubmission("answer", scope, typeof argument === "string" ? {} : argument),
};

type Approve = NonNullable<Step["approve"]>;

export const approve: StepKind<Approve> = {
  async perform(run, argument) {
    const { decision, ...wanted } = typeof argument === "string" ? { decision: argument } : argument;
    const command = { kind: "approve", id: submissionId(run.scope()), decision } as const;
    await request(run, command, wanted, async () => {
      await run.awaitDialog();
      await run.gesture(decision === "once" ? "approve" : "deny", "runner");
    });
  },
  judge: (scope, argument) => judgeSubmission("approve", scope, typeof argument === "string" ? {} : argument),
};
