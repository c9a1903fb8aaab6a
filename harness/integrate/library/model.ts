// What a test can do with an agent's scripted model, with a terminal or without.
import { CompatError } from "../../../recorders/error.js";
import type { ModelStep } from "../../../recorders/model/script.schema.js";
import type { Supervisor } from "../../../recorders/supervisor/contract.js";
import type { TimelineEvent } from "../../../recorders/timeline/events.schema.js";
import { didYouMean } from "../../../recorders/validate.js";
import { groupBy } from "../../../reports/wording.js";
import { eventsOf, quote } from "../../judge/checks/evidence.js";
import { fillIn } from "../../scenario/resolve.js";
import { partProblems, refuseProblems, scenarioWith } from "../host/options.js";
import type { ModelRequest } from "./contract.js";

/** Callers may be untyped, so every argument is checked. */
export function modelControls(supervisor: Supervisor, initial: ModelStep[], variables: Record<string, string>) {
  const steps = [...initial];

  function knownHold(hold: string): string {
    const holds = steps.flatMap((step) => step.hold ?? []);
    if (holds.includes(hold)) return hold;
    throw new CompatError("usage", `The model's script has no hold "${hold}".${didYouMean(String(hold), holds)}`);
  }

  async function script(more: ModelStep[]): Promise<void> {
    refuseProblems("the script", partProblems({ model: more ?? null }));
    if (more.some((step) => "only" in step)) throw new CompatError("usage", 'Added steps cannot have an "only".');
    const filled = fillIn(scenarioWith({ model: more }), variables).model ?? [];
    steps.push(...filled);
    await supervisor.extendScript({ steps: filled });
  }

  return { steps, knownHold, script, release: async (hold: string) => supervisor.release({ hold: knownHold(hold) }) };
}

/** What the timeline has of a request, which is never its headers or its body. */
type LoggedRequest = Omit<ModelRequest, "method" | "path" | "headers" | "body"> & { number: number };

export function requestsIn(agent: string, timeline: readonly TimelineEvent[]): LoggedRequest[] {
  const outcomes = new Map(eventsOf(timeline, "model.end").map(({ request, outcome }) => [request, outcome]));
  return eventsOf(timeline, "model.request")
    .filter(({ purpose }) => purpose === "turn")
    .map(({ type, t, at, request, purpose, path, ...summary }) => ({
      agent,
      number: request,
      ...summary,
      outcome: outcomes.get(request) ?? null,
    }));
}

/** A sentence for each request that the script did not answer. An agent's retries of one are counted. */
export function unscriptedIn(requests: LoggedRequest[]): string[] {
  const unscripted = requests.filter(({ outcome }) => outcome === "unscripted");
  return [...groupBy(unscripted, ({ agent, fresh }) => `${agent}, with ${quote(fresh)}`)].map(
    ([what, { length }]) => `The script had no step for ${length > 1 ? `${length} requests` : "a request"} of ${what}.`,
  );
}
