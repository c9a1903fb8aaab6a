import type { AgentRecorder } from "../../recorders/agent.js";
import type { Check } from "../../reports/result.schema.js";
import { judgeStep } from "../steps/table.js";
import { check, count, type Evidence, eventsOf, screenAt } from "./evidence.js";
import { intentsMatch } from "./intents.js";
import { scriptChecks } from "./model-log.js";
import { refusalIn } from "./refusal.js";

export interface Judgement {
  checks: Check[];
  /** The agent's refusal of something that the scenario needs, which ended the run. */
  refusal: string | null;
}

/** The checks of what the controller did. The others need only the witnesses and the profile. */
const OF_THE_CONTROLLER = /^(send|watch|probe|answer|approve|input|controller)\./;

export const COMPLETED = "scenario.completed";

const notReached = ({ id, subject, step }: Check): Check => ({
  id,
  verdict: "not-reached",
  subject,
  ...(step === undefined ? {} : { step }),
});

/** Runs every check of a scenario over its timeline. */
export function judge(evidence: Evidence, agent: AgentRecorder): Judgement {
  const { scenario, timeline, profile, notices } = evidence;
  const marks = eventsOf(timeline, "step");
  const failure = marks.find((mark) => mark.phase === "failed");
  const intents = intentsMatch(evidence);
  const divergedAt = intents.verdict === "fail" ? (intents.at ?? 0) : timeline.length;
  let ended = 0;

  const checks = scenario.steps.flatMap((step, index) => {
    const at = (phase: string) => marks.find((mark) => mark.index === index && mark.phase === phase)?.at;
    const [from = timeline.length, to] = [at("start"), at("end")];
    if (to !== undefined) ended += 1;
    const { instance } = step;
    // In Node 20 a spread that adds keys makes a new hidden class each time, which slows every check that reads it.
    const scope = {
      scenario,
      timeline,
      profile,
      notices,
      intents: evidence.intents,
      index,
      instance,
      from,
      to: to ?? from,
    };
    return judgeStep(step, scope).map((each): Check => {
      const placed = Object.assign({}, each, { step: index });
      if (to === undefined || (from > divergedAt && OF_THE_CONTROLLER.test(each.id))) return notReached(placed);
      return each.verdict === "fail" ? withScreen(evidence, { at: to, ...placed }, instance) : placed;
    });
  });

  const refusal = timeline.reduce<string | null>((found, event) => found ?? refusalIn(event, scenario, agent), null);
  if (refusal) return { checks: checks.filter((each) => each.verdict !== "not-reached"), refusal };

  const complete = ended === scenario.steps.length && !failure;
  const completed = check(COMPLETED, "agent", complete, {
    expected: `all ${count(scenario.steps.length, "step")} done`,
    seen: complete ? "all done" : (failure?.reason ?? "the timeline ends early"),
    at: failure?.at,
  });
  const [unscripted, used] = scriptChecks(evidence);
  const whole = [intents, unscripted, complete ? used : notReached(used), completed];
  if (failure && failure.index >= 0) completed.step = failure.index;
  return { checks: [...checks, ...whole.map((each) => withScreen(evidence, each))], refusal };
}

function withScreen({ timeline }: Evidence, each: Check, instance?: string): Check {
  const screen = each.verdict === "fail" && screenAt(timeline, each.at ?? timeline.length, instance);
  return screen ? { ...each, screen } : each;
}
