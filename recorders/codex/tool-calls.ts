import { CompatError } from "../error.js";
import type { ToolCall } from "../model/dialect.js";
import type { ModelStep, ScriptedQuestion } from "../model/script.schema.js";

type Call = Omit<ToolCall, "id">;

/** The shortest wait that `exec_command` takes before it leaves a command running. */
const BACKGROUND_YIELD_MS = 250;

function blockingQuestion({ question, options, secret }: ScriptedQuestion, index: number) {
  return {
    id: `q${index + 1}`,
    header: `Question ${index + 1}`,
    question,
    options: options?.map((label) => ({ label, description: "" })),
    ...(secret && { isSecret: true }),
  };
}

function ask({ also = [], blocking = true, ...first }: NonNullable<ModelStep["ask"]>): Call {
  const questions = [first, ...also];
  if (blocking) return { tool: "request_user_input", input: { questions: questions.map(blockingQuestion) } };
  // This tool rejects any key that it does not know.
  const plain = questions.map(({ question, options }) => ({ title: question, options }));
  return { tool: "request_user_input_async", input: { questions: plain } };
}

function run({ command, approval, background }: NonNullable<ModelStep["run"]>): Call {
  const input = {
    cmd: command,
    // A login shell would read the machine's own profile.
    login: false,
    ...(approval && { sandbox_permissions: "require_escalated", justification: "The scenario asks for approval." }),
    ...(background && { yield_time_ms: BACKGROUND_YIELD_MS }),
  };
  return { tool: "exec_command", input };
}

function write({ file, content }: NonNullable<ModelStep["write"]>): Call {
  const lines = content.replace(/\n$/, "").split("\n");
  const patch = ["*** Begin Patch", `*** Add File: ${file}`, ...lines.map((line) => `+${line}`), "*** End Patch", ""];
  return { tool: "apply_patch", input: patch.join("\n") };
}

export function toolCall(step: ModelStep, id: string): ToolCall {
  if (step.ask) return { id, ...ask(step.ask) };
  if (step.run) return { id, ...run(step.run) };
  if (step.write) return { id, ...write(step.write) };
  if (step.call) return { id, ...step.call };
  throw new CompatError("usage", "This model step calls no tool.", { hint: "Use ask, run, write or call." });
}
