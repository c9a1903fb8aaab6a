/**
 * What each token and cost field counts. Every request reports the same usage times a weight, and the weights are
 * powers of two. So a field's value, divided by its value for one request, says exactly which requests it has summed.
 */
import { basename } from "node:path";
import { textAt } from "../../profiles/json.js";
import { CompatError } from "../error.js";
import type { ModelStep } from "../model/script.schema.js";
import { type Finding, UNEXPLAINED_SPAN } from "./finding.js";
import { leaves } from "./leaves.js";
import { FAILING_CALL } from "./requests.js";
import { type Lab, type Setup, startOneTurn, type Trial, takeTurn } from "./trial.js";

/** The total weight of the requests in each span. Where two spans are the same requests, the earlier name is used. */
export type Spans = Record<string, number>;

const usage = (weight: number) => ({
  usage: {
    input: 37 * weight,
    output: 17 * weight,
    cacheRead: 41 * weight,
    cacheWrite: 23 * weight,
    reasoning: 13 * weight,
  },
});

const twoRequests = (trial: Trial, weight: number) =>
  trial.prompt([{ ...FAILING_CALL, ...usage(weight) }], usage(2 * weight));

function kindOf(record: unknown): string {
  const parts = [["method"], ["type"], ["subtype"], ["payload", "type"]].map((path) => textAt(record, ...path));
  return parts.filter((part) => part && part !== "success").join("/");
}

/** Such as `time_to_first_token_ms`, which now and then happens to be a multiple of a count. */
const DURATION = /(_ms|Ms)$/;

/** The last value of each field that counts tokens or money, by its record's kind and its path. */
export function countersIn(records: unknown[]): Map<string, number> {
  const counters = new Map<string, number>();
  for (const record of records) {
    for (const [path, value] of leaves(record)) {
      if (typeof value !== "number" || value === 0 || !/token|cost|usd/i.test(path) || DURATION.test(path)) continue;
      // Some counts are kept under the model's name.
      counters.set(`${kindOf(record)} ${path.replace(/(?<=\.)[^.]*-\d[^.]*/g, "*")}`, value);
    }
  }
  return counters;
}

/** `units` are the counters after one request of weight 1. A field that counts something else is left out. */
export function spansOf(counters: Map<string, number>, units: Map<string, number>, spans: Spans): [string, string][] {
  return [...counters].flatMap(([field, value]): [string, string][] => {
    const own = units.get(field);
    const weights = (own ? [own] : [...units.values()]).map((unit) => value / unit);
    const span = Object.keys(spans).find((name) => weights.some((each) => Math.abs(each - (spans[name] ?? 0)) < 1e-6));
    if (span) return [[field, span]];
    return own && own !== value && Number.isInteger(+(value / own).toFixed(6)) ? [[field, UNEXPLAINED_SPAN]] : [];
  });
}

interface UsageInput {
  setup?: Setup;
  /** The model's steps that start a subagent and wait for it: one or two requests. */
  subagent: ModelStep[];
  /** Whether a process of one turn prints other records than a conversation does. */
  oneTurnDiffers?: boolean;
}

export async function sweepUsage(lab: Lab, input: UsageInput): Promise<Finding[]> {
  const trial = await lab.trial(input.setup);
  const findings: Finding[] = [];
  // A field that the first turn lacks may be the sum of all four counts.
  const units = new Map([["all", 37 + 17 + 41 + 23]]);
  const learn = (records: unknown[]) => {
    for (const [field, value] of countersIn(records)) units.set(field, value);
    if (units.size === 1) throw new CompatError("check", "The agent printed no token counts.");
  };
  const measure = (records: unknown[], under: string, spans: Spans) => {
    for (const [field, result] of spansOf(countersIn(records), units, spans)) {
      const [name = "", value] = field.split(" ");
      findings.push({ what: "usage-field", name, value, under, result });
    }
  };
  const transcriptOf = async (id: string) =>
    (await trial.newTranscriptLines()).filter(({ file }) => basename(file).includes(id)).map(({ record }) => record);
  const spans = (request: number, turn: number, session: number) => ({
    "the last request": request,
    "the turn": turn,
    "the session": session,
  });

  const first = await lab.agent.converse(trial, {});
  learn((await takeTurn(trial, first, trial.prompt([], usage(1)))).output);
  measure((await takeTurn(trial, first, twoRequests(trial, 2))).output, "on a second turn", spans(4, 6, 7));
  await first.process.end();
  measure(await transcriptOf(first.sessionId()), "in the transcript", spans(4, 6, 7));

  const fork = await lab.agent.converse(trial, { fork: first.sessionId() });
  const forked = await takeTurn(trial, fork, twoRequests(trial, 8));
  measure(forked.output, "after a fork", spans(16, 24, 31));
  await fork.process.end();

  const resumed = await lab.agent.converse(trial, { resume: first.sessionId() });
  measure((await takeTurn(trial, resumed, twoRequests(trial, 8))).output, "after a resume", spans(16, 24, 31));

  trial.script([{ lane: "subagent", say: "Done", repeat: true, ...usage(32) }]);
  const steps = input.subagent.map((step, index) =>
    index === 0 ? { ...step, ...usage(64) } : { ...step, ...usage(0) },
  );
  const delegated = await takeTurn(trial, resumed, trial.prompt(steps, usage(128)));
  if (delegated.requests.filter(({ summary }) => summary.lane).length !== 1) {
    throw new CompatError("check", "The subagent did not make exactly one request.");
  }
  // After a resume, a running total may start with the process. That is a finding of its own, above.
  measure(delegated.output, "with a subagent", {
    "the last request": 128,
    "the subagent alone": 32,
    ...totals("the turn", 192, 32),
    ...totals("the session", 223, 32),
    ...totals("the process", 216, 32),
  });

  if (input.oneTurnDiffers) {
    const once = startOneTurn(lab, trial, trial.prompt([], usage(1)));
    await once.exit;
    learn(once.process.output());
    const id = once.process.output().map(lab.agent.recipe.client.sessionIdIn).find(Boolean);
    const again = startOneTurn(lab, trial, twoRequests(trial, 2), [], id);
    await again.exit;
    measure(again.process.output(), "after a resume", spans(4, 6, 7));
  }
  return findings;
}

const totals = (span: string, own: number, subagent: number): Spans => ({
  [`${span}, without the subagent`]: own,
  [`${span}, with the subagent`]: own + subagent,
});
