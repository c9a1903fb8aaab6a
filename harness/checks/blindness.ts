// Where a frame cannot show whether a turn runs. Worked out from the recorded frames, the input and the model's log
// alone, so that no profile can excuse itself.
import { isDeepStrictEqual } from "node:util";
import { plainText } from "../../profiles/screen/screen.js";
import type { EventOf, TimelineEvent } from "../../recorders/timeline/events.schema.js";
import type { Result } from "../../reports/result.schema.js";
import { eventsOf } from "./evidence.js";

type Truth = EventOf<"truth">;

export type Blindness = "none" | NonNullable<Result["checkpoints"][number]["blindness"]>;

export function frameOf(timeline: readonly TimelineEvent[], truth: Truth): EventOf<"frame"> | undefined {
  const frame = timeline[truth.frame];
  return frame?.type === "frame" ? frame : undefined;
}

const isStreaming = ({ fields }: Truth) => fields.streaming?.value === true && fields.running?.value === true;
const isAtRest = ({ fields }: Truth) => fields.running?.value === false;

/** All that a reader is given: styles, title and cursor too. */
const appearanceOf = (frame: EventOf<"frame"> | undefined) => frame && [frame.ansi, frame.title, frame.cursor];

/** Letters and digits only, since wrapping and Markdown change the rest. */
const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, "");

/** The text that the model sent last, unless it has done or been asked for anything since, or more than /status was entered. */
function latestReply(timeline: readonly TimelineEvent[], { instance, frame: to }: Truth) {
  const steps = eventsOf(timeline, "model.step", { to, instance });
  const reply = steps.findLast((step) => step.action !== "hold" && step.text !== "");
  if (!reply || (reply.action !== "say" && reply.action !== "stream")) return undefined;
  const since = { from: reply.at, to, instance };
  if (eventsOf(timeline, "model.request", since).some(({ purpose }) => purpose === "turn")) return undefined;
  const inputs = eventsOf(timeline, "input", since).map(({ input }) => input);
  const command = inputs.some((input) => "key" in input && input.key === "Enter");
  const entered = inputs.flatMap((input) => ("paste" in input ? input.paste : "type" in input ? input.type : []));
  // Another command may be refused during a turn, so that its output does show that none runs.
  if (command && (entered.length === 0 || entered.some((text) => text.trim() !== "/status"))) return undefined;
  return { lastLine: (reply.text ?? "").split("\n").map(lettersOf).findLast(Boolean), command };
}

export function blindnessOf(timeline: readonly TimelineEvent[], truth: Truth): Blindness {
  const frame = frameOf(timeline, truth);
  const isOpposite = isAtRest(truth) ? isStreaming : isStreaming(truth) ? isAtRest : null;
  if (!frame || !isOpposite || truth.fields.surface?.value !== "composer") return "none";
  const reply = latestReply(timeline, truth);
  const twin = eventsOf(timeline, "truth", { instance: truth.instance })
    .filter(isOpposite)
    .some((other) => isDeepStrictEqual(appearanceOf(frameOf(timeline, other)), appearanceOf(frame)));
  if (twin) return reply?.command ? "same-frame-after-command" : "same-frame";
  if (!reply?.lastLine || !lettersOf(plainText(frame.ansi)).includes(reply.lastLine)) return "none";
  return reply.command ? "command-after-reply" : "ends-in-reply";
}
