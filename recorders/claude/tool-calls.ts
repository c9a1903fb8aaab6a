import { resolve } from "node:path";
import { CompatError } from "../error.js";
import type { ToolCall } from "../model/dialect.js";
import type { ModelStep, ScriptedQuestion } from "../model/script.schema.js";

/** The tool takes no question with fewer than two options. It adds a row for free text to every one. */
const LEAST_OPTIONS = ["Skip", "Decide later"];

function questionInput({ question, options = [], multiSelect = false }: ScriptedQuestion, index: number) {
  const labels = options.length > 0 ? options : LEAST_OPTIONS;
  return {
    question,
    header: `Question ${index + 1}`,
    multiSelect,
    options: labels.map((label, place) => ({ label, description: `Choice ${place + 1}` })),
  };
}

export function toolCall({ ask, run, write, call }: ModelStep, id: string, workspace: string): ToolCall {
  if (ask) return { id, tool: "AskUserQuestion", input: { questions: [ask, ...(ask.also ?? [])].map(questionInput) } };
  if (run) {
    // The command alone decides whether the agent asks first: it does for any that is not read-only.
    const background = run.background ? { run_in_background: true } : {};
    return { id, tool: "Bash", input: { command: run.command, description: "Scripted command", ...background } };
  }
  if (write) return { id, tool: "Write", input: { file_path: resolve(workspace, write.file), content: write.content } };
  if (!call) throw new CompatError("usage", "The model step calls no tool.", { hint: "Use ask, run, write or call." });
  const prefix = call.namespace ? `mcp__${call.namespace.replace(/^mcp__|__$/g, "")}__` : "";
  return { id, tool: prefix + call.tool, input: call.input };
}
