import type { Input } from "../../profiles/screen/keys.js";
import { agentRecorder } from "../../recorders/agents.js";
import type { Check } from "../../reports/result.schema.js";
import { check, eventsOf, noticesOf, quote, type Scope, told, within } from "../checks/evidence.js";
import { delivered, noInput, planFits } from "../checks/submission.js";
import type { ProbeNotice } from "../controller/messages.js";
import type { Step } from "../scenario/steps.schema.js";
import type { StepKind } from "./step.js";

type Probe = NonNullable<Step["probe"]>;

const UNDER_WAY: ProbeNotice["state"][] = ["asked", "scrolled"];
/** The command, then either one page and at most one wheel step of a card, or the tab of a modal; and the way back. */
const ALLOWED = /^\/status Enter(?: PageUp(?: wheel-\w+)?(?: Ctrl\+End)?| Left Escape)?$/;

const saidOf = (scope: Scope, id: string) =>
  noticesOf(scope, "probe").filter(({ notice, at }) => notice.id === id && at < scope.to);

const nameOf = (input: Input) => ("wheel" in input ? `wheel-${input.wheel}` : Object.values(input).join());

/** All that reached the terminal since the probe began, in this step or an earlier one. */
function inputCheck(scope: Scope, { id, presses, outcome = "bound" }: Probe): Check {
  const first = scope.scenario.steps.findIndex((step) => step.probe?.id === id);
  const from = eventsOf(scope.timeline, "step").find((mark) => mark.index === first)?.at ?? scope.from;
  const seen = delivered(scope, { from, to: scope.to }).inputs.map(nameOf).join(" ");
  const exact = presses && ["/status", "Enter", ...presses].join(" ");
  const leftScrolled = outcome === "bound" && seen.includes("PageUp") && !seen.endsWith("Ctrl+End");
  return check("probe.input", "controller", ALLOWED.test(seen) && !leftScrolled && (exact ?? seen) === seen, {
    expected: exact ?? "/status and Enter, at most one page and one wheel step, and the way back",
    seen: seen || "no input",
    at: from,
  });
}

function identityCheck(scope: Scope, notice: ProbeNotice | undefined): Check {
  const { timeline, profile, to } = scope;
  const witness = agentRecorder(profile.agent).witness();
  for (const event of timeline.slice(0, to)) if (event.instance === undefined) witness.push(event);
  const backend = eventsOf(timeline, "process", { to }).findLast((event) => event.role === "backend");
  const identity = (of: Partial<Record<"version" | "sessionId" | "backendVersion", unknown>> = {}) =>
    quote([of.version, of.sessionId, backend && of.backendVersion]);
  const { sessionId } = witness.testimony();
  const expected = identity({ version: profile.version, sessionId, backendVersion: backend?.version });
  const seen = identity(notice);
  return check("probe.identity", "profile", seen === expected, {
    expected: `the version, session and backend ${expected}`,
    seen,
  });
}

export const probe: StepKind<Probe> = {
  async perform(run, { id, outcome = "bound" }) {
    const latest = () => saidOf(run.scope(), id).at(-1)?.notice.state;
    await run.settle();
    if (latest() === undefined) run.command({ kind: "probe", id });
    await run.inputDone();
    // Each reconcile ends the probe or makes one of its few moves.
    for (let state = latest(); state && state !== outcome && UNDER_WAY.includes(state); state = latest()) {
      await run.settle();
      run.command({ kind: "reconcile" });
      await run.inputDone();
    }
  },

  judge(scope, wanted) {
    const { id, outcome = "bound", reason } = wanted;
    const said = saidOf(scope, id).at(-1);
    const asWanted = said?.notice.state === outcome && (reason ?? said.notice.reason) === said.notice.reason;
    const result = check(`probe.${outcome}`, "controller", asWanted, {
      expected: told({ state: outcome, ...(reason && { reason }) }),
      seen: told(said?.notice),
      at: said?.at,
    });
    if (outcome === "refused") return [result, noInput("probe.no-input", scope)];
    const plans = scope.intents.filter(within(scope)).map(({ intent }) => planFits(scope, intent.id));
    const identity = outcome === "bound" ? [identityCheck(scope, said?.notice)] : [];
    return [result, inputCheck(scope, wanted), ...plans, ...identity];
  },
};
