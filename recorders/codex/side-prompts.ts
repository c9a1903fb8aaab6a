import { stubText } from "../timeline/stub.js";
import { at, type Fields, listAt, textAt } from "./json.js";

/**
 * The front end asks for a title by sending a prompt of the vendor's as an ordinary turn, with an output schema. Its
 * echoes look like a person's words to anyone who has not seen that request, so the tap, which has, stubs them.
 */
export function sidePromptFilter(): (message: Fields) => Fields {
  const prompts = new Set<unknown>();
  return (message) => {
    if (message.method === "turn/start" && at(message, "params", "outputSchema")) {
      for (const part of listAt(message, "params", "input")) prompts.add(textAt(part, "text") ?? "");
      prompts.delete("");
    }
    if (prompts.size === 0) return message;
    return JSON.parse(JSON.stringify(message, (_key, value) => (prompts.has(value) ? stubText(value) : value)));
  };
}
