// The general pass, which runs after an agent's own and before anything is hashed.
import type { RunPaths } from "../agent.js";
import { mapStrings } from "../fixture/strings.js";
import type { TimelineEvent } from "../timeline/events.schema.js";
import { FRAME_LAYOUT, redactFrame } from "./frame.js";
import { type Machine, thisMachine } from "./machine.js";
import { HOST, type Rule, rulesFor, SECRET, USER } from "./rules.js";

export interface RedactionContext {
  paths: Pick<RunPaths, "root">;
  binaries: string[];
  /** Defaults to the machine that this runs on. */
  machine?: Machine;
}

const SECRET_FIELD = /^[\w-]*(?:token|secret|password|api[-_]?key|authorization|cookie)$/i;
const USER_FIELD = /^(?:(?:os|unix)[-_]?)?(?:user|user[-_]?name|logname|login|owner)$/i;
const HOST_FIELD = /^(?:host|machine|server|computer|device)(?:[-_]?name)?$/i;
/** These hold a word from a fixed list, which means the same whoever has it for a name. */
const VOCABULARY_FIELD = /^(?:type|subtype|kind|role|by|peer|source|status|phase|outcome|direction|purpose|action)$/;
const WORD = /^[a-z]+$/;

const TEXT_LAYOUT = { gap: "", tokenGap: "" };

/** The returned function leaves its input as it is, and changes nothing that it has already redacted. */
export function createRedactor(context: RedactionContext): (event: TimelineEvent) => TimelineEvent {
  const machine = context.machine ?? thisMachine(context.binaries);
  const textRules = rulesFor(context.paths.root, machine, TEXT_LAYOUT);
  const frameRules = rulesFor(context.paths.root, machine, FRAME_LAYOUT);
  // Keys and most values recur in event after event.
  const known = new Map<string, string>();

  function redactString(text: string, field?: string): string {
    if (field && text) {
      if (VOCABULARY_FIELD.test(field) && WORD.test(text)) return text;
      if (SECRET_FIELD.test(field)) return SECRET;
      if (USER_FIELD.test(field) && machine.users.includes(text)) return USER;
      if (HOST_FIELD.test(field) && machine.hosts.includes(text)) return HOST;
    }
    const redacted = known.get(text) ?? apply(textRules, text);
    if (text.length <= 100) known.set(text, redacted);
    return redacted;
  }

  return (event) => {
    if (event.type !== "frame") return mapStrings(event, redactString) as TimelineEvent;
    const title = event.title && redactString(event.title);
    return { ...event, ansi: redactFrame(event.ansi, event.cols, frameRules), title };
  };
}

/** The same redaction, for text that is no event. */
export function createTextRedactor(context: RedactionContext): (text: string) => string {
  const rules = rulesFor(context.paths.root, context.machine ?? thisMachine(context.binaries), TEXT_LAYOUT);
  return (text) => apply(rules, text);
}

function apply(rules: readonly Rule[], text: string): string {
  return rules.reduce((result, { pattern, standIn }) => result.replace(pattern, standIn), text);
}
