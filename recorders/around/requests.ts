/** What the agent sends to its model's address, and with which credential. */
import { CompatError } from "../error.js";
import type { Received } from "../model/server.js";
import type { Finding } from "./finding.js";
import { shapeFindings, toolFindings } from "./request-shape.js";
import { type Lab, type Setup, startOneTurn, takeTurn } from "./trial.js";

interface RequestsInput {
  otherModel: string;
  /** The options of the first process, and of the one that resumes its session. */
  first: unknown;
  resumed: unknown;
  /** By an option's name, the text in the request that shows its new value at work. */
  changed: Record<string, string>;
}

/** A call that fails at once gives a turn a second request, with a tool's result in it, and starts no shell. */
export const FAILING_CALL = { call: { tool: "no_such_tool", input: {} } };

function described(requests: Received[], under: string, ...readers: (typeof shapeFindings)[]): Finding[] {
  if (requests.length === 0) throw new CompatError("check", `The agent sent no request (${under}).`);
  return requests
    .flatMap((request) => readers.flatMap((read) => [...read(request)]))
    .map((each) => ({ ...each, under }));
}

/** The requests that are no turn, such as one for the list of models. */
const sidePaths = (requests: readonly Received[], under: string): Finding[] =>
  requests
    .filter(({ summary }) => summary.purpose !== "turn")
    .map(({ method, path }) => ({ what: "request-path", name: `${method} ${path.replace(/=[\d.]+/g, "=")}`, under }));

export async function sweepRequests(lab: Lab, input: RequestsInput): Promise<Finding[]> {
  const trial = await lab.trial();
  const first = await lab.agent.converse(trial, { options: input.first });
  const usual = await takeTurn(trial, first, trial.prompt([{ think: "Hm" }, FAILING_CALL]));
  await first.process.end();

  const resumed = await lab.agent.converse(trial, { resume: first.sessionId(), options: input.resumed });
  const again = await takeTurn(trial, resumed);
  await resumed.useModel(input.otherModel);
  const other = await takeTurn(trial, resumed);

  const sent = JSON.stringify(again.requests[0]?.body);
  return [
    ...sidePaths(trial.requests, "beside the turns"),
    ...described(usual.requests, "on a first turn", shapeFindings, toolFindings),
    ...described(again.requests, "after a resume", shapeFindings),
    ...described(other.requests, `after a switch to ${input.otherModel}`, shapeFindings, toolFindings),
    ...Object.entries(input.changed).map(
      ([name, text]): Finding => ({
        what: "resume-option",
        name,
        result: sent.includes(text) ? "takes effect" : "has no effect",
      }),
    ),
  ];
}

/** Every credential in a scenario is this prefix and a word. */
const MADE_UP = /made-up-[a-z]+/;

/** Each way of giving a credential is one setup. The result says which header carried which. */
export async function sweepCredentials(lab: Lab, { ways }: { ways: Record<string, Setup> }): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [name, { args, ...setup }] of Object.entries(ways)) {
    const trial = await lab.trial(setup);
    await startOneTurn(lab, trial, trial.prompt(), args).exit;
    const request = trial.requests.find(({ summary }) => summary.purpose === "turn");
    const carried = Object.entries(request?.headers ?? {}).flatMap(([header, value]) => {
      const found = MADE_UP.exec(String(value));
      return found ? `${found[0]} in ${header}` : [];
    });
    const result = request ? carried.sort().join(" and ") || "no credential" : "no request";
    findings.push({ what: "credential", name, result }, ...sidePaths(trial.requests, `with ${name}`));
  }
  return findings;
}
