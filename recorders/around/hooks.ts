/** Which hooks fire with no terminal, what their matchers match, and what each kind of return does. */
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { at, parseOrKeep, textAt } from "../../profiles/json.js";
import { CompatError } from "../error.js";
import { shellQuoted } from "../fixture/strings.js";
import type { ModelStep } from "../model/script.schema.js";
import { mergeOverlay } from "../overlay.js";
import type { Finding } from "./finding.js";
import { type Lab, type Setup, type Trial, takeTurn } from "./trial.js";

const UNDER = "with no terminal";
const MATCHED_EVENT = "PreToolUse";

/** Logs its label and payload. If a return is waiting for that label, it gives it, once. */
const HOOK = `IFS= read -r payload
printf '%s\\t%s\\n' "$label" "$payload" >>"\${root}/hooks.log"
[ -s "\${root}/return-$label" ] || exit 0
reply=$(cat "\${root}/return-$label")
: >"\${root}/return-$label"
eval "$reply"
`;

const hookFor = (label: string) => ({ hooks: [{ type: "command", command: `label=${label}; . "\${root}/hook.sh"` }] });

async function trialWithHooks(lab: Lab, setup: Setup | undefined, matchers: string[] = []) {
  const events = await lab.agent.hookEvents(lab);
  if (events.length === 0) throw new CompatError("check", "The release lists no hook events.");
  const hooks: Record<string, object[]> = Object.fromEntries(events.map((event) => [event, [hookFor(event)]]));
  hooks[MATCHED_EVENT]?.push(...matchers.map((matcher, index) => ({ matcher, ...hookFor(String(index)) })));
  return lab.trial(mergeOverlay({ ...lab.agent.withHooks(hooks), files: { "hook.sh": HOOK, "hooks.log": "" } }, setup));
}

function firings(trial: Trial): { label: string; payload: unknown }[] {
  const lines = readFileSync(join(trial.paths.root, "hooks.log"), "utf8").split("\n").slice(0, -1);
  return lines.map((line) => ({ label: line.replace(/\t.*/s, ""), payload: parseOrKeep(line.replace(/.*?\t/, "")) }));
}

const times = (count: number) => (count === 1 ? "once" : `${count} times`);

interface FiringInput {
  setup?: Setup;
  options?: unknown;
  matchers: string[];
  /** The model's steps for each turn, by what the turn does. */
  occasions: Record<string, ModelStep[]>;
}

export async function sweepHookFiring(lab: Lab, input: FiringInput): Promise<Finding[]> {
  const trial = await trialWithHooks(lab, input.setup, input.matchers);
  trial.script([{ lane: "subagent", say: "Done", repeat: true }]);
  const conversation = await lab.agent.converse(trial, { options: input.options });
  const findings: Finding[] = [];
  const count = (fired: { label: string }[], value: string) => {
    for (const { label: name } of fired) {
      const result = times(fired.filter(({ label }) => label === name).length);
      findings.push({ what: "hook-firing", name, value, under: UNDER, result });
    }
  };
  const isOfTool = ({ payload }: { payload: unknown }) => at(payload, "tool_name") !== undefined;

  for (const [value, steps] of Object.entries(input.occasions)) {
    const before = firings(trial).length;
    await takeTurn(trial, conversation, trial.prompt(steps));
    // The agent waits for a tool's hooks. Others may end after the turn, so they are counted over the session.
    const fired = firings(trial).slice(before).filter(isOfTool);
    for (const { label, payload } of fired) {
      const name = label === MATCHED_EVENT ? textAt(payload, "tool_name") : input.matchers[Number(label)];
      if (name !== undefined) findings.push({ what: "hook-matcher", name, value });
    }
    count(
      fired.filter(({ label }) => !/^\d/.test(label)),
      value,
    );
  }
  await conversation.process.end();
  count(
    firings(trial).filter((each) => !isOfTool(each)),
    `a session of ${Object.keys(input.occasions).length} turns`,
  );
  return findings;
}

interface Return {
  /** In it, `${event}` is the hook's event and `${text}` a text to look for in the model's requests. */
  print?: unknown;
  exit?: number;
  /** Tried only on the hooks of a tool. `approval` is a command that needs one, and `allowed` one that does not. */
  on?: "allowed" | "approval";
}

interface ReturnsInput {
  setup?: Setup;
  options?: unknown;
  returns: Record<string, Return>;
}

/** Only the returns that change something are findings. */
export async function sweepHookReturns(lab: Lab, input: ReturnsInput): Promise<Finding[]> {
  const trial = await trialWithHooks(lab, input.setup);
  const conversation = await lab.agent.converse(trial, { options: input.options });
  let turns = 0;

  async function turn(on: string, event?: string, { print, exit = 0 }: Return = {}) {
    const text = `Hook text (${++turns})`;
    const printed = (typeof print === "object" ? JSON.stringify(print) : String(print ?? ""))
      .replaceAll("${event}", event ?? "")
      .replaceAll("${text}", text);
    if (event) trial.write(`return-${event}`, `echo ${shellQuoted(printed)} ${exit ? ">&2" : ""}; exit ${exit}`);
    const made = join(trial.paths.workspace, `${on}.txt`);
    rmSync(made, { force: true });
    const before = firings(trial).length;
    const run = { command: `touch ${on}.txt`, approval: on === "approval" };
    const { requests } = await takeTurn(trial, conversation, trial.prompt([{ run }]));
    if (event) trial.write(`return-${event}`, "");
    const told = requests.some(({ body }) => JSON.stringify(body).includes(text));
    return { ran: existsSync(made), requests: requests.length, told, fired: firings(trial).slice(before) };
  }

  // The first turn also has the hooks of the session's start.
  await turn("allowed");
  const plain = { allowed: await turn("allowed"), approval: await turn("approval") };
  if (!plain.allowed.ran || plain.approval.ran) {
    throw new CompatError("check", "With hooks that return nothing, only the allowed command should have run.");
  }
  const findings: Finding[] = [];
  const fired = new Map(
    [...plain.approval.fired, ...plain.allowed.fired].map(({ label, payload }) => [label, payload]),
  );
  for (const [name, payload] of fired) {
    const firesOn = (on: keyof typeof plain) => plain[on].fired.some(({ label }) => label === name);
    for (const [value, given] of Object.entries(input.returns)) {
      const on = given.on ?? (firesOn("allowed") ? "allowed" : "approval");
      if (!firesOn(on) || (given.on && at(payload, "tool_name") === undefined)) continue;
      const [usual, now] = [plain[on], await turn(on, name, given)];
      const effects = [
        now.ran !== usual.ran && (now.ran ? "runs the command" : "keeps the command from running"),
        now.requests !== usual.requests && (now.requests > usual.requests ? "makes the turn go on" : "ends the turn"),
        now.told && "gives its text to the model",
      ].filter(Boolean);
      if (effects.length > 0) findings.push({ what: "hook-return", name, value, result: effects.join(" and ") });
    }
  }
  return findings;
}
