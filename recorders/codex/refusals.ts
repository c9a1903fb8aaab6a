import type { AgentRecorder } from "../agent.js";
import type { TimelineEvent } from "../timeline/events.schema.js";
import { textAt } from "./json.js";

/** Where Codex turns something down in words: to the model, to an app-server client, or on its command line. */
function complaints(event: TimelineEvent): (string | undefined)[] {
  if (event.type === "model.request") return event.results.map((result) => result.output);
  if (event.type === "rpc") return [textAt(event.message, "error", "message")];
  if (event.type === "action") return [textAt(event.result, "stderr")];
  return [];
}

const saying = (words: RegExp) => (event: TimelineEvent) =>
  complaints(event)
    .map((complaint) => words.exec(complaint ?? "")?.[0])
    .find(Boolean) ?? null;

export const refusals: AgentRecorder["refusals"] = {
  "async-question": saying(/^unsupported call: \S*request_user_input_async\b/),
  "blocking-question": saying(/^(?:unsupported call: \S*request_user_input\b|request_user_input is unavailable.*)/),
  "blocking-free-text": saying(/^request_user_input requires non-empty options.*/),
  "paginated-history": saying(/unknown variant `thread\/items\/list`|thread\/items\/list is not supported.*/),
  queue: saying(
    /unknown variant `thread\/queue\/\w+`|(?:unrecognized subcommand 'queue'|unexpected argument '--thread').*/,
  ),
};
